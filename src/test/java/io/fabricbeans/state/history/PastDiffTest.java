package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class PastDiffTest extends WithHistory {
  private Object diff(String from, String to, String item) {
    return ((CompositeData) watch.call("diff", from, to)).get(item);
  }

  private void sweepAndRun(int minutes) {
    watch.sweep();
    run(minutes);
  }

  @Test
  void whatChangedIsToldFromBothEndsOfTheSpanAndAcrossARestart() {
    watch.sim.port(TREE.downlink(6)).unlink();
    watch.sweep();
    watch.call("acceptBaseline", "all");
    sweepAndRun(10);
    watch.sim.port(TREE.downlink(6)).relink();
    watch.sim.port(TREE.downlink(5)).unlink();
    watch.sweep();
    watch.call("acceptBaseline", "all");
    sweepAndRun(1);
    watch.close();
    watch.sim.port(TREE.downlink(9)).unlink();
    watch.sim.port(TREE.downlink(10)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.start();
    sweepAndRun(1);
    watch.sim.port(TREE.uplink(2, 1)).add(Counter.SYMBOL_ERRORS, 40);
    run(1);

    assertThat((String) diff("5m", "", "summary"))
        .startsWith("1 host added, 1 retired, 1 gone, 1 cable at another rate, ")
        .endsWith(" with new errors");
    assertThat(rows(diff("5m", "", "changes"), "change", "subject"))
        .startsWith("added node0006", "retired node0005", "gone node0009");
    assertThat(rows(diff("5m", "", "changes"), "counter", "count"))
        .contains("SymbolErrorCounter 40");
    assertThat((String) diff("9m", "5m", "summary")).doesNotContain("host", "rate");
    assertThat((String[]) diff("7d", "", "notes"))
        .anyMatch(note -> note.contains("does not reach back"));
  }

  @Test
  void firmwareAndCablesAreComparedOnceTheyHaveBeenRead() {
    run(1);
    watch.call("inspect", "all");
    run(5);
    watch.sim.node(TREE.host(5)).firmwareBuild(4321);
    watch.sim.port(TREE.uplink(2, 1)).replaceCable("NEW1");
    watch.sweep();
    watch.call("inspect", "all");
    run(2);
    assertThat((String) diff("1h", "", "summary"))
        .startsWith("1 cable changed, 1 adapter with other firmware");
    assertThat(diff("30s", "", "summary")).isEqualTo("No changes");
  }
}
