package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
import io.fabricbeans.state.saved.Snapshots;
import io.fabricbeans.testbed.Ibsim;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged {@code diagnose}, under ibsim and OpenSM and on a simulated file. */
class DiagnoseIT {
  private static final FatTree TREE = FatTree.of(2, 3, 3);

  @TempDir Path folder;

  @Test
  void sendsOnlyGetsAndExitsByWhatItFinds() throws Exception {
    try (Ibsim ibsim = Ibsim.start(TREE.topology())) {
      Tap tap = new Tap(ibsim, TREE.host(1));
      Run diagnose =
          Run.fabricbeans("diagnose", "--soak", "0s", "--set", "mad.retries=10")
              // What a daemon's settings may ask for.
              .with("--set", "counters.auto-reset-percent=25")
              .environment(tap.environment())
              .in(ibsim.folder());

      Run.Result healthy = diagnose.finish();
      assertThat(healthy.err()).isEmpty();
      assertThat(healthy.exit()).as(healthy.out()).isZero();
      assertThat(healthy.out())
          .contains("15 of 15 links read", "NOT READ", "- traps:", "- signal:");

      ibsim.setCounter(TREE.downlink(5), "PortCounters.SymbolErrorCounter", 60_000);
      Path saved = folder.resolve("saved");
      Run.Result faulty = diagnose.with("--output", saved.toString()).finish();
      assertThat(faulty.exit()).isEqualTo(3);
      assertThat(faulty.out()).contains("SymbolErrorCounter 60000");
      assertThat(Run.fabricbeans("status", "--snapshot", saved.toString()).finish().out())
          .contains("SymbolErrorCounter 60000");

      assertThat(tap.counts().total()).isPositive();
      assertThat(tap.notGets()).isZero();
      ProcessBuilder reset = ibsim.command(TREE.host(1), "perfquery", "-R");
      reset.environment().putAll(tap.environment());
      reset.start().waitFor();
      assertThat(tap.notGets()).as("what the tap makes of a Set").isPositive();
    }
  }

  @Test
  void anonymizesAllThatItPrintsAndWrites() throws Exception {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(TREE.topology(), text);
    Files.writeString(folder.resolve("in.topo"), text);
    Files.writeString(
        folder.resolve("plan.csv"),
        "From,From port,To,To port\nleaf01,1,spine02,3\nlonely,1,leaf02,1\n");

    Run.Result result =
        Run.fabricbeans("diagnose", "--topology", "in.topo", "--soak", "0s", "--anonymize")
            .with("--plan", "plan.csv", "--output", "saved", "--report", "report.html")
            .with("--set", "diagnostics.enabled=false")
            .in(folder)
            .finish();

    assertThat(result.exit()).as(result.err()).isEqualTo(3);
    assertThat(
            List.of(
                result.out(),
                Files.readString(folder.resolve("report.html")),
                Snapshots.text(Files.readAllBytes(folder.resolve("saved")))))
        .allSatisfy(
            each ->
                assertThat(each)
                    .doesNotContain("leaf01", "spine02", "lonely", TREE.leaf(1).digits()));
    assertThat(result.out()).contains("from the plan, 1 of 2 rows read");
  }

  @Test
  void mistakesShowBeforeTheSoak() {
    assertThat(Run.fabricbeans("diagnose", "--soak", "soon").finish().exit()).isEqualTo(2);
    Run.Result result =
        Run.fabricbeans("diagnose", "--soak", "1h", "--report", folder + "/no/report.html")
            .finish();
    assertThat(result.exit()).isOne();
    assertThat(result.err()).hasLineCount(1).contains("no such folder");
  }
}
