package io.fabricbeans.infiniband;

import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The packaged daemon on a node under ibsim. It sweeps only when told to, or when a trap comes. */
final class IbsimDaemon {
  static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";

  private static final long IDLE_CPU_MILLIS = 20;

  private IbsimDaemon() {}

  static RunningDaemon.Setup through(Tap tap, Ibsim ibsim) {
    return RunningDaemon.serve()
        .launcher(Path.of(System.getProperty("launcher", "bin/fabricbeans")).toAbsolutePath())
        .set("poll-interval", "1h")
        .set("discovery-interval", "2h")
        .environment(tap.environment())
        .in(ibsim.folder());
  }

  /** The same for a test, in which a stalled machine must not pass for a silent node. */
  static RunningDaemon.Setup patiently(Tap tap, Ibsim ibsim) {
    return through(tap, ibsim).set("mad.retries", 10);
  }

  static String port(PortId id) {
    return "fabricbeans:type=Port,fabric=fabric0,guid=" + id.node() + ",port=" + id.number();
  }

  /** The fabric in the file that {@code -Dfabricbeans.test.topology} names, or else a tree. */
  static Topology givenOr(FatTree tree) throws IOException, FormatException {
    String file = System.getProperty("fabricbeans.test.topology", "");
    return file.isEmpty() ? tree.topology() : TopologyFile.read(Path.of(file));
  }

  /** The same fabric in ibsim, which reads a given file itself. */
  static Ibsim start(Topology topology) throws IOException, FormatException {
    String file = System.getProperty("fabricbeans.test.topology", "");
    return file.isEmpty() ? Ibsim.start(topology) : Ibsim.start(Path.of(file));
  }

  /** An adapter whose first port is cabled, which is the one that ibsim attaches a process to. */
  static Guid host(Topology topology) {
    return topology.nodes().values().stream()
        .filter(node -> node.kind() == NodeKind.HCA && node.port(1) != null)
        .findFirst()
        .orElse(topology.nodes().values().iterator().next())
        .guid();
  }

  /** Work left over, such as saving state, would take a core from whatever is timed next. */
  static void awaitIdle(long pid) {
    ProcessHandle process = ProcessHandle.of(pid).orElseThrow();
    AtomicLong before = new AtomicLong();
    await()
        .pollInterval(Duration.ofMillis(200))
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> {
              long millis = process.info().totalCpuDuration().orElseThrow().toMillis();
              return millis - before.getAndSet(millis) <= IDLE_CPU_MILLIS;
            });
  }
}
