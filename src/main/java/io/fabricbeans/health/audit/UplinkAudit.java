package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds switches that lack cables to the tier above. Each cable is judged from its lower end. */
final class UplinkAudit {

  /**
   * A switch with its cables upwards. A chassis that it is not part of counts as one switch, and
   * the first of its chips stands for it.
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
  record Usual(int total, int perPair, List<Guid> above) {}

  private final Shape shape;
  private final Naming names;
  private final Map<Guid, Tally<String>> families = new HashMap<>();
  private final UplinkFaults faults;

  UplinkAudit(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
    this.faults = new UplinkFaults(shape);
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
              if (own != null) {
                faults.hold(
                    lower.guid(),
                    own,
                    kin ? !builtSmaller(lower, own, sort) : fallsShort(lower, own, peers));
              }
            }
          });
    }
    return faults.findings();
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
        shape.tier(guid) == 0 ? sortsOn(guid) : families.getOrDefault(guid, new Tally<>());
    String family = beneath.total() == 0 ? null : beneath.commonest();
    Tally<Guid> cables = new Tally<>();
    for (Port port : shape.uplinks(guid)) {
      Guid upper = requireNonNull(port.peer()).node();
      cables.add(faults.above(port.id()), 1);
      if (family != null) {
        families.computeIfAbsent(upper, unused -> new Tally<>()).add(family, 1);
      }
    }
    return new Lower(guid, cables, family);
  }

  /**
   * The families of the hosts on a leaf, by their own descriptions, so that a node-name-map cannot
   * change the result. Unnamed adapters count as a family only if the leaf has no others.
   */
  private Tally<String> sortsOn(Guid leaf) {
    List<String> sorts =
        shape.served(leaf).stream()
            .map(port -> Shape.familyOf(names.describedHost(port.node())))
            .toList();
    boolean named = sorts.stream().anyMatch(sort -> !sort.isEmpty());
    return Tally.of(sorts.stream().filter(sort -> !named || !sort.isEmpty()));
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
    if (totals.count(total) == peers.size() && evenButForASwap(peers, total, above)) {
      return new Usual(total, total / above.size(), above);
    }
    return totals.count(total) > 1 && 2 * totals.count(total) >= peers.size()
        ? new Usual(total, 0, List.of())
        : null;
  }

  /**
   * Whether swapping two cables would give each peer equally many to each switch above. Among a few
   * peers, one swap leaves no majority to show the pattern.
   */
  private static boolean evenButForASwap(List<Lower> peers, int total, List<Guid> above) {
    if (above.isEmpty() || total % above.size() != 0) {
      return false;
    }
    int perPair = total / above.size();
    int lacking = 0;
    for (Guid upper : above) {
      int[] counts = peers.stream().mapToInt(peer -> peer.cables().count(upper)).toArray();
      if (IntStream.of(counts).sum() != perPair * peers.size()) {
        return false;
      }
      lacking += IntStream.of(counts).map(count -> Math.max(0, perPair - count)).sum();
    }
    return lacking == 2;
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

  /**
   * Whether the switch was built with fewer uplinks on purpose: it has equally few to every switch
   * above, and either it has few hosts or a peer is cabled just like it.
   */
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

  /**
   * Whether a switch whose hosts differ from those of its peers, such as a storage leaf, lacks
   * uplinks. It does only if it has over three quarters of the usual number, since with fewer it
   * was probably built so. A switch with no hosts is held to the usual number.
   */
  private boolean fallsShort(Lower lower, Usual usual, List<Lower> peers) {
    return lower.total() < usual.total()
        && (4 * lower.total() > 3 * usual.total()
            || (lower.family() == null && !builtSmaller(lower, usual, peers)));
  }
}
