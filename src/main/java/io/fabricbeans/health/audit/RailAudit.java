package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds adapters on another rail's leaf. */
final class RailAudit {
  /**
   * An adapter's port, with the switch port that it is cabled to and the leaf that it belongs on.
   */
  private record Misplaced(PortId port, PortId at, Guid wanted) {
    List<Guid> move() {
      return List.of(at.node(), wanted);
    }
  }

  /** The leaves that serve the same hosts, by rail, and the sort of those hosts. */
  private record Unit(Map<String, Guid> leaves, String family) {}

  private final Shape shape;
  private final Naming names;
  private final Map<Guid, Unit> units = new HashMap<>();

  RailAudit(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
  }

  List<AuditFinding> findings() {
    List<AuditFinding> findings = new ArrayList<>();
    List<Misplaced> single = new ArrayList<>();
    for (List<PortId> ports : shape.hosts().values()) {
      List<Misplaced> own = misplaced(ports);
      if (own.size() > 2) {
        findings.add(moves(own));
      } else {
        single.addAll(withoutSwaps(own, findings));
      }
    }
    withoutSwaps(single, findings).stream()
        .collect(Collectors.groupingBy(each -> host(each.port())))
        .values()
        .forEach(own -> findings.add(moves(own)));
    return findings;
  }

  private List<Misplaced> misplaced(List<PortId> ports) {
    List<PortId> onRails =
        ports.stream().filter(port -> shape.rail(shape.far(port).node()) != null).toList();
    if (onRails.size() < 2) {
      return List.of();
    }
    Unit unit =
        Tally.of(
                onRails.stream()
                    .map(port -> units.computeIfAbsent(shape.far(port).node(), this::unitOf)))
            .commonest();
    if (!belongs(onRails, unit)) {
      return List.of();
    }
    return Text.sorted(onRails.stream(), shape::device).stream()
        .map(
            port ->
                new Misplaced(
                    port, shape.far(port), requireNonNull(unit.leaves().get(shape.device(port)))))
        .filter(
            each ->
                !shape.device(each.port()).equals(shape.rail(each.at().node()))
                    || strayed(each, onRails, unit))
        .toList();
  }

  /**
   * Whether an adapter is on the right rail, but on a leaf of another unit than all the other
   * adapters of its host.
   */
  private boolean strayed(Misplaced one, List<PortId> ports, Unit unit) {
    Collection<Guid> own = unit.leaves().values();
    return ports.size() > 2
        && Collections.disjoint(own, requireNonNull(units.get(one.at().node())).leaves().values())
        && ports.stream().filter(port -> !own.contains(shape.far(port).node())).count() == 1;
  }

  /**
   * Whether a host is meant to follow the unit's rails. A management host is not: it has other
   * devices, fewer of them, or another family of name.
   */
  private boolean belongs(List<PortId> ports, Unit unit) {
    Set<String> devices = ports.stream().map(shape::device).collect(Collectors.toSet());
    int rails = unit.leaves().size();
    return devices.size() == ports.size()
        && unit.leaves().keySet().containsAll(devices)
        && (shape.family(ports.get(0)).equals(unit.family())
            ? 2 * devices.size() > rails
            : devices.size() == rails && rails > 2);
  }

  private Unit unitOf(Guid leaf) {
    List<PortId> served =
        shape.served(leaf).stream().filter(port -> shape.siblings(port).size() > 1).toList();
    Tally<Guid> reached =
        Tally.of(
            served.stream()
                .flatMap(port -> shape.siblings(port).stream())
                .map(port -> shape.far(port).node()));
    Map<String, Guid> leaves = new HashMap<>();
    for (Guid other : reached.values()) {
      String rail = shape.rail(other);
      if (rail != null && 4 * reached.count(other) > served.size()) {
        leaves.merge(
            rail, other, (one, two) -> reached.count(two) > reached.count(one) ? two : one);
      }
    }
    return new Unit(leaves, Tally.of(served.stream().map(shape::family)).commonest());
  }

  /** Adds a finding for each two that sit in each other's place, and returns the rest. */
  private List<Misplaced> withoutSwaps(List<Misplaced> all, List<AuditFinding> findings) {
    Map<List<Guid>, Deque<Misplaced>> waiting = new LinkedHashMap<>();
    for (Misplaced each : all) {
      Deque<Misplaced> partners = waiting.get(List.of(each.wanted(), each.at().node()));
      if (partners != null && !partners.isEmpty()) {
        findings.add(swap(partners.remove(), each));
      } else {
        waiting.computeIfAbsent(each.move(), unused -> new ArrayDeque<>()).add(each);
      }
    }
    return waiting.values().stream().flatMap(Deque::stream).toList();
  }

  private AuditFinding swap(Misplaced one, Misplaced other) {
    String which =
        host(one.port()).equalsIgnoreCase(host(other.port()))
            ? host(one.port())
                + ": swap the cables of "
                + shape.device(one.port())
                + " and "
                + shape.device(other.port())
            : "swap the cables of "
                + names.show(one.port().node())
                + " and "
                + names.show(other.port().node());
    return finding(
        which + " (" + names.show(one.at()) + " and " + names.show(other.at()) + ")",
        List.of(one, other));
  }

  private AuditFinding moves(List<Misplaced> own) {
    return finding(
        host(own.get(0).port())
            + ": move the cable of "
            + own.stream()
                .map(
                    each ->
                        shape.device(each.port())
                            + " from "
                            + names.show(each.at())
                            + " to "
                            + names.show(each.wanted()))
                .collect(Collectors.joining(", of ")),
        own);
  }

  private static AuditFinding finding(String text, List<Misplaced> all) {
    return new AuditFinding(
        AuditFinding.Kind.RAIL,
        text,
        all.stream().map(each -> List.of(each.port(), each.at())).toList(),
        all.stream().map(Misplaced::wanted).toList());
  }

  private String host(PortId port) {
    return requireNonNull(names.host(port.node()));
  }
}
