package io.fabricbeans.infiniband;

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

/** The packaged daemon on a node under ibsim. It sweeps only when told to, or when a trap comes. */
final class IbsimDaemon {
  static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";

  private IbsimDaemon() {}

  static RunningDaemon.Setup through(Tap tap, Ibsim ibsim) {
    return RunningDaemon.serve()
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
}
