package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The demo's faults that lie in the site's files, and not on the fabric. */
public final class CommissioningFiles {
  public static final String LOG = "opensm.log";
  public static final String SHEET = "cables.csv";

  private static final String LOG_LINES =
      """
      Jan 01 00:00:00 000000 [00000000] 0x02 -> osm_vendor_bind: Mgmt class 0x81 binding to port GUID %s
      Jan 01 00:00:00 000000 [00000000] 0x80 -> Entering MASTER state
      Jan 01 00:00:00 000000 [00000000] 0x01 -> ucast_mgr_route: ftree: cannot build lid matrices
      Jan 01 00:00:00 000000 [00000000] 0x02 -> osm_ucast_mgr_process: minhop tables configured on all switches
      """;

  private CommissioningFiles() {}

  /** Gives every node an M_Key, and returns the text of each file by its name. */
  static Map<String, String> plant(Demo demo, FatTree tree) {
    Topology topology = tree.ofRealDevices();
    demo.simulator.network().mKey(0, true);
    topology.nodes().keySet().forEach(node -> demo.simulator.node(node).mKey(keyOf(node)));
    Guid unlisted = tree.host(20);
    demo.fault(tree.downlink(20), "leads to a host whose M_Key is not in the manager's files");
    demo.fault(tree.leaf(1), "runs a manager whose log says that the routing engine has failed");
    demo.fault(new PortId(tree.leaf(6), 13), "is empty, but the cabling sheet has node0049 there");
    return Map.of(
        "guid2mkey",
        lines(
            topology, unlisted, port -> "%s 0x%x".formatted(guidOf(port), keyOf(port.id().node()))),
        "neighbors",
        lines(topology, unlisted, port -> end(port) + " " + end(topology.peerOf(port))),
        LOG,
        LOG_LINES.formatted(guidOf(topology.port(tree.uplink(1, 1)))),
        SHEET,
        """
        Source device,Source port,Destination device,Destination port
        node0049,mlx5_0,leaf06,13
        """);
  }

  /** A line for each port of every cable, except the cable of the unlisted node. */
  private static String lines(Topology topology, Guid unlisted, Function<Port, String> line) {
    return topology
        .links()
        .filter(link -> link.ends().noneMatch(end -> end.node().equals(unlisted)))
        .flatMap(link -> link.ends().map(end -> line.apply(requireNonNull(topology.port(end)))))
        .distinct()
        .collect(Collectors.joining("\n", "", "\n"));
  }

  private static long keyOf(Guid node) {
    return ~node.value();
  }

  private static String end(@Nullable Port port) {
    return guidOf(port) + ":" + requireNonNull(port).id().number();
  }

  private static Guid guidOf(@Nullable Port port) {
    return requireNonNull(port).address().portGuid();
  }
}
