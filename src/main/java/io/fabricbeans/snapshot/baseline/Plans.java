package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a topology file into a baseline, and a baseline into a topology for export. */
public final class Plans {
  private Plans() {}

  /**
   * The plan's nodes and cables. A node whose GUID the fabric does not know is taken to be the one
   * node with its name, so a plan can be written before any GUID is known.
   */
  public static Baseline baselineOf(Topology plan, Inventory inventory) {
    Map<Guid, KnownNode> known = inventory.baseline().nodes();
    Map<Guid, KnownNode> nodes = new HashMap<>();
    Map<Guid, Guid> owners = new HashMap<>();
    inventory
        .topology()
        .ports()
        .forEach(port -> owners.put(port.address().portGuid(), port.id().node()));
    Set<Guid> taken = new HashSet<>(plan.nodes().keySet());
    for (Node node : plan.nodes().values()) {
      // A list of ports gives an adapter by its port GUID.
      KnownNode match =
          known.get(
              known.containsKey(node.guid())
                  ? node.guid()
                  : owners.getOrDefault(node.guid(), node.guid()));
      List<Guid> namesakes = inventory.names().named(node.description());
      if (match == null
          && node.guid().madeUp()
          && namesakes.size() == 1
          && taken.add(namesakes.get(0))) {
        match = known.get(namesakes.get(0));
      }
      nodes.put(
          node.guid(), match != null ? match : KnownNode.of(node, inventory.names().nameMap()));
    }
    UnaryOperator<PortId> real =
        id -> {
          KnownNode node = requireNonNull(nodes.get(id.node()));
          if (id.number() > node.hardware().portCount()) {
            throw new IllegalArgumentException(
                "the plan cables port "
                    + id.number()
                    + " of "
                    + inventory.names().show(node.guid())
                    + ", which has no such port");
          }
          return new PortId(node.guid(), id.number());
        };
    List<Cable> cables = new ArrayList<>();
    for (Link planned : plan.links().toList()) {
      Link link = new Link(real.apply(planned.first()), real.apply(planned.second()));
      LinkRate rate = requireNonNull(plan.port(planned.first())).link().rate();
      Cable old = inventory.baseline().cableAt(link.first());
      // An exported baseline gives an accepted link's accepted rate, and stays accepted on import.
      boolean same =
          old != null && old.link().equals(link) && Objects.equals(old.expected(null), rate);
      cables.add(same ? requireNonNull(old) : new Cable(link, null, null).seenAt(rate));
    }
    Remarks remarks = inventory.baseline().remarks();
    List<KnownNode> adapters =
        known.values().stream()
            .filter(node -> node.host() != null && inventory.topology().node(node.guid()) != null)
            .toList();
    Baseline planned = Baseline.of(nodes.values(), cables).withNodes(adapters);
    // What the plan does not mention joins the baseline again, and keeps its host and remarks.
    Baseline learnt =
        planned
            .with(remarks.withUnaccepted(Set.of()))
            .learn(inventory.topology().nodes().values(), inventory.names().nameMap());
    return learnt.with(remarks.withUnaccepted(learnt.remarks().unaccepted()));
  }

  /** The baseline's nodes and cables, with each cable Active at its expected rate. */
  public static Topology topologyOf(Inventory inventory) {
    List<Node> nodes = new ArrayList<>();
    for (KnownNode node : new TreeMap<>(inventory.baseline().nodes()).values()) {
      List<Port> ports =
          inventory.portsOf(node.guid()).stream().map(id -> planned(inventory, id)).toList();
      if (!ports.isEmpty()) {
        nodes.add(new Node(node.guid(), node.description(), node.hardware(), ports));
      }
    }
    return Topology.of(nodes, null);
  }

  private static Port planned(Inventory inventory, PortId id) {
    Port present = inventory.topology().port(id);
    Address address = present != null ? present.address() : new Address(id.node(), null, 0, false);
    Cable cable = inventory.baseline().cableAt(id);
    return cable == null
        ? new Port(id, address, LinkStatus.down(PhysicalState.POLLING), null)
        : new Port(id, address, activeAt(cable.expected(null)), cable.otherEnd(id));
  }

  static LinkStatus activeAt(@Nullable LinkRate rate) {
    return new LinkStatus(
        PortState.ACTIVE, PhysicalState.LINK_UP, rate, LinkModes.NONE, LinkModes.NONE);
  }
}
