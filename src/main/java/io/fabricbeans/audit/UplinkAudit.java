package io.fabricbeans.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds switches that lack cables to the tier above. Each cable is judged from its lower end. */
final class UplinkAudit {
  private static final int MOST_PORTS_NAMED = 8;

  /**
   * A switch with its cables upwards. A chassis that it is not part of counts as one switch.
   *
   * @param family the sort of hosts beneath it; null if it has none
   */
  private record Lower(Guid guid, Tally<Guid> cables, @Nullable String family) {
    int total() {
      return cables.total();
    }

    boolean even() {
      return cables.values().stream().map(cables::count).distinct().count() == 1;
    }
  }

  /**
   * What some peers have.
   *
   * @param perPair how many cables each has to each of {@code above}; 0 if they are not so regular
   */
  private record Usual(int total, int perPair, List<Guid> above) {}

  /** The switches of one tier in one pod. */
  private record Row(int tier, int group) {}

  private final Shape shape;
  private final Naming names;
  private final Map<Guid, Guid> firstOfChassis = new HashMap<>();
  private final Map<Guid, Tally<String>> families = new HashMap<>();
  private final Map<Row, List<Guid>> rows;
  private final Map<Row, Tally<Integer>> uplinkPorts = new HashMap<>();
  private final Tally<Guid> strayEnds;

  UplinkAudit(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
    this.rows = shape.switches().stream().collect(Collectors.groupingBy(this::rowOf));
    this.strayEnds = Tally.of(WiringAudit.miswired(shape).flatMap(Link::ends).map(PortId::node));
  }

  List<AuditFinding> findings() {
    List<Lower> lowers =
        shape.switches().stream()
            .sorted(Comparator.comparingInt(shape::tier))
            .map(this::lower)
            .filter(lower -> lower.total() > 0)
            .toList();
    Map<List<?>, List<Lower>> pods =
        lowers.stream().collect(Collectors.groupingBy(lower -> key(lower, Shape.Position::group)));
    List<AuditFinding> findings = new ArrayList<>();
    for (List<Lower> peers :
        lowers.stream()
            .collect(Collectors.groupingBy(lower -> key(lower, Shape.Position::groupAbove)))
            .values()) {
      Map<Optional<String>, List<Lower>> sorts =
          peers.stream()
              .collect(Collectors.groupingBy(lower -> Optional.ofNullable(lower.family())));
      Usual overall = usual(peers);
      sorts.forEach(
          (family, sort) -> {
            boolean kin = family.isPresent() && (sort.size() > 2 || 2 * sort.size() > peers.size());
            Usual usual = kin ? usual(sort) : overall;
            for (Lower lower : sort) {
              Usual own =
                  withinPod(
                      lower, usual, requireNonNull(pods.get(key(lower, Shape.Position::group))));
              if (own != null && (kin ? !builtSmaller(lower, own, sort) : nearly(lower, own))) {
                judge(lower, own).ifPresent(findings::add);
              }
            }
          });
    }
    return findings;
  }

  private List<?> key(Lower lower, ToIntFunction<Shape.Position> group) {
    Shape.Position position = shape.position(lower.guid());
    return List.of(
        position.tier(),
        group.applyAsInt(position),
        Optional.ofNullable(shape.chassis(lower.guid())));
  }

  /** Lower tiers must come first, since they hand their sort of hosts upwards. */
  private Lower lower(Guid guid) {
    Tally<String> beneath =
        shape.tier(guid) == 0
            ? Tally.of(shape.served(guid).stream().map(shape::family))
            : families.getOrDefault(guid, new Tally<>());
    String family = beneath.total() == 0 ? null : beneath.commonest();
    Tally<Guid> cables = new Tally<>();
    for (Port port : shape.uplinks(guid)) {
      Guid upper = requireNonNull(port.peer()).node();
      Guid chassis = shape.chassis(upper);
      cables.add(
          chassis == null || chassis.equals(shape.chassis(guid))
              ? upper
              : firstOfChassis.computeIfAbsent(chassis, unused -> upper),
          1);
      if (family != null) {
        families.computeIfAbsent(upper, unused -> new Tally<>()).add(family, 1);
      }
    }
    return new Lower(guid, cables, family);
  }

  /** Null if the peers agree on nothing. */
  private static @Nullable Usual usual(List<Lower> peers) {
    Tally<Guid> reached = Tally.of(peers.stream().flatMap(peer -> peer.cables().values().stream()));
    List<Guid> above =
        reached.values().stream()
            .filter(upper -> 2 * reached.count(upper) >= peers.size())
            .toList();
    Tally<Integer> pairs =
        Tally.of(peers.stream().flatMap(peer -> above.stream().map(peer.cables()::count)));
    Tally<Integer> totals = Tally.of(peers.stream().map(Lower::total));
    int total = totals.commonest(Comparator.naturalOrder());
    int perPair = pairs.prevailing().orElse(0);
    int regular = perPair * above.size();
    long exact = peers.stream().filter(peer -> peer.total() == regular && peer.even()).count();
    if (peers.size() > 1
        && exact > 0
        && regular >= total
        && (regular > total || 2 * exact >= totals.count(total))) {
      return new Usual(regular, perPair, above);
    }
    return totals.count(total) > 1 && 2 * totals.count(total) >= peers.size()
        ? new Usual(total, 0, List.of())
        : null;
  }

  /** A spine is also held against those of its pod, which may be built for fewer hosts. */
  private @Nullable Usual withinPod(Lower lower, @Nullable Usual usual, List<Lower> pod) {
    if (shape.tier(lower.guid()) == 0 || pod.size() < 2) {
      return usual;
    }
    Tally<Integer> totals = Tally.of(pod.stream().map(Lower::total));
    int total = totals.commonest(Comparator.naturalOrder());
    boolean agreed = totals.count(total) > 1;
    return agreed && (usual == null || total < usual.total())
        ? new Usual(total, 0, List.of())
        : usual;
  }

  /** Whether it has fewer cables to every switch alike, and few hosts or a twin to show why. */
  private boolean builtSmaller(Lower lower, Usual usual, List<Lower> peers) {
    if (!lower.even()
        || lower.total() >= usual.total()
        || lower.cables().values().size() < Math.max(2, usual.above().size())) {
      return false;
    }
    int usualHosts =
        peers.stream().mapToInt(peer -> shape.served(peer.guid()).size()).max().orElse(0);
    int hosts = shape.served(lower.guid()).size();
    return (usualHosts > 0
            && (hosts * usual.total() <= usualHosts * lower.total() || 2 * hosts <= lower.total()))
        || (usual.perPair() > 0
            && peers.stream().filter(peer -> peer.even() && peer.total() == lower.total()).count()
                > 1);
  }

  /** A switch for other hosts, such as storage, is at fault only if it just misses the pattern. */
  private static boolean nearly(Lower lower, Usual usual) {
    return lower.total() < usual.total() && 4 * lower.total() > 3 * usual.total();
  }

  private Optional<AuditFinding> judge(Lower lower, Usual usual) {
    List<Guid> lacking =
        Text.sorted(
            usual.above().stream().filter(upper -> lower.cables().count(upper) < usual.perPair()),
            names::name);
    int missing =
        Math.max(
            usual.total() - lower.total(),
            lacking.stream()
                .mapToInt(upper -> usual.perPair() - lower.cables().count(upper))
                .sum());
    // A cable that went to the wrong tier has its own finding.
    if (missing <= strayEnds.count(lower.guid())) {
      return Optional.empty();
    }
    List<PortId> down = freeUplinkPorts(lower.guid(), usual.total() - lower.total());
    String text =
        names.show(lower.guid())
            + " has "
            + Text.count(lower.total(), "uplink")
            + (lower.total() == usual.total()
                ? ", like its peers"
                : ", where its peers have " + usual.total())
            + pairs(lower, usual, lacking)
            + (down.isEmpty()
                ? ""
                : (down.size() == 1 ? ". Port " : ". Ports ")
                    + Text.and(
                        down.stream().map(port -> "" + port.number()).toList(), MOST_PORTS_NAMED)
                    + (down.size() == 1 ? " is down" : " are down"));
    List<PortId> subject =
        Stream.concat(Stream.of(PortId.ofNode(lower.guid())), down.stream()).toList();
    return Optional.of(
        new AuditFinding(AuditFinding.Kind.UPLINKS, text, List.of(subject), lacking));
  }

  private String pairs(Lower lower, Usual usual, List<Guid> lacking) {
    List<Guid> surplus =
        lower.cables().values().stream()
            .filter(
                upper ->
                    usual.perPair() > 0
                        && (lower.cables().count(upper) > usual.perPair()
                            || !usual.above().contains(upper)))
            .toList();
    Function<Guid, String> pair =
        upper -> {
          int count = lower.cables().count(upper);
          return (count == 0
                  ? "none"
                  : usual.above().contains(upper)
                      ? count + " instead of " + usual.perPair()
                      : "" + count)
              + " to "
              + names.show(upper);
        };
    return (lacking.isEmpty() ? "" : "; " + Text.some(lacking, pair))
        + (surplus.isEmpty() ? "" : "; but " + Text.some(surplus, pair));
  }

  /** The free ports in which at least half of the switches of its pod and tier have an uplink. */
  private List<PortId> freeUplinkPorts(Guid guid, int missing) {
    List<Guid> row = requireNonNull(rows.get(rowOf(guid)));
    Tally<Integer> used =
        uplinkPorts.computeIfAbsent(
            rowOf(guid),
            unused ->
                Tally.of(
                    row.stream()
                        .flatMap(each -> shape.uplinks(each).stream())
                        .map(port -> port.id().number())));
    return shape.node(guid).ports().stream()
        .filter(port -> missing > 0 && port.peer() == null && !port.link().up())
        .map(Port::id)
        .filter(
            port ->
                used.count(port.number()) > 0 && 2 * used.count(port.number()) >= row.size() - 1)
        .toList();
  }

  private Row rowOf(Guid guid) {
    return new Row(shape.tier(guid), shape.position(guid).group());
  }
}
