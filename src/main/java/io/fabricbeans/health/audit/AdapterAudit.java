package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds hosts with fewer adapters than the other hosts of their family, which are the hosts whose
 * names differ only in their numbers. Each subject of a finding is one host, given as the adapters
 * that it has. In doubt, the audit finds nothing.
 */
final class AdapterAudit {
  private static final List<String> NUMBERS =
      List.of("no", "one", "two", "three", "four", "five", "six", "seven", "eight");

  /** The hosts of one sort on one switch. */
  private record Row(Guid leaf, String family) {}

  /** The hosts of one sort in the whole fabric, by how many adapters and by which they have. */
  private record Family(Tally<Integer> sizes, Tally<List<String>> makeUps) {}

  private final Shape shape;
  private final Naming names;
  private final Map<Row, List<List<PortId>>> rows = new HashMap<>();
  private final Map<Row, Integer> usual = new HashMap<>();

  private final Map<String, Family> families = new HashMap<>();

  private final Tally<String> described;

  AdapterAudit(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
    this.described =
        Tally.of(
            shape.switches().stream()
                .flatMap(guid -> shape.served(guid).stream())
                .map(this::describedHost));
    for (List<PortId> host : shape.hosts().values()) {
      rowsOf(host).forEach(row -> rows.computeIfAbsent(row, unused -> new ArrayList<>()).add(host));
      Family family =
          families.computeIfAbsent(
              shape.family(host.get(0)), unused -> new Family(new Tally<>(), new Tally<>()));
      family.sizes().add(host.size(), 1);
      family.makeUps().add(devices(host), 1);
    }
    rows.forEach(
        (row, hosts) ->
            Tally.of(hosts.stream().map(List::size))
                .prevailing()
                .ifPresent(count -> usual.put(row, count)));
  }

  List<AuditFinding> findings() {
    List<AuditFinding> findings = new ArrayList<>(missingRails());
    shape.hosts().forEach((name, ports) -> judge(name, ports).ifPresent(findings::add));
    return findings;
  }

  /**
   * Compares a host with the hosts of its family on the same switches. If those agree on no number
   * of adapters, compares it with the whole family.
   */
  private Optional<AuditFinding> judge(String name, List<PortId> ports) {
    Family family = requireNonNull(families.get(shape.family(ports.get(0))));
    if (isOwnDesign(ports, family)) {
      return Optional.empty();
    }
    Optional<Integer> beside =
        rowsOf(ports)
            .map(usual::get)
            .filter(Objects::nonNull)
            .filter(count -> lacksSome(ports.size(), count))
            .findFirst();
    if (beside.isPresent()) {
      List<List<PortId>> full = neighbours(ports, beside.get());
      return shortOf(
          name,
          ports,
          Tally.of(full.stream().map(this::devices)).commonest(),
          full,
          "the other hosts on its switches");
    }
    int expected = family.sizes().prevailing().orElse(0);
    if (!lacksSome(ports.size(), expected) || hasTwinsBeside(ports)) {
      return Optional.empty();
    }
    List<List<PortId>> full = neighbours(ports, expected);
    List<String> own = devices(ports);
    // If no complete host shares a switch with this one, it may be a different kind of machine. It
    // is then reported only if it has over half of the usual adapters.
    return family.makeUps().values().stream()
        .filter(makeUp -> makeUp.size() == expected && makeUp.containsAll(own))
        .filter(makeUp -> !full.isEmpty() || 2 * ports.size() > expected)
        .max(Comparator.comparingInt(family.makeUps()::count))
        .flatMap(makeUp -> shortOf(name, ports, makeUp, full, "hosts with similar names"));
  }

  /** A host with one adapter among hosts with many is another sort of machine. */
  private static boolean lacksSome(int own, int expected) {
    return own < expected && (own > 1 || expected == 2);
  }

  /**
   * Whether the host is a design of its own: it has at most half of the usual adapters, and at
   * least three hosts and a tenth of the family have just the same ones.
   */
  private boolean isOwnDesign(List<PortId> ports, Family family) {
    int alike = family.makeUps().count(devices(ports));
    return alike > 2
        && 10 * alike >= family.sizes().total()
        && 2 * ports.size() <= family.sizes().commonest(Comparator.naturalOrder());
  }

  /** Whether most hosts on one of its switches have just its adapters. */
  private boolean hasTwinsBeside(List<PortId> ports) {
    List<String> own = devices(ports);
    return rowsOf(ports)
        .anyMatch(
            row ->
                Tally.of(requireNonNull(rows.get(row)).stream().map(this::devices))
                    .prevailing()
                    .filter(own::equals)
                    .isPresent());
  }

  private List<List<PortId>> neighbours(List<PortId> ports, int size) {
    return rowsOf(ports)
        .flatMap(row -> requireNonNull(rows.get(row)).stream())
        .filter(host -> host.size() == size)
        .distinct()
        .toList();
  }

  /**
   * @param expected the devices of a whole host
   * @param full the whole hosts that share a switch with it
   */
  private Optional<AuditFinding> shortOf(
      String name,
      List<PortId> ports,
      List<String> expected,
      List<List<PortId>> full,
      String peers) {
    Tally<Guid> leaves = Tally.of(full.stream().flatMap(List::stream).map(this::leafOf));
    Tally<Guid> own = Tally.of(ports.stream().map(this::leafOf));
    ToIntFunction<Guid> wanted = leaf -> Math.round((float) leaves.count(leaf) / full.size());
    List<Guid> lacking =
        Text.sorted(
            leaves.values().stream().filter(leaf -> wanted.applyAsInt(leaf) > own.count(leaf)),
            names::name);
    if (isSplitByNameMap(ports, expected.size()) || mayBeMisnamed(name, own.values(), lacking)) {
      return Optional.empty();
    }
    List<String> devices = devices(ports);
    List<String> absent =
        Text.sorted(expected.stream().filter(device -> !devices.contains(device)));
    boolean known = absent.size() == expected.size() - ports.size() && !absent.contains("");
    StringBuilder text =
        new StringBuilder(name + " has " + Text.count(ports.size(), "adapter"))
            .append(", where " + peers + " have " + expected.size())
            .append(known ? ": look for " + Text.and(absent, expected.size()) : "");
    lacking.stream()
        .collect(
            Collectors.groupingBy(
                leaf -> cables(own.count(leaf), wanted.applyAsInt(leaf)),
                LinkedHashMap::new,
                Collectors.toList()))
        .forEach(
            (cables, alike) -> text.append("; " + cables + " to " + Text.some(alike, names::show)));
    return Optional.of(
        new AuditFinding(
            AuditFinding.Kind.ADAPTERS, text.toString(), List.of(thing(ports)), lacking));
  }

  /**
   * Whether the missing adapter may be present under another name. That is so if its leaf has more
   * unnamed adapters than the host's other leaves have, or an adapter with another spelling of the
   * host's name.
   */
  private boolean mayBeMisnamed(String host, Set<Guid> own, List<Guid> lacking) {
    long elsewhere = own.stream().mapToLong(this::unnamed).min().orElse(0);
    return (lacking.isEmpty() ? own : lacking)
        .stream()
            .anyMatch(
                leaf ->
                    unnamed(leaf) > (own.contains(leaf) ? 0 : elsewhere)
                        || shape.served(leaf).stream()
                            .anyMatch(port -> isNamesake(host, port.node())));
  }

  private boolean isNamesake(String host, Guid adapter) {
    String other = requireNonNullElse(names.host(adapter), "").toLowerCase(Locale.ROOT);
    String stem = host.split("\\.", 2)[0].toLowerCase(Locale.ROOT);
    return !other.equalsIgnoreCase(host)
        && (other.equals(stem) || other.startsWith(stem + ".") || other.startsWith(stem + "-"));
  }

  /**
   * Whether the host is complete by its adapters' own descriptions, and only the node-name-map
   * gives some of them another host.
   */
  private boolean isSplitByNameMap(List<PortId> ports, int expected) {
    String host = describedHost(ports.get(0));
    return !host.isEmpty() && described.count(host) == expected;
  }

  private String describedHost(PortId port) {
    return requireNonNullElse(names.describedHost(port.node()), "").toLowerCase(Locale.ROOT);
  }

  private static String cables(int own, int wanted) {
    return number(own)
        + (own > 1 ? " cables" : " cable")
        + (own == 0 ? "" : " instead of " + number(wanted));
  }

  private static String number(int count) {
    return count < NUMBERS.size() ? NUMBERS.get(count) : "" + count;
  }

  private List<String> devices(List<PortId> host) {
    return host.stream().map(shape::device).sorted().toList();
  }

  private Guid leafOf(PortId port) {
    return shape.far(port).node();
  }

  /**
   * Finds a missing leaf of a rail. All its hosts then lack one adapter that their family has
   * elsewhere.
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
          .filter(
              ports ->
                  expected > 2
                      && ports.size() == expected - 1
                      && !isSplitByNameMap(ports, expected))
          .collect(
              Collectors.groupingBy(
                  ports -> ports.stream().map(this::leafOf).collect(Collectors.toSet())))
          .forEach(
              (leaves, hosts) -> {
                if (!hasUnnamedRail(hosts.size(), expected)) {
                  findings.add(
                      missingRail(Text.sorted(leaves.stream(), names::name), hosts, expected));
                }
              });
    }
    return findings;
  }

  /**
   * Whether a leaf with only unnamed adapters could be the missing rail. Complete sets of such
   * leaves belong to other hosts, and do not count.
   */
  private boolean hasUnnamedRail(int hosts, int rails) {
    return shape.switches().stream()
                .filter(
                    leaf ->
                        shape.served(leaf).size() >= hosts
                            && unnamed(leaf) == shape.served(leaf).size())
                .count()
            % rails
        != 0;
  }

  private AuditFinding missingRail(List<Guid> leaves, List<List<PortId>> hosts, int expected) {
    String text =
        HostList.compress(
                hosts.stream()
                    .map(ports -> requireNonNull(names.host(ports.get(0).node())))
                    .toList())
            + ": "
            + (expected - 1)
            + " adapters each, where hosts with similar names have "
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
