package io.fabricbeans.state.saved;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;

/** A made-up fabric with something in every part of a snapshot. */
public final class SampleFabric {
  private SampleFabric() {}

  /** Breaks things on a watch that has been started on the usual tree. */
  public static SavedFabric on(Watch watch) {
    FatTree tree = Watch.TREE;
    watch.sim.port(tree.downlink(1)).rxPower(2, -14);
    watch.sim.node(tree.leaf(2)).supply(1, true, false);
    watch.fabric().inspect("all");
    watch.bounce(tree.uplink(1, 2));
    watch.sim.port(tree.uplink(1, 1)).unlink();
    watch.sim.port(tree.downlink(9)).unlink();
    watch.sweep();
    watch.fabric().silences().silence("leaf03", "2h", "recabling", "operator");
    watch
        .sim
        .port(tree.downlink(5))
        .add(Counter.SYMBOL_ERRORS, 500)
        .add(Counter.XMIT_DATA, 1_000_000);
    watch.sim.port(tree.downlink(6)).add(Counter.XMIT_WAIT, 7000);
    watch.setWallClock(Duration.ofHours(3));
    watch.poll();
    return watch.fabric().saved();
  }
}
