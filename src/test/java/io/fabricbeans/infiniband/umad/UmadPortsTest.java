package io.fabricbeans.infiniband.umad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.infiniband.umad.ScriptedLibibumad.Smps;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UmadPortsTest {
  private static final int UP = 5;
  private static final int POLLING = 2;

  private final ScriptedLibibumad library = new ScriptedLibibumad();
  private long nanos;
  private final UmadPorts ports = new UmadPorts(library, () -> nanos);

  private AttachmentFinder.Scan scan(String... named) {
    return new InfinibandFinder(ports, InfinibandSettings.DEFAULT.withPorts(List.of(named))).scan();
  }

  @ParameterizedTest
  @EnumSource(names = {"DISABLED", "REFUSED"})
  void aPortThatCannotSendSmpsIsAProblemOnlyIfItIsNamedOrAlone(Smps smps) {
    library.add("mlx5_2", 2, smps, UP);
    assertThat(scan().problems())
        .singleElement()
        .asString()
        .contains("virtual function", "rdma dev add");

    library.add("mlx5_0", 1, Smps.SENT, UP);
    assertThat(scan().usable()).extracting(Attachment::label).containsExactly("mlx5_0:1");
    assertThat(scan().problems()).isEmpty();
    assertThat(scan().ports().get(0).skipReason())
        .contains("cannot send subnet management packets");
    assertThat(scan("mlx5_0", "mlx5_2").problems()).singleElement().asString().contains("mlx5_2:1");
    assertThat(library.files).isEmpty();
  }

  @Test
  void aPortThatRefusedIsTriedAgainAfterAMinute() {
    library.add("mlx5_0", 1, Smps.REFUSED, UP);
    scan();
    library.add("mlx5_0", 1, Smps.SENT, UP);
    assertThat(scan().usable()).isEmpty();

    nanos += Duration.ofMinutes(1).toNanos();

    assertThat(scan().usable()).hasSize(1);
  }

  @Test
  void aScanReadsEachDeviceOnceAndARereadJustOne() throws Exception {
    IntStream.range(0, 66).forEach(n -> library.add("mlx5_" + n, 1 + n, Smps.SENT, UP));
    try (MadTransport transport = ports.open(ports.list().get(0))) {
      library.deviceReads = 0;
      library.opens = 0;

      ports.list();
      transport.port();

      assertThat(library.deviceReads).isEqualTo(66 + 1);
      assertThat(library.opens).isZero();
    }
  }

  @Test
  void anXdrPortOpensEveryPlaneOfItsSmiDevice() throws Exception {
    library.add("mlx5_0", 9, Smps.DISABLED, UP);
    library.add("smi0", 9, Smps.SENT, POLLING, UP, UP, UP);
    assertThat(scan().usable()).extracting(Attachment::label).containsExactly("mlx5_0:1");

    try (MadTransport transport = ports.open(ports.list().get(0))) {
      assertThat(library.files.values())
          .containsExactlyInAnyOrder("mlx5_0:1", "smi0:1", "smi0:2", "smi0:3", "smi0:4");
      assertThat(transport.planes()).isEqualTo(4);
    }

    library.knowsSmiPorts = false;
    assertThat(scan().problems()).singleElement().asString().contains("rdma-core 56");
  }

  @Test
  void anXdrPortIsUsedWhileAnyOfItsPlanesOpens() throws Exception {
    library.add("mlx5_0", 9, Smps.DISABLED, UP);
    library.add("smi0", 9, Smps.SENT, UP, UP, UP, UP);
    library.unopenable.add("smi0:1");

    try (MadTransport transport = ports.open(ports.list().get(0))) {
      assertThat(transport.planes()).isEqualTo(4);
      assertThat(transport.closedPlanes()).containsOnlyKeys(1);
      assertThat(transport.closedPlanes().get(1)).contains("smi0:1", "modprobe ib_umad");
    }

    library.unopenable.addAll(List.of("smi0:2", "smi0:3", "smi0:4"));
    assertThatThrownBy(() -> ports.open(ports.list().get(0))).hasMessageContaining("smi0:1");
    assertThat(library.files).isEmpty();
  }

  @Test
  void anSmpLeavesByThePlaneThatItNames() throws Exception {
    library.add("mlx5_0", 9, Smps.DISABLED, UP);
    library.add("smi0", 9, Smps.SENT, UP, UP, UP, UP);
    Mad onward = new Mad().begin(MadClass.DIRECTED_ROUTE, Mad.GET, PortInfo.ATTRIBUTE, 2);
    DirectedRoute.LOCAL.then(3).then(1).writeTo(onward);
    Mad own = new Mad().begin(MadClass.DIRECTED_ROUTE, Mad.GET, PortInfo.ATTRIBUTE, 2);

    HostPort port = ports.list().get(0);
    try (OpenPort open = OpenPort.of(library, port, ports.planesOf(port))) {
      assertThat(open.registerEssentials()).isTrue();
      assertThat(
              Stream.of(
                      open.fileFor(onward, MadClass.DIRECTED_ROUTE),
                      open.fileFor(own, MadClass.DIRECTED_ROUTE),
                      open.fileFor(own, MadClass.PERFORMANCE))
                  .map(library.files::get))
          .containsExactly("smi0:3", "smi0:2", "mlx5_0:1");
    }
    assertThat(library.agents).isEmpty();
    assertThat(library.files).isEmpty();
  }

  @Test
  void anOptionalClassIsRegisteredWhenFirstNeededAndEveryAgentIsUnregistered() throws Exception {
    library.add("mlx5_0", 1, Smps.SENT, UP);
    try (MadTransport transport = ports.open(ports.list().get(0))) {
      transport.claimReports();
      assertThat(library.agents.values()).doesNotContain(0x0A);

      transport.register(MadClass.VENDOR);
      transport.register(MadClass.VENDOR);

      assertThat(library.agents.values()).containsOnlyOnce(0x0A);
    }
    assertThat(library.agents).isEmpty();
    assertThat(library.files).isEmpty();
  }

  @Test
  void aPortThatKeepsFailingHoldsOneFileAndLetsGoOfTheReports() throws Exception {
    library.add("mlx5_0", 1, Smps.SENT, UP);
    for (int attempt = 0; attempt < 3; attempt++) {
      MadTransport transport = ports.open(ports.list().get(0));
      transport.claimReports();
      transport.closeForRetry();

      assertThat(library.files).hasSize(1);
      assertThat(library.agents.values()).containsExactlyInAnyOrder(0x01, 0x81, 0x03, 0x04);
    }
  }
}
