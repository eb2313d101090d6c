package io.fabricbeans.state;

import static io.fabricbeans.product.RunningDaemon.freePort;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The packaged daemon on ibsim, stopped and started on one state directory. */
class RestartIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final String SYMBOLS = "PortCounters.SymbolErrorCounter";

  private final FatTree tree = FatTree.of(2, 2, 3);
  private final Topology topology = tree.topology();

  private String host(int number) {
    return topology.node(tree.host(number)).description().split(" ")[0];
  }

  private static void limitFileSize(RunningDaemon daemon, String bytes) {
    Run.Result result =
        Run.program(
                Path.of("/usr/bin/prlimit"), "--pid", "" + daemon.pid(), "--fsize=" + bytes + ":")
            .finish();
    assertThat(result.exit()).as(result.err()).isZero();
  }

  @Test
  void keepsItsStateOverAFullDiskAndARestartAndSeesWhatWentMissing() throws Exception {
    PortId noisy = tree.uplink(1, 1);
    String port =
        "fabricbeans:type=Port,fabric=fabric0,guid=" + noisy.node() + ",port=" + noisy.number();
    try (Ibsim ibsim = Ibsim.start(topology)) {
      RunningDaemon.Setup setup =
          RunningDaemon.serve()
              .environment(ibsim.environment(tree.host(2)))
              .in(ibsim.folder())
              .set("traps.opensm-log", ibsim.openSm().log());
      try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
        ibsim.setCounter(noisy, SYMBOLS, 50);
        daemon.invoke(FABRIC, "poll");
        assertASecondDaemonIsRefused(daemon);

        // To SQLite, a limit on the size of files is as good as a full disk.
        limitFileSize(daemon, "8192");
        assertThat(daemon.invoke(FABRIC, "silence", host(1), "1h", "new cable").toString())
            .contains("could not be stored");
        assertThat(daemon.check("monitor").out()).contains("WARNING", "state: cannot write");
        assertThat(daemon.check("links").exit()).isZero();
        limitFileSize(daemon, "unlimited");
        await()
            .atMost(Duration.ofSeconds(60))
            .untilAsserted(
                () -> assertThat(daemon.check("monitor").out()).startsWith("FABRIC MONITOR OK"));
      }

      ibsim.setCounter(noisy, SYMBOLS, 7);
      ibsim.unlink(tree.downlink(1));
      ibsim.unlink(tree.downlink(4));

      try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
        assertThat(daemon.check("topology").out())
            .contains("WARNING", host(4), "1 silenced")
            .doesNotContain(host(1));
        assertThat(daemon.attribute(port, "SymbolErrorCounter")).isEqualTo(57L);
        assertThat(daemon.check("errors").out()).contains("WARNING", "57");
        assertThat(Arrays.toString((Object[]) daemon.invoke(FABRIC, "recentEvents", 100)))
            .contains("new cable");
        assertThat(
                Arrays.toString(
                    (Object[])
                        daemon.attribute("fabricbeans:type=Traps,fabric=fabric0", "Sources")))
            .contains("following " + ibsim.openSm().log());
      }
    }
  }

  private static void assertASecondDaemonIsRefused(RunningDaemon first) {
    Run.Result second =
        Run.fabricbeans("demo", "--set", "state-dir=" + first.stateDirectory())
            .with("--set", "http.port=" + freePort(), "--set", "jmx.port=" + freePort())
            .finish();

    assertThat(second.exit()).isEqualTo(1);
    assertThat(second.err().lines())
        .singleElement()
        .asString()
        .contains(first.stateDirectory().resolve("state.db") + " is in use by another");
  }
}
