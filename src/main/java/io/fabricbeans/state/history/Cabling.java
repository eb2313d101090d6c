package io.fabricbeans.state.history;

import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who was cabled to what, and when. Whatever reads the past of a port reads it through this. */
public final class Cabling {
  private final Inventory inventory;
  private final List<PastCable> changed;
  private final Map<PortId, List<PastCable>> byPort = new HashMap<>();
  private final Map<Guid, Set<PortId>> changedPorts = new HashMap<>();

  /** The nodes that have left the baseline. */
  private final Map<Guid, PastCable.LastKnown> gone = new HashMap<>();

  /** {@code changed} is in order of their starts. Any other port has always had today's cable. */
  Cabling(Inventory inventory, List<PastCable> changed) {
    this.inventory = inventory;
    this.changed = changed;
    for (PastCable cable : changed) {
      for (PortId end : cable.link().ends().toList()) {
        byPort.computeIfAbsent(end, unused -> new ArrayList<>()).add(cable);
        changedPorts.computeIfAbsent(end.node(), unused -> new HashSet<>()).add(end);
        if (!inventory.baseline().nodes().containsKey(end.node())) {
          gone.put(end.node(), end.equals(cable.link().first()) ? cable.first() : cable.second());
        }
      }
    }
  }

  /** The cables that have ended, or have followed another. */
  public List<PastCable> changed() {
    return Collections.unmodifiableList(changed);
  }

  /** The cables that a port has had, in order. For port 0, those of all ports of its node. */
  public List<PastCable> of(PortId port) {
    if (port.isNode()) {
      return portsOf(port.node()).flatMap(each -> of(each).stream()).toList();
    }
    List<PastCable> cables = byPort.get(port);
    Link link = cables == null ? inventory.linkAt(port) : null;
    return cables != null
        ? cables
        : link == null ? List.of() : List.of(PastCable.of(link, inventory));
  }

  /**
   * The last cable that a port was given until then, or else its first. Null if it never had one.
   */
  public @Nullable PastCable at(PortId port, Instant time) {
    PastCable found = null;
    for (PastCable cable : port.isNode() ? List.<PastCable>of() : of(port)) {
      found = found == null || !cable.span().from().isAfter(time) ? cable : found;
    }
    return found;
  }

  /** The cable that took these errors: the one that the port had at the reading before them. */
  public @Nullable PastCable of(ErrorIncrease errors) {
    return at(errors.port(), errors.span().from());
  }

  /** The cable that a port had for most of a step. */
  public @Nullable PastCable during(PortId port, TimeSpan step) {
    return at(port, step.from().plus(step.length().dividedBy(2)));
  }

  /** The cable that a finding means by one of its ports. For port 0, all that its node had then. */
  public Stream<PastCable> of(PastFinding finding, PortId port) {
    if (port.isNode()) {
      return portsOf(port.node())
          .flatMap(each -> Stream.ofNullable(at(each, finding.opened())))
          .filter(cable -> cable.span().contains(finding.opened()));
    }
    // The sweep that misses a host may be the one that sees another in its place.
    PastCable then = at(port, finding.opened());
    return Stream.concat(Stream.ofNullable(then), of(port).stream())
        .filter(cable -> finding.ports().contains(cable.otherEnd(port)))
        .findFirst()
        .or(() -> Optional.ofNullable(then))
        .stream();
  }

  /**
   * When an adapter on this cable that suffered from the finding was given another cable, and so
   * left a dead switch behind; {@link Instant#MAX} if never.
   */
  public Instant movedAway(PastFinding finding, PastCable cable) {
    return cable
        .link()
        .ends()
        .filter(end -> finding.behind().contains(end.node()))
        .flatMap(end -> of(end).stream())
        .filter(later -> !later.link().equals(cable.link()))
        .map(later -> later.span().from())
        .filter(finding.opened()::isBefore)
        .findFirst()
        .orElse(Instant.MAX);
  }

  /** Whether a switch has the node inside it, so that its link is no cable. */
  public boolean internal(PastCable cable) {
    return cable
        .link()
        .ends()
        .flatMap(end -> Stream.ofNullable(inventory.baseline().nodes().get(end.node())))
        .anyMatch(KnownNode::aggregationNode);
  }

  public boolean isSwitch(Guid node) {
    PastCable.LastKnown last = gone.get(node);
    return last == null ? inventory.isSwitch(node) : last.isSwitch();
  }

  /** As a node is shown today. One that has left the baseline has its last name and its GUID. */
  public String show(Guid node) {
    PastCable.LastKnown last = gone.get(node);
    return last == null
        ? inventory.names().show(node)
        : Text.oneLine(
                ManagedSwitch.of(last.name())
                    .flatMap(managed -> managed.shortNames().findFirst())
                    .orElse(last.name()))
            + " ("
            + node
            + ")";
  }

  public String show(PortId port) {
    return gone.containsKey(port.node())
        ? show(port.node()) + "[" + port.number() + "]"
        : inventory.names().show(port);
  }

  public String show(Link link) {
    return link.ends().noneMatch(end -> gone.containsKey(end.node()))
        ? inventory.names().show(link)
        : link.ends()
            .sorted(Comparator.comparing(end -> !isSwitch(end.node())))
            .map(this::show)
            .collect(Collectors.joining(" <-> "));
  }

  /** Whether the selection has an end of the cable, or all of the host that it led to. */
  public boolean selects(Selection selection, PastCable cable) {
    List<Guid> adapters =
        cable.host() == null ? List.of() : inventory.names().adaptersOf(cable.host());
    // An adapter that has gone to another host leaves its past with the one that it was in.
    Predicate<PortId> stayed =
        end ->
            adapters.isEmpty()
                || isSwitch(end.node())
                || adapters.contains(end.node())
                || !cable.span().to().isBefore(Instant.MAX);
    return selection.all()
        || cable.link().ends().filter(stayed).anyMatch(selection::covers)
        || (!adapters.isEmpty() && selection.nodes().containsAll(adapters));
  }

  /**
   * Whether a node at either end of one of the port's cables gained or lost a cable in that time.
   */
  boolean changedAt(PortId port, TimeSpan span) {
    return of(port).stream()
        .flatMap(cable -> cable.link().ends())
        .flatMap(end -> changedPorts.getOrDefault(end.node(), Set.of()).stream())
        .flatMap(changedPort -> of(changedPort).stream())
        .anyMatch(cable -> span.contains(cable.span().from()) || span.contains(cable.span().to()));
  }

  /** Whether the port is known to have had another cable than today's. */
  public boolean recabled(PortId port) {
    return byPort.containsKey(port);
  }

  private Stream<PortId> portsOf(Guid node) {
    return Stream.concat(
            inventory.portsOf(node).stream(), changedPorts.getOrDefault(node, Set.of()).stream())
        .distinct();
  }
}
