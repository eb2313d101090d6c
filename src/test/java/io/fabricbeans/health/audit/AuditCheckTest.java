package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AuditCheckTest {
  private final Blueprint fabric = Blueprint.tree(1, 2, 2, 4, 2, 2);
  private Watch watch;

  @AfterEach
  void stop() {
    watch.close();
  }

  private void startWithASwap() {
    watch =
        new Watch(
                fabric
                    .swap(fabric.port("node0003 mlx5_0", 1), fabric.port("node0003 mlx5_1", 1))
                    .topology())
            .start();
  }

  @Test
  void itWarnsAtMostAndIsNoPartOfNode() {
    startWithASwap();
    assertThat(watch.findings("audit"))
        .singleElement()
        .asString()
        .startsWith("WARNING node0003: swap");
    assertThat(watch.check("audit", "critical=0").verdict().status()).isEqualTo(Status.WARNING);
    assertThat(watch.check("node", "node=node0003").verdict().status()).isEqualTo(Status.OK);
  }

  @Test
  void aSilenceOrAnAcceptOfItsNodeQuietensIt() {
    startWithASwap();
    watch.call("silence", "node0003", "1h", "recabling");
    assertThat(watch.status("audit")).isEqualTo(Status.OK);
    watch.call("unsilence", "node0003");
    watch.call("acceptBaseline", "node0004");
    assertThat(watch.status("audit")).isEqualTo(Status.WARNING);

    assertThat(watch.call("acceptBaseline", "node0003"))
        .asString()
        .contains("accepted 1 audit finding (rail of node0003");
    watch.close();
    assertThat(watch.start().check("audit", "").output())
        .startsWith("FABRIC AUDIT OK: nothing found, 1 accepted");
  }

  @Test
  void anOutageIsLeftToTheOtherChecksAndSoIsItsAcceptance() {
    watch = new Watch(fabric.topology()).start();
    watch.sim.port(fabric.port("leaf2", 5)).unlink();
    watch.sim.port(fabric.port("leaf4", 1)).unlink();
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(5));
    assertThat(watch.findings("links")).hasSize(1);
    assertThat(watch.findings("audit")).isEmpty();

    assertThat(watch.call("acceptBaseline", "spine1:3")).asString().contains("uplinks of leaf2");
    assertThat(watch.findings("audit")).isEmpty();
  }

  @Test
  void errorsHeldAtFirstSightAreAFindingUntilTheyAreReset() {
    watch = new Watch(fabric.topology());
    watch.sim.port(fabric.port("leaf2", 5)).add(Counter.SYMBOL_ERRORS, 40_000);
    watch.sim.port(fabric.port("leaf2", 6)).add(Counter.SYMBOL_ERRORS, 12);
    watch.start();
    watch.sim.port(fabric.port("leaf3", 5)).add(Counter.SYMBOL_ERRORS, 40_000);
    watch.poll();
    assertThat(watch.findings("audit"))
        .singleElement()
        .asString()
        .contains("SymbolErrorCounter 40000 at leaf2[5]");

    watch.call("resetCounters", "leaf2:5", true);
    watch.poll();
    assertThat(watch.findings("audit")).isEmpty();
  }

  @Test
  void aLockMakesNewSwitchesAndTheirLikeFindingsUntilAccepted() {
    fabric
        .cable("leaf1", "leaf2")
        .cable("rogue", "spine1")
        .cable("rogue", "spine2")
        .cable("guest mlx5_0", "leaf3");
    watch = new Watch(fabric.topology());
    List<PortId> later =
        List.of(
            fabric.port("leaf1", 9),
            fabric.port("rogue", 1),
            fabric.port("rogue", 2),
            fabric.port("leaf3", 9));
    later.forEach(port -> watch.sim.port(port).unlink());
    watch.start().call("lockBaseline");
    later.forEach(port -> watch.sim.port(port).relink());
    watch.sweep();
    assertThat(watch.read("BaselineLocked")).isEqualTo(true);
    assertThat(watch.findings("topology"))
        .containsExactly(
            "WARNING leaf1[9] <-> leaf2[9]: new, and not accepted into the locked baseline",
            "WARNING switch rogue: new, and not accepted into the locked baseline (rogue[1]"
                + " <-> spine1[9], rogue[2] <-> spine2[9])");

    watch.sim.port(fabric.port("leaf1", 9)).unlink();
    watch.sim.node(fabric.guid("rogue")).unlink();
    watch.sweep();
    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("WARNING switch rogue: came and went");

    watch.sim.node(fabric.guid("rogue")).relink();
    watch.sweep();
    assertThat(watch.call("acceptBaseline", "rogue"))
        .asString()
        .contains("added 2 cables", "accepted 1 new switch");
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void anImportedSheetPlacesItsNodesAndItsMissingCablesAreDown() {
    watch = new Watch(fabric.topology()).start();
    SheetRow row =
        new SheetRow(
            "row 2",
            new SheetRow.End("leaf1", "", "30", "R01", "U40"),
            new SheetRow.End("spine1", "", "30", "R09", "12"));
    assertThat(watch.fabric().baseline().lay(List.of(row), "otto"))
        .contains("added 1 cable", "placed 2 nodes", "kept 2 cables that the plan lacks");
    watch.pollAfter(Duration.ofMinutes(5));
    assertThat(watch.findings("links"))
        .singleElement()
        .asString()
        .endsWith("down (leaf1 in rack R01 U40, spine1 in rack R09 U12)");
    assertThat(
            watch.read(
                BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, fabric.guid("leaf1")), "Location"))
        .isEqualTo("rack R01 U40");

    watch.sim.node(fabric.guid("spine1")).unlink();
    watch.sweep();
    assertThat(watch.findings("topology"))
        .containsExactly("CRITICAL switch spine1: missing (spine1 in rack R09 U12)");
  }

  @Test
  void acceptingAllLeavesItsFindingsWhichHaveATargetOfTheirOwn() {
    startWithASwap();
    watch.sim.port(fabric.port("leaf4", 5)).unlink();
    watch.sweep();

    assertThat(watch.call("acceptBaseline", "all"))
        .asString()
        .contains("dropped 1 cable", "left 2 audit findings open");
    assertThat(watch.findings("audit")).hasSize(2);

    watch.sim.port(fabric.port("leaf3", 5)).unlink();
    watch.sweep();
    assertThat(watch.call("previewAcceptBaseline", "audit-findings"))
        .asString()
        .contains("accepted 2 audit findings");
    assertThat(watch.findings("audit")).hasSize(2);
    assertThat(watch.call("acceptBaseline", "audit-findings")).asString().doesNotContain("dropped");
    assertThat(watch.findings("audit")).isEmpty();
    assertThat(watch.findings("links")).hasSize(1);

    watch.sim.port(fabric.port("leaf3", 5)).relink();
    watch.sweep();
    watch.call("acceptBaseline", "all");
    assertThat(watch.findings("audit")).isEmpty();
  }

  @Test
  void aDryRunOfAnImportSaysWhatWouldChangeAndChangesNothing() {
    watch = new Watch(fabric.topology()).start();
    SheetRow row =
        new SheetRow(
            "row 2",
            new SheetRow.End("leaf1", "", "30", "R01", ""),
            new SheetRow.End("spine1", "", "30", "", ""));

    assertThat(watch.fabric().baseline().previewLay(List.of(row)))
        .startsWith("Dry run of importing a plan of 1 cable")
        .contains("added 1 cable (leaf1[30] <-> spine1[30])");
    assertThat(watch.fabric().baseline().previewReplace(fabric.cable("leaf1", "spine2").topology()))
        .startsWith("Dry run of replacing")
        .contains("added 1 cable");
    watch.pollAfter(Duration.ofMinutes(5));
    assertThat(watch.findings("links")).isEmpty();
    assertThat(watch.events("baseline.changed")).isEmpty();
  }
}
