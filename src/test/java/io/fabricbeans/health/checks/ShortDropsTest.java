package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShortDropsTest extends WatchedTest {
  private Verdict node(String name) {
    return watch.check("node", "node=" + name).verdict();
  }

  private void away(Duration time, Guid... nodes) {
    Stream.of(nodes).forEach(guid -> sim.node(guid).unlink());
    watch.sweep();
    watch.pass(time);
    Stream.of(nodes).forEach(guid -> sim.node(guid).relink());
    watch.sweep();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aLeafThatKeepsGoingAwayIsOneFindingForAnHour(boolean seenToGo) {
    watch.start();
    for (int i = 0; i < 5; i++) {
      if (seenToGo) {
        away(Duration.ofSeconds(1), TREE.leaf(2));
      } else {
        sim.node(TREE.leaf(2)).reboot();
      }
      watch.poll();
    }

    assertThat(watch.findings("links"))
        .containsExactly(
            "CRITICAL switch leaf02: all its links went down and came back 5 times, flapping");
    assertThat(watch.read(UPLINK, "FlapCount")).isEqualTo(5L);
    assertThat(watch.read(DOWNLINK, "FlapCount")).isEqualTo(5L);
    assertThat(node("node0005").groups())
        .singleElement()
        .extracting(Group::status)
        .isEqualTo(Status.CRITICAL);
    watch.pollAfter(Duration.ofMinutes(55));
    assertThat(watch.status("links")).isEqualTo(Status.WARNING);
    watch.pollAfter(Duration.ofMinutes(6));
    assertThat(watch.status("links")).isEqualTo(Status.OK);
  }

  @Test
  void oneShortAbsenceOfASwitchWarnsItAndItsHosts() {
    watch.start();
    away(Duration.ofSeconds(1), TREE.leaf(2));

    assertThat(watch.findings("links"))
        .containsExactly("WARNING switch leaf02: all its links went down and came back");
    assertThat(node("node0005").status()).isEqualTo(Status.WARNING);
    assertThat(node("node0009").status()).isEqualTo(Status.OK);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aShortDropOfAHostsLinkWarnsInItsOwnCheckForAnHour(boolean seenToGo) {
    watch.start();
    if (seenToGo) {
      away(Duration.ofSeconds(3), TREE.host(5));
    } else {
      sim.port(DOWNLINK).unlink();
      sim.port(DOWNLINK).relink();
    }
    watch.poll();

    assertThat(node("node0005").status()).isEqualTo(Status.WARNING);
    assertThat(node("node0005").groups())
        .extracting(Group::text)
        .containsExactly("leaf02[1] <-> node0005 mlx5_0[1]: went down for a moment and came back");
    assertThat(node("leaf02").status()).isEqualTo(Status.OK);
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    watch.close();
    watch.start().pollAfter(Duration.ofMinutes(58));
    assertThat(node("node0005").status()).isEqualTo(Status.WARNING);
    watch.pollAfter(Duration.ofMinutes(2));
    assertThat(node("node0005").status()).isEqualTo(Status.OK);
  }

  @Test
  void aRebootIsNoShortDropNorIsTheBlinkWhenItsDriverLoads() {
    watch.start();
    away(Duration.ofMinutes(2), TREE.host(5));
    watch.poll();
    away(Duration.ofSeconds(5), TREE.host(5));

    assertThat(node("node0005").status()).isEqualTo(Status.OK);
  }

  @Test
  void aQuickRebootIsToldByWhatTheAdapterHasForgotten() {
    watch.start();
    sim.node(TREE.host(5)).reboot();
    sim.node(TREE.host(6)).unlink();
    watch.sweep();
    sim.node(TREE.host(6)).describeAs("MT4123 ConnectX6 Mellanox Technologies").relink();
    watch.sweep();

    assertThat(node("node0005").status()).isEqualTo(Status.OK);
    assertThat(node("node0006").status()).isEqualTo(Status.OK);
  }

  @Test
  void allAdaptersOfAHostAtOnceAreItsRestartButOneOfThemIsADrop() {
    sim.node(TREE.host(9)).describeAs("node0005 mlx5_1");
    watch.start();
    away(Duration.ofSeconds(10), TREE.host(5), TREE.host(9));
    assertThat(node("node0005").status()).isEqualTo(Status.OK);

    watch.pollAfter(Duration.ofMinutes(20));
    away(Duration.ofSeconds(3), TREE.host(9));
    assertThat(node("node0005").groups()).singleElement().asString().contains("mlx5_1");
  }

  @Test
  void aHostThatIsBackIsFoundByAPollThoughItsTrapWasLost() {
    watch.start();
    sim.port(DOWNLINK).unlink();
    watch.sweep();
    sim.port(DOWNLINK).relink();
    watch.poll();

    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void dropsAcrossTheFabricAreOneFinding() {
    watch.start();
    for (int leaf = 1; leaf <= 3; leaf++) {
      for (int spine = 1; spine <= 4; spine++) {
        watch.bounce(TREE.uplink(leaf, spine));
      }
    }
    watch.pollAfter(Duration.ofMinutes(1));

    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .startsWith("WARNING 12 cables across the fabric have dropped");
    assertThat(watch.check("links", "").output()).contains("bounced=12");
  }
}
