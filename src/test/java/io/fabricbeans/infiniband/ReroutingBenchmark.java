package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.OpenSm;
import java.time.Duration;
import java.util.function.Predicate;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The daemon's own passes, in real time, while OpenSM reroutes around pulled cables and hosts
 * reboot. It takes minutes, so {@code bin/benchmark rerouting} runs it and the suite does not.
 */
class ReroutingBenchmark {
  private static final FatTree TREE = FatTree.of(4, 8, 8);

  @ParameterizedTest
  @ValueSource(strings = {"minhop", "updn", "ftree"})
  void aHealthyTreeRaisesNothing(String engine) throws Exception {
    Guid host = TREE.host(1);
    try (Ibsim ibsim = Ibsim.withoutManager(TREE.topology())) {
      OpenSm manager = ibsim.startOpenSm(TREE.leaf(1), "-R", engine);
      assertThat(manager.logText()).contains(engine + " tables configured");
      try (RunningDaemon daemon =
          IbsimDaemon.patiently(new Tap(ibsim, host), ibsim)
              .set("poll-interval", "5s")
              .set("traps.opensm-log", manager.log())
              .start()
              .awaitFirstSweep()) {
        awaitTables(daemon, tables -> true);
        ibsim.unlink(TREE.uplink(2, 1));
        ibsim.unlink(TREE.downlink(20));
        ibsim.unlink(TREE.uplink(5, 3));
        awaitTables(
            daemon,
            tables -> !linked(tables, TREE.uplink(5, 3)) && !linked(tables, TREE.uplink(2, 1)));
        DumpedTables.assertEqual(DumpedTables.of(daemon), ibsim, host);
        String cut = daemon.check("sm").out();
        assertThat(cut.contains("routes with minhop"))
            .as(cut)
            .isEqualTo(manager.logText().contains("cannot build"));

        ibsim.relink(TREE.downlink(20));
        awaitTables(daemon, tables -> linked(tables, TREE.downlink(20)));
        ibsim.relink(TREE.uplink(2, 1));
        ibsim.relink(TREE.uplink(5, 3));
        awaitTables(
            daemon,
            tables -> linked(tables, TREE.uplink(5, 3)) && linked(tables, TREE.uplink(2, 1)));
        DumpedTables.assertEqual(DumpedTables.of(daemon), ibsim, host);
        System.out.printf(
            "%s: %s%n  with cables pulled: %s%n", engine, daemon.check("routes").firstLine(), cut);
      }
    }
  }

  private static boolean linked(RoutingTables tables, PortId port) {
    return tables.topology().port(port).link().active()
        && tables.topology().port(port).peer() != null;
  }

  /** Meanwhile, and then, the check must have no finding. */
  private static void awaitTables(RunningDaemon daemon, Predicate<RoutingTables> wanted) {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              RoutingTables tables = DumpedTables.of(daemon);
              assertThat(daemon.check("routes").out()).doesNotContain("WARNING", "CRITICAL");
              return tables != null && wanted.test(tables);
            });
    assertThat(daemon.check("routes").firstLine()).contains(" OK: ");
  }
}
