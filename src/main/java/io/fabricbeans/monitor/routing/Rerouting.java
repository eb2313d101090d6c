package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep saw that makes a subnet manager write tables.
 *
 * @param management whether there is a new master, or a switch has come or gone
 * @param cables that have begun or ceased to carry data, or have bounced unseen
 * @param readdressed adapters' ports with another LID than before
 */
record Rerouting(boolean management, Set<Link> cables, Set<PortId> readdressed) {

  static Rerouting of(RecordedSweep sweep) {
    Snapshot before = sweep.before();
    Snapshot after = sweep.after();
    TopologyChange change = sweep.change();
    Set<Link> cables = new HashSet<>();
    change.ports().stream()
        .flatMap(port -> Stream.concat(cable(port.before()), cable(port.after())))
        .filter(link -> carries(change.before(), link) != carries(change.after(), link))
        .forEach(cables::add);
    sweep.downed().stream()
        .flatMap(id -> cable(change.after().port(id)))
        .filter(link -> !after.since(link).equals(before.since(link)))
        .forEach(cables::add);
    boolean switches =
        Stream.concat(change.appeared().stream(), change.vanished().stream())
            .anyMatch(guid -> isSwitch(change.before(), guid) || isSwitch(change.after(), guid));
    return new Rerouting(
        switches || sweep.newMaster(),
        cables,
        change.nodes().stream()
            .filter(node -> !node.isSwitch())
            .flatMap(node -> node.ports().stream())
            .filter(port -> readdressed(change.before().port(port.id()), port))
            .map(Port::id)
            .collect(Collectors.toSet()));
  }

  static boolean carries(Topology topology, Link link) {
    Port first = topology.port(link.first());
    Port second = topology.port(link.second());
    return first != null
        && second != null
        && link.second().equals(first.peer())
        && first.link().active()
        && second.link().active();
  }

  static boolean isSwitch(Topology topology, Guid guid) {
    Node node = topology.node(guid);
    return node != null && node.isSwitch();
  }

  private static boolean readdressed(@Nullable Port before, Port now) {
    return before != null
        && (!Objects.equals(before.address().lid(), now.address().lid())
            || before.address().lmc() != now.address().lmc());
  }

  private static Stream<Link> cable(@Nullable Port port) {
    return port == null || port.peer() == null
        ? Stream.of()
        : Stream.of(new Link(port.id(), port.peer()));
  }
}
