package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.operations.Silences;
import io.fabricbeans.snapshot.Silence;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AcceptTest extends WatchedTest {
  private static final LinkRate QDR = new LinkRate(Width.X4, Speed.QDR);

  private void replaceLeafAtQdr() {
    sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    sim.node(TREE.leaf(2)).claimGuid(new Guid(0x0002c903_00ee0000L));
    LinkModes slow = new LinkModes(Set.of(Width.X4), Set.of(Speed.QDR));
    for (int port = 1; port <= 8; port++) {
      sim.port(new PortId(TREE.leaf(2), port)).modes(slow, slow);
      sim.port(new PortId(TREE.leaf(2), port)).trainAt(QDR);
    }
    sim.node(TREE.leaf(2)).relink();
    watch.sweep();
    // As when the manager sets its ports up.
    sim.node(TREE.leaf(2)).reboot();
    watch.sweep();
  }

  @Test
  void oneAcceptSettlesAReplacedSwitchWhichIsHeldToTheRateOfItsPlace() {
    watch.start();
    replaceLeafAtQdr();
    assertThat(watch.findings("topology")).singleElement().asString().contains("replaced by");
    assertThat(watch.events("finding.closed"))
        .singleElement()
        .asString()
        .contains("switch leaf02", "missing");
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .startsWith("CRITICAL switch leaf02")
        .contains("all its 8 links are slow", "4X QDR, expected 4X HDR");

    assertThat(watch.call("acceptBaseline", "leaf02"))
        .asString()
        .contains("dropped 1 node (leaf02 (" + TREE.leaf(2), "expects 8 cables", "8 slow links");
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(watch.status("links")).isEqualTo(Status.CRITICAL);

    assertThat(watch.call("acceptBaseline", "leaf02"))
        .asString()
        .contains("set the expected rate of 8 links", "to 4X QDR");
    assertThat(watch.findings("links")).isEmpty();
  }

  @Test
  void theSilenceOfASwitchCoversItsReplacementUntilTheRepairIsClosed() {
    watch.start().call("silence", "leaf02", "3h", "a new switch");
    replaceLeafAtQdr();
    assertThat(watch.status("links")).isEqualTo(Status.OK);

    watch.call("acceptBaseline", "leaf02");
    assertThat(watch.status("links")).isEqualTo(Status.OK);
    assertThat(watch.call("acceptBaseline", "leaf02")).asString().contains("to 4X QDR");

    assertThat(watch.call("repaired", "leaf02")).asString().contains("silence of leaf02 ended");
    assertThat(watch.fabric().snapshot().interventions().silences()).isEmpty();
  }

  @Test
  void aFlappingCableThatHappensToBeDownStaysInTheBaseline() {
    watch.start().bounce(UPLINK);
    watch.bounce(UPLINK);
    sim.port(UPLINK).unlink();
    watch.sweep();

    int worsened = watch.events("finding.worsened").size();
    assertThat(watch.call("acceptBaseline", "leaf02[5]"))
        .asString()
        .contains("forgave the recent drops of 1 cable", "kept");
    assertThat(watch.findings("links"))
        .containsExactly("CRITICAL leaf02[5] <-> spine01[2]: down, on and off");
    watch.poll();
    assertThat(watch.events("finding.worsened")).hasSize(worsened);
    watch.call("acceptBaseline", "leaf02[5]");
    assertThat(watch.events("baseline.changed"))
        .last()
        .asString()
        .contains("dropped 1 cable (leaf02[5] <-> spine01[2])");
    assertThat(watch.findings("links")).isEmpty();
  }

  @Test
  void aDryRunSaysWhatWouldGoAndChangesNothing() {
    watch.start();
    sim.port(DOWNLINK).unlink();
    watch.sweep();

    assertThat(watch.call("previewAcceptBaseline", "all"))
        .isEqualTo(
            "Dry run of accepting all: dropped 1 node (node0005 mlx5_0); dropped 1 cable (leaf02[1]"
                + " <-> node0005 mlx5_0[1]).");
    assertThat(watch.findings("topology")).hasSize(1);
    assertThat(watch.events("baseline.changed")).isEmpty();
    assertThat(watch.call("acceptBaseline", "leaf03")).asString().endsWith("no change.");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "2, 0", "4, 0"})
  void aHostLinkThatNeverRanFasterIsAFindingOnlyAmongFasterOnes(int slowHosts, int findings) {
    IntStream.range(5, 5 + slowHosts)
        .forEach(host -> sim.port(TREE.downlink(host)).trainAt(new LinkRate(Width.X4, Speed.EDR)));
    assertThat(watch.start().findings("links")).hasSize(findings);

    sim.port(DOWNLINK).trainAt(new LinkRate(Width.X1, Speed.EDR));
    watch.sweep();
    assertThat(watch.findings("links")).singleElement().asString().contains("1X EDR");
  }

  @ParameterizedTest
  @ValueSource(strings = {"all", "node[0005-0008]"})
  void endingASilenceLeavesEveryOther(String wide) {
    watch.start().call("silence", "node0005", "1h", "a fan");
    watch.call("silence", wide, "1h", "an upgrade");

    assertThat(watch.call("unsilence", wide))
        .asString()
        .contains("an upgrade")
        .doesNotContain("a fan");
    assertThat(watch.fabric().snapshot().interventions().silences())
        .extracting(Silence::target)
        .containsExactly("node0005");
    assertThatThrownBy(() -> watch.call("unsilence", "all"))
        .hasMessageContaining("no silence of its own");
  }

  @Test
  void oneOperatorsSilenceNeitherReplacesNorEndsAnothersOfTheSameTarget() {
    Silences silences = watch.start().fabric().silences();
    silences.silence("all", "2h", "a rack", "bob (10.0.0.1)");
    silences.silence("all", "5s", "a test", "alice (10.0.0.2)");
    assertThat(silences.silence("all", "1m", "another", "alice (10.0.0.3)"))
        .contains("in place of", "a test");
    silences.unsilence("all", "alice (10.0.0.4)");

    assertThat(watch.fabric().snapshot().interventions().silences())
        .extracting(Silence::reason)
        .containsExactly("a rack");
  }

  @Test
  void oneAcceptDropsACableThatWasMovedWhileItsSwitchWasOffForASecondTime() {
    PortId old = Watch.TREE.uplink(3, 4);
    try (Watch other = new Watch().start()) {
      for (int minutes : List.of(5, 3)) {
        other.pollAfter(Duration.ofMinutes(minutes));
        other.sim.node(Watch.TREE.leaf(3)).unlink();
        other.sweep();
        other.sim.node(Watch.TREE.leaf(3)).relink();
        other.sweep();
      }
      other.sim.port(old).unlink();
      other.sweep();

      assertThat(other.call("acceptBaseline", "leaf03")).asString().contains("dropped 1 cable");
      assertThat(other.call("repaired", "leaf03")).asString().startsWith("Closed the repair");
    }
  }

  @Test
  void aCableThatIsDownIsADifferenceWhileItFlapsAndWhileItsSwitchIsJustBack() {
    try (Watch other = new Watch().start()) {
      other.pollAfter(Duration.ofMinutes(5));
      other.bounce(Watch.TREE.uplink(2, 1));
      other.bounce(Watch.TREE.uplink(2, 1));
      other.sim.port(Watch.TREE.uplink(2, 1)).unlink();
      other.sim.node(Watch.TREE.leaf(3)).unlink();
      other.sweep();
      other.sim.node(Watch.TREE.leaf(3)).relink();
      other.sim.port(Watch.TREE.uplink(3, 4)).unlink();
      other.sweep();

      assertThat((String[]) other.call("baselineDifferences"))
          .hasSize(2)
          .allMatch(line -> line.contains(": down"));
    }
  }
}
