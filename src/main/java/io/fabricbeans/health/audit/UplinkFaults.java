package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.audit.UplinkAudit.Usual;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says how switches' uplinks differ from the usual ones, and which cables to lay or swap. */
final class UplinkFaults {
  private static final int MOST_PORTS_NAMED = 8;

  /** The switches of one tier in one pod. */
  private record Row(int tier, int group) {}

  /** A switch that has a cable too many to one switch above, and one too few to another. */
  private record Detour(Guid surplus, Guid lacking) {}

  /** A switch with its uplinks as they will be once the swaps found so far are made. */
  private record Held(Guid guid, Tally<Guid> cables, Usual usual, boolean strictly) {
    int lacks(Guid upper) {
      return (usual.above().contains(upper) ? usual.perPair() : 0) - cables.count(upper);
    }

    List<Guid> lacking() {
      return usual.above().stream().filter(upper -> lacks(upper) > 0).toList();
    }

    List<Guid> surplus() {
      return cables.values().stream()
          .filter(upper -> usual.perPair() > 0 && lacks(upper) < 0)
          .toList();
    }

    private boolean isOneOff() {
      return cables.total() == usual.total() && lacking().stream().mapToInt(this::lacks).sum() == 1;
    }

    boolean takes(Detour detour) {
      return lacks(detour.surplus()) < 0 && lacks(detour.lacking()) > 0 && (strictly || isOneOff());
    }
  }

  private final Shape shape;
  private final Naming names;
  private final Map<Guid, Guid> firstOfChassis = new HashMap<>();
  private final Map<Row, List<Guid>> rows;
  private final Map<Row, Map<Integer, List<PortId>>> uplinkPorts = new HashMap<>();
  private final Tally<Guid> strayEnds;
  private final Map<Guid, Held> held = new LinkedHashMap<>();
  private final Set<PortId> swapped = new HashSet<>();

  UplinkFaults(Shape shape) {
    this.shape = shape;
    this.names = shape.names();
    this.rows = shape.switches().stream().collect(Collectors.groupingBy(this::rowOf));
    this.strayEnds = Tally.of(WiringAudit.miswired(shape).flatMap(Link::ends).map(PortId::node));
  }

  /** The switch that an uplink leads to, or the one that stands for its chassis. */
  Guid above(PortId uplink) {
    Guid upper = shape.far(uplink).node();
    return isOtherChassis(uplink.node(), upper)
        ? firstOfChassis.computeIfAbsent(requireNonNull(shape.chassis(upper)), unused -> upper)
        : upper;
  }

  /**
   * Has {@link #findings} hold this switch against these uplinks.
   *
   * @param strictly false for a switch that may be built otherwise, of which only a swap is told
   */
  void hold(Guid lower, Usual usual, boolean strictly) {
    held.put(lower, new Held(lower, Tally.of(uplinks(lower).map(this::above)), usual, strictly));
  }

  List<AuditFinding> findings() {
    List<Held> inOrder =
        shape.switches().stream().flatMap(guid -> Stream.ofNullable(held.get(guid))).toList();
    List<AuditFinding> findings = swaps(inOrder);
    inOrder.stream()
        .filter(Held::strictly)
        .forEach(each -> shortfall(each).ifPresent(findings::add));
    return findings;
  }

  /** One for each two switches of which each has a cable that the other lacks. */
  private List<AuditFinding> swaps(List<Held> all) {
    List<AuditFinding> findings = new ArrayList<>();
    Map<Detour, List<Held>> waiting = new HashMap<>();
    for (Held each : all) {
      for (Guid surplus : each.surplus()) {
        for (Guid lacking : each.lacking()) {
          Detour own = new Detour(surplus, lacking);
          Detour opposite = new Detour(lacking, surplus);
          for (Held other : waiting.getOrDefault(opposite, List.of())) {
            while (each.takes(own) && other.takes(opposite)) {
              findings.add(swap(mend(other, opposite), mend(each, own)));
            }
          }
          waiting.computeIfAbsent(own, unused -> new ArrayList<>()).add(each);
        }
      }
    }
    return findings;
  }

  /** Picks the cable to move: the one in the port that most peers use for the switch it lacks. */
  private PortId mend(Held lower, Detour detour) {
    PortId port =
        uplinks(lower.guid())
            .filter(each -> above(each).equals(detour.surplus()) && !swapped.contains(each))
            .max(
                Comparator.comparingLong(
                    each ->
                        likePorts(each).stream()
                            .map(this::above)
                            .filter(detour.lacking()::equals)
                            .count()))
            .orElseThrow();
    swapped.add(port);
    lower.cables().add(detour.surplus(), -1);
    lower.cables().add(detour.lacking(), 1);
    return port;
  }

  private AuditFinding swap(PortId one, PortId other) {
    String text =
        "swap the cables in %s and %s, or their other ends in %s and %s: each switch has the uplink that the other lacks"
            .formatted(
                names.show(one),
                names.show(other),
                names.show(shape.far(one)),
                names.show(shape.far(other)));
    return new AuditFinding(
        AuditFinding.Kind.UPLINKS,
        text,
        Stream.of(one, other).map(port -> List.of(PortId.ofNode(port.node()), port)).toList(),
        List.of(shape.far(one).node(), shape.far(other).node()));
  }

  private Optional<AuditFinding> shortfall(Held lower) {
    List<Guid> lacking = Text.sorted(lower.lacking().stream(), names::name);
    int total = lower.cables().total();
    int fewer = lower.usual().total() - total;
    // A cable that went to the wrong tier has its own finding.
    if (Math.max(fewer, lacking.stream().mapToInt(lower::lacks).sum())
        <= strayEnds.count(lower.guid())) {
      return Optional.empty();
    }
    List<PortId> down = fewer > 0 ? freeUplinkPorts(lower.guid()) : List.of();
    String text =
        names.show(lower.guid())
            + " has "
            + Text.count(total, "uplink")
            + (fewer == 0 ? ", like its peers" : ", where its peers have " + lower.usual().total())
            + (lacking.isEmpty() ? "" : "; " + Text.some(lacking, upper -> pair(lower, upper)))
            + (lower.surplus().isEmpty()
                ? ""
                : "; but " + Text.some(lower.surplus(), upper -> pair(lower, upper)))
            + (down.isEmpty()
                ? ""
                : (down.size() == 1 ? ". Port " : ". Ports ")
                    + Text.and(
                        down.stream().map(port -> "" + port.number()).toList(), MOST_PORTS_NAMED)
                    + (down.size() == 1 ? " is down" : " are down"));
    List<PortId> subject =
        Stream.concat(Stream.of(PortId.ofNode(lower.guid())), down.stream()).toList();
    List<Guid> others =
        lacking.stream()
            .flatMap(
                upper ->
                    isOtherChassis(lower.guid(), upper)
                        ? missedChips(lower, upper).stream()
                        : Stream.of(upper))
            .toList();
    return Optional.of(new AuditFinding(AuditFinding.Kind.UPLINKS, text, List.of(subject), others));
  }

  private String pair(Held lower, Guid upper) {
    int count = lower.cables().count(upper);
    String cables =
        count == 0
            ? "none"
            : count
                + (lower.usual().above().contains(upper)
                    ? " instead of " + lower.usual().perPair()
                    : "");
    if (!isOtherChassis(lower.guid(), upper)) {
      return cables + " to " + names.show(upper);
    }
    List<Guid> chips = missedChips(lower, upper);
    return cables
        + " to "
        + requireNonNullElse(names.chassis(upper), "the chassis " + shape.chassis(upper))
        + (chips.isEmpty() ? "" : " (look at " + Text.some(chips, names::show) + ")");
  }

  /**
   * The chips of a chassis to which the other switches of the pod have more cables than this one
   * has. They are named only if that explains exactly the missing cables, since a switch may be
   * cabled to any blade.
   */
  private List<Guid> missedChips(Held lower, Guid chassis) {
    Tally<Guid> own = chips(lower.guid(), chassis);
    List<Tally<Guid>> peers =
        requireNonNull(rows.get(rowOf(lower.guid()))).stream()
            .filter(peer -> !peer.equals(lower.guid()) && isOtherChassis(peer, chassis))
            .map(peer -> chips(peer, chassis))
            .filter(chips -> chips.total() > 0)
            .toList();
    Tally<Guid> missed = new Tally<>();
    for (Guid chip : peers.stream().flatMap(peer -> peer.values().stream()).distinct().toList()) {
      int usual = Tally.of(peers.stream().map(peer -> peer.count(chip))).prevailing().orElse(0);
      if (usual > own.count(chip)) {
        missed.add(chip, usual - own.count(chip));
      }
    }
    return missed.total() == lower.lacks(chassis)
        ? Text.sorted(missed.values().stream(), names::name)
        : List.of();
  }

  private Tally<Guid> chips(Guid lower, Guid chassis) {
    return Tally.of(
        uplinks(lower)
            .filter(port -> above(port).equals(chassis))
            .map(port -> shape.far(port).node()));
  }

  /** The free ports in which at least half of the switches of its pod and tier have an uplink. */
  private List<PortId> freeUplinkPorts(Guid guid) {
    int peers = requireNonNull(rows.get(rowOf(guid))).size() - 1;
    return shape.node(guid).ports().stream()
        .filter(port -> port.peer() == null && !port.link().up())
        .map(Port::id)
        .filter(port -> 2 * likePorts(port).size() >= Math.max(1, peers))
        .toList();
  }

  /** The uplinks with this port's number among the switches of its pod and tier. */
  private List<PortId> likePorts(PortId port) {
    return uplinkPorts
        .computeIfAbsent(
            rowOf(port.node()),
            row ->
                requireNonNull(rows.get(row)).stream()
                    .flatMap(this::uplinks)
                    .collect(Collectors.groupingBy(PortId::number)))
        .getOrDefault(port.number(), List.of());
  }

  private Stream<PortId> uplinks(Guid guid) {
    return shape.uplinks(guid).stream().map(Port::id);
  }

  private boolean isOtherChassis(Guid lower, Guid upper) {
    Guid chassis = shape.chassis(upper);
    return chassis != null && !chassis.equals(shape.chassis(lower));
  }

  private Row rowOf(Guid guid) {
    return new Row(shape.tier(guid), shape.position(guid).group());
  }
}
