package io.fabricbeans.queries;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Snapshot;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is printed as a name is accepted back, also after a trip through a page or a mail. */
class PastedTargetsTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId UPLINK = TREE.uplink(2, 3);
  private static final PortId DOWNLINK = new PortId(TREE.spine(3), 2);
  private static Watch watch;

  @BeforeAll
  static void start() {
    watch = new Watch().withoutOwnJudging();
    watch.sim.node(TREE.spine(1)).describeAs("core  one");
    watch.sim.node(TREE.spine(2)).describeAs("up ↔ down");
    watch.sim.node(TREE.spine(3)).describeAs("MF0;spine03:MQM8700/U1");
    watch.sim.port(UPLINK).replaceCable("MT2241VS00042");
    watch.start().call("inspect", "leaf02");
  }

  @AfterAll
  static void stop() {
    watch.close();
  }

  private static Snapshot snapshot() {
    return watch.fabric().snapshot();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "leaf02[7] <-> spine03[2]",
        "leaf02[7] ↔ spine03[2]",
        "leaf02[7]↔\uFE0Fspine03[2]",
        "\u00a0leaf02[7]\u00a0<->\u202fspine03[2]\u200b\r\n",
        "Cable leaf02:7<->MF0;spine03:MQM8700/U1[2]",
        "spine03 ↔ leaf02",
        "leaf02[7] ↔ spine03",
        "MT2241VS00042",
        "cable S/N mt2241vs00042"
      })
  void aCable(String pasted) {
    assertThat(snapshot().targets().resolve(pasted).places()).containsOnly(UPLINK, DOWNLINK);
    assertThat(snapshot().targets().search(pasted)).contains(UPLINK, DOWNLINK);
    assertThat(snapshot().targets().concerns(pasted)).isTrue();
    assertThat(Shown.knownPart(snapshot(), pasted).unknown()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"core  one", "core one", "core\u00a0 one", " CORE \u00a0one\t"})
  void aNameWithTwoSpaces(String pasted) {
    assertThat(snapshot().targets().resolve(pasted).nodes()).containsOnly(TREE.spine(1));
    assertThat(snapshot().targets().search(pasted.substring(2)))
        .containsOnly(PortId.ofNode(TREE.spine(1)));
  }

  @Test
  void everyCableAsItIsShown() {
    snapshot()
        .inventory()
        .cablesOf(snapshot().targets().resolve("all"))
        .forEach(
            cable -> {
              String shown = snapshot().names().show(cable);
              assertThat(snapshot().targets().resolve(shown.replace(" ", "\u00a0")).places())
                  .as(shown)
                  .containsOnly(cable.first(), cable.second());
            });
  }

  @Test
  void aCableThatIsNotThereIsRefusedWithTheCause() {
    assertThatThrownBy(() -> snapshot().targets().resolve("leaf02[7] <-> spine33[2]"))
        .hasMessageStartingWith("unknown node 'spine33', did you mean spine03");
    assertThatThrownBy(() -> snapshot().targets().resolve("leaf01 ↔ leaf02"))
        .hasMessage("no cable joins 'leaf01' and 'leaf02'");
  }

  @Test
  void theSerialNumberOfASwitchOrCableServesOperationsAndChecks() {
    String ofSwitch = snapshot().physical().node(TREE.leaf(2)).device().serialNumber();
    assertThat(snapshot().targets().search(ofSwitch.substring(1)))
        .contains(PortId.ofNode(TREE.leaf(2)));
    for (String serial : List.of(ofSwitch, "MT2241VS00042")) {
      assertThat(watch.call("silence", serial, "1h", "repair")).asString().startsWith("Silenced");
      assertThat(watch.call("resetCounters", serial, true)).asString().startsWith("Reset");
      assertThat(watch.check("node", "node=" + serial).verdict().coverage().read()).isPositive();
    }
  }
}
