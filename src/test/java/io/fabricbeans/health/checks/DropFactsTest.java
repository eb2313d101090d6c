package io.fabricbeans.health.checks;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.findings.Group;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The lower GUID comes first in a link, and that must not decide what is told of its drop. */
class DropFactsTest {
  private static final Guid HOST = Watch.TREE.host(5);

  /** The usual tree, with another GUID for one host. */
  private static Topology withHostAs(Guid guid) {
    UnaryOperator<PortId> renumbered =
        id -> id == null || !id.node().equals(HOST) ? id : new PortId(guid, id.number());
    Topology tree = Watch.TREE.topology();
    List<Node> nodes = new ArrayList<>();
    for (Node node : tree.nodes().values()) {
      List<Port> ports =
          node.ports().stream()
              .map(
                  port ->
                      new Port(
                          renumbered.apply(port.id()),
                          port.address(),
                          port.link(),
                          renumbered.apply(port.peer())))
              .toList();
      nodes.add(
          new Node(
              node.guid().equals(HOST) ? guid : node.guid(),
              node.description(),
              node.hardware(),
              ports));
    }
    return Topology.of(nodes, tree.origin());
  }

  @ParameterizedTest
  @ValueSource(longs = {0x10, 0x7c42_a103_0000_0010L, 0xec42_a103_0000_0010L})
  void aShortDropHasItsReasonAndSerialNumber(long adapter) {
    try (Watch watch = new Watch(withHostAs(new Guid(adapter)))) {
      PortId port = Watch.TREE.downlink(5);
      watch.start().call("inspect", "all");
      watch.bounce(port);
      watch.sim.port(port).linkDownReason(2);
      watch.call("inspect", "all");
      watch.poll();

      assertThat(watch.check("node", "node=node0005").verdict().groups())
          .extracting(Group::text)
          .singleElement()
          .asString()
          .startsWith("leaf02[1] <-> node0005 mlx5_0[1]: went down for a moment and came back")
          .contains(
              "last reason: ",
              (String) watch.read(port, "LinkDownReason"),
              "cable S/N " + watch.sim.port(port).cableSerialNumber());
    }
  }
}
