package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Technology;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InfinibandFinderTest {
  private static HostPort port(String device, Technology technology, PhysicalState state) {
    Guid guid = new Guid(device.charAt(device.length() - 1));
    return new HostPort(
        device,
        1,
        technology,
        "20.1",
        guid,
        new Address(guid, null, 0, false),
        PortState.INIT,
        state,
        new HostPort.Subnet(0, 0, 0),
        List.of(0xFFFF),
        null);
  }

  private static final HostPort UP = port("mlx5_0", Technology.INFINIBAND, PhysicalState.LINK_UP);
  private static final HostPort DOWN = port("mlx5_1", Technology.INFINIBAND, PhysicalState.POLLING);
  private static final HostPort ROCE = port("mlx5_2", Technology.ETHERNET, PhysicalState.LINK_UP);
  private static final HostPort OPA = port("hfi1_3", Technology.OMNI_PATH, PhysicalState.LINK_UP);

  private record Host(List<HostPort> list) implements HostPorts {
    @Override
    public MadTransport open(HostPort port) {
      throw new AssertionError("a scan opens nothing");
    }

    @Override
    public boolean lacksOnlySmps(HostPort port) {
      return false;
    }

    @Override
    public boolean simulated() {
      return false;
    }
  }

  private static AttachmentFinder.Scan scan(List<String> names, HostPort... ports) {
    InfinibandSettings settings = InfinibandSettings.DEFAULT.withPorts(names);
    return new InfinibandFinder(new Host(List.of(ports)), settings).scan();
  }

  @Test
  void skipsWhatItCannotUseAndSaysWhyWithoutRaisingAProblem() {
    AttachmentFinder.Scan scan = scan(List.of(), UP, DOWN, ROCE, OPA);

    assertThat(scan.usable()).extracting(Attachment::key).containsExactly("0x0000000000000030");
    assertThat(scan.ports())
        .extracting(LocalPort::skipReason)
        .containsExactly(
            null,
            "its link is down (Polling)",
            "it is an Ethernet port, which speaks no InfiniBand MADs",
            "it is an Omni-Path port, which speaks no InfiniBand MADs");
    assertThat(scan.problems()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"mlx5_0:1", " MLX5_0 ", "0x30", "0000:0000:0000:0030"})
  void selectsAPortByNameOrGuid(String name) {
    HostPort second = port("mlx5_4", Technology.INFINIBAND, PhysicalState.LINK_UP);

    assertThat(scan(List.of(name), second, UP).usable())
        .extracting(Attachment::label)
        .containsExactly("mlx5_0:1");
  }

  @Test
  void aNamedPortThatIsMissingOrDownIsAProblem() {
    assertThat(scan(List.of("mlx5_0:1", "mlx5_1:1", "mlx4_0:2"), UP, DOWN).problems())
        .containsExactly(
            "mlx5_1:1 cannot be used, as its link is down (Polling): check the cable and the switch"
                + " port",
            "this host has no port mlx4_0:2: correct fabricbeans.ports (it has mlx5_0:1,"
                + " mlx5_1:1)");
  }

  @Test
  void havingNoUsablePortIsOneProblemUnlessTheHostIsOnOmniPath() {
    assertThat(scan(List.of()).problems())
        .singleElement()
        .asString()
        .contains("no InfiniBand adapter");
    assertThat(scan(List.of(), DOWN, ROCE).problems())
        .singleElement()
        .asString()
        .contains("mlx5_1:1", "mlx5_2:1");
    assertThat(scan(List.of(), OPA).problems()).isEmpty();
  }

  @Test
  void labelsTheSimulatorAsSuch() {
    AttachmentFinder finder =
        new InfinibandFinder(new Simulator(TREE.topology()), InfinibandSettings.DEFAULT);

    assertThat(finder.scan().usable()).singleElement().matches(Attachment::simulated);
  }

  @Test
  void settingsNeverPrintTheManagementKey() {
    assertThat(Rig.keyed(987654321, 0xFFFF, null).toString())
        .doesNotContain("987654321", "3ade68b1");
  }
}
