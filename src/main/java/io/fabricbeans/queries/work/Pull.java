package io.fabricbeans.queries.work;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.plans.PortLabel;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.graph.Cuts;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What goes down if a cable, a host or a switch is pulled now.
 *
 * @param hostsCutOff those that would have no link left
 * @param hostsWeakened those that would lose some of their links
 */
public record Pull(
    String text,
    Collection<String> hostsCutOff,
    Collection<String> hostsWeakened,
    Set<Guid> switchesCutOff) {
  public static Pull of(Snapshot snapshot, Selection pulled) {
    Inventory inventory = snapshot.inventory();
    Names names = snapshot.names();
    List<Link> own = inventory.cablesOf(pulled).toList();
    List<Link> mates =
        pulled.ports().stream()
            .flatMap(end -> sameModule(snapshot, end))
            .flatMap(port -> Stream.ofNullable(inventory.linkAt(port)))
            .filter(link -> !own.contains(link) && isUp(inventory, link))
            .distinct()
            .sorted()
            .toList();
    Set<Link> links = new TreeSet<>(mates);
    own.stream().filter(link -> isUp(inventory, link)).forEach(links::add);
    if (links.isEmpty()) {
      return new Pull(
          "nothing more goes down, since there is no link", List.of(), List.of(), Set.of());
    }
    Set<Guid> switches = new HashSet<>(Cuts.cutOff(inventory.topology(), links));
    pulled.nodes().stream().filter(inventory::isSwitch).forEach(switches::add);
    Set<PortId> lost =
        Stream.concat(links.stream(), inventory.cablesOf(Selection.ofNodes(switches)))
            .flatMap(Link::ends)
            .filter(inventory::hasPeer)
            .collect(Collectors.toSet());
    Set<String> cutOff = new TreeSet<>();
    Set<String> weakened = new TreeSet<>();
    for (Guid adapter :
        lost.stream().map(PortId::node).filter(node -> !inventory.isSwitch(node)).toList()) {
      String host = names.host(adapter);
      boolean keepsOne =
          (host == null ? List.of(adapter) : inventory.adaptersOf(host))
              .stream()
                  .flatMap(each -> inventory.portsOf(each).stream())
                  .anyMatch(port -> inventory.hasPeer(port) && !lost.contains(port));
      (keepsOne ? weakened : cutOff).add(host == null ? adapter.toString() : host);
    }

    StringJoiner text = new StringJoiner("; ");
    if (!mates.isEmpty()) {
      text.add(
          "its module also carries "
              + Text.and(mates.stream().map(names::show).toList(), mates.size()));
    }
    switches.removeAll(pulled.nodes());
    if (!switches.isEmpty()) {
      text.add(
          "cuts off "
              + Text.count(switches.size(), "switch")
              + " ("
              + String.join(", ", Text.sorted(switches.stream().map(names::show)))
              + ")");
    }
    text.add(cutOff.isEmpty() ? "cuts off no host" : "cuts off " + HostList.compress(cutOff));
    if (!weakened.isEmpty()) {
      text.add(
          HostList.compress(weakened)
              + (weakened.size() == 1 ? " loses some of its links" : " lose some of their links"));
    }
    managersLost(snapshot, lost)
        .forEach(node -> text.add("cuts off the subnet manager on " + names.show(node)));
    if (pulled.nodes().isEmpty()) {
      uplinksLeft(inventory, links, lost).forEach(text::add);
    }
    return new Pull(text.toString(), cutOff, weakened, switches);
  }

  private static Stream<Guid> managersLost(Snapshot snapshot, Set<PortId> lost) {
    Inventory inventory = snapshot.inventory();
    return snapshot.managers().all().stream()
        .map(SubnetManager::node)
        .distinct()
        .filter(
            node -> {
              List<PortId> linked =
                  inventory.portsOf(node).stream().filter(inventory::hasPeer).toList();
              return !linked.isEmpty() && lost.containsAll(linked);
            });
  }

  private static Stream<String> uplinksLeft(
      Inventory inventory, Set<Link> links, Set<PortId> lost) {
    return links.stream()
        .flatMap(Link::ends)
        .filter(
            end -> inventory.isSwitch(end.node()) && inventory.uplinks(end.node()).contains(end))
        .map(PortId::node)
        .distinct()
        .map(
            below -> {
              List<PortId> all = inventory.uplinks(below);
              long left =
                  all.stream()
                      .filter(port -> inventory.hasPeer(port) && !lost.contains(port))
                      .count();
              return inventory.names().show(below)
                  + " keeps "
                  + left
                  + " of "
                  + Text.count(all.size(), "uplink");
            });
  }

  /**
   * The ports of its switch or host that the same module serves: by its serial number, or else by
   * its cage.
   */
  private static Stream<PortId> sameModule(Snapshot snapshot, PortId end) {
    Inventory inventory = snapshot.inventory();
    String host = snapshot.names().host(end.node());
    String serial = snapshot.physical().port(end).serialNumber();
    int ports = inventory.portsOf(end.node()).size();
    return (host == null ? List.of(end.node()) : inventory.adaptersOf(host))
        .stream()
            .flatMap(node -> inventory.portsOf(node).stream())
            .filter(
                port -> {
                  String other = snapshot.physical().port(port).serialNumber();
                  return (serial != null && other != null)
                      ? serial.equals(other)
                      : (inventory.isSwitch(end.node())
                          && PortLabel.onFace(port.number(), ports).cage()
                              == PortLabel.onFace(end.number(), ports).cage());
                });
  }

  private static boolean isUp(Inventory inventory, Link link) {
    return link.second().equals(inventory.topology().peerAt(link.first()));
  }
}
