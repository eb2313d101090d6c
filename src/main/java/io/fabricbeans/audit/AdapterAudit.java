package io.fabricbeans.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds hosts with fewer adapters than the hosts of their sort beside them. */
final class AdapterAudit {
  /** The hosts of one sort on one switch. */
  private record Row(Guid leaf, String family) {}

  private final Shape shape;
  private final Naming names;
  private final Map<Row, List<List<PortId>>> rows = new HashMap<>();
  private final Map<Row, Integer> usual = new HashMap<>();

  AdapterAudit(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
    for (List<PortId> host : shape.hosts().values()) {
      rowsOf(host).forEach(row -> rows.computeIfAbsent(row, unused -> new ArrayList<>()).add(host));
    }
    rows.forEach(
        (row, hosts) ->
            Tally.of(hosts.stream().map(List::size))
                .prevailing()
                .ifPresent(count -> usual.put(row, count)));
  }

  List<AuditFinding> findings() {
    List<AuditFinding> findings = new ArrayList<>(missingRails());
    shape
        .hosts()
        .forEach(
            (name, ports) ->
                rowsOf(ports)
                    .filter(row -> lacksSome(ports.size(), usual.getOrDefault(row, 0)))
                    .findFirst()
                    .flatMap(row -> shortOf(name, ports, row))
                    .ifPresent(findings::add));
    return findings;
  }

  /** A host with one adapter among hosts with many is another sort of machine. */
  private static boolean lacksSome(int own, int expected) {
    return own < expected && (own > 1 || expected == 2);
  }

  private Optional<AuditFinding> shortOf(String name, List<PortId> ports, Row row) {
    int expected = requireNonNull(usual.get(row));
    List<List<PortId>> full =
        requireNonNull(rows.get(row)).stream().filter(host -> host.size() == expected).toList();
    Tally<Guid> leaves =
        Tally.of(full.stream().flatMap(List::stream).map(port -> shape.far(port).node()));
    Tally<Guid> own = Tally.of(ports.stream().map(port -> shape.far(port).node()));
    List<Guid> lacking =
        leaves.values().stream()
            .filter(leaf -> Math.round((float) leaves.count(leaf) / full.size()) > own.count(leaf))
            .toList();
    // An adapter there that has not been given its host's name may well be the one.
    if (lacking.stream()
        .anyMatch(
            leaf ->
                unnamed(leaf) > unnamed(row.leaf())
                    || (leaf.equals(row.leaf()) && unnamed(leaf) > 0))) {
      return Optional.empty();
    }
    Set<String> devices = ports.stream().map(shape::device).collect(Collectors.toSet());
    List<String> absent =
        Text.sorted(
            full.get(0).stream().map(shape::device).filter(device -> !devices.contains(device)),
            device -> device);
    boolean known = absent.size() == expected - ports.size() && !absent.contains("");
    String text =
        name
            + " has "
            + Text.count(ports.size(), "adapter")
            + ", where the hosts beside it have "
            + expected
            + (known ? ": look for " + Text.and(absent, expected) : "")
            + (lacking.isEmpty() ? "" : "; no cable to " + Text.some(lacking, names::show));
    return Optional.of(
        new AuditFinding(AuditFinding.Kind.ADAPTERS, text, List.of(thing(ports)), lacking));
  }

  /**
   * Where a rail's leaf is missing, all its hosts lack one adapter that their sort has elsewhere.
   */
  private List<AuditFinding> missingRails() {
    List<AuditFinding> findings = new ArrayList<>();
    Map<String, List<List<PortId>>> sorts =
        shape.hosts().values().stream()
            .filter(
                ports ->
                    rowsOf(ports)
                        .allMatch(
                            row ->
                                shape.rail(row.leaf()) != null
                                    && usual.getOrDefault(row, 0) == ports.size()))
            .collect(Collectors.groupingBy(ports -> shape.family(ports.get(0))));
    for (List<List<PortId>> sort : sorts.values()) {
      int expected = Tally.of(sort.stream().map(List::size)).commonest(Comparator.naturalOrder());
      sort.stream()
          .filter(ports -> expected > 2 && ports.size() == expected - 1)
          .collect(
              Collectors.groupingBy(
                  ports ->
                      ports.stream()
                          .map(port -> shape.far(port).node())
                          .collect(Collectors.toSet())))
          .forEach(
              (leaves, hosts) ->
                  findings.add(
                      missingRail(Text.sorted(leaves.stream(), names::name), hosts, expected)));
    }
    return findings;
  }

  private AuditFinding missingRail(List<Guid> leaves, List<List<PortId>> hosts, int expected) {
    String text =
        HostList.compress(
                hosts.stream()
                    .map(ports -> requireNonNull(names.host(ports.get(0).node())))
                    .toList())
            + ": "
            + (expected - 1)
            + " adapters each, where hosts of their sort have "
            + expected
            + ". Look for a missing leaf beside "
            + Text.some(leaves, names::show);
    return new AuditFinding(
        AuditFinding.Kind.ADAPTERS, text, hosts.stream().map(AdapterAudit::thing).toList(), leaves);
  }

  private static List<PortId> thing(List<PortId> ports) {
    return ports.stream().map(port -> PortId.ofNode(port.node())).distinct().sorted().toList();
  }

  private long unnamed(Guid leaf) {
    return shape.served(leaf).stream().filter(port -> names.host(port.node()) == null).count();
  }

  private Stream<Row> rowsOf(List<PortId> host) {
    return host.stream()
        .map(port -> new Row(shape.far(port).node(), shape.family(port)))
        .distinct();
  }
}
