package io.fabricbeans.model.planes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Plane.Condition;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the one cable and the one status of each port from those of its planes. */
final class PlaneLinks {
  private final Chips chips;
  private final PlaneFold fold;
  private final Set<PortId> behindDuplicates;
  private final Set<Guid> besideKeyless;
  private final List<Boolean> reached;

  /** Where most planes of each port lead. Among equals, the lowest plane decides. */
  private final Map<PortId, Optional<PortId>> choices = new HashMap<>();

  private final Map<LinkStatus, LinkStatus> shared = new HashMap<>();

  PlaneLinks(PlaneFold fold) {
    this.fold = fold;
    this.chips = fold.chips();
    behindDuplicates =
        fold.raw().duplicates().stream()
            .map(Topology.DuplicateGuid::behind)
            .collect(Collectors.toSet());
    besideKeyless =
        fold.raw().keyless().stream()
            .map(port -> chips.whole(port.node()))
            .collect(Collectors.toSet());
    reached = IntStream.rangeClosed(0, Plane.COUNT).mapToObj(chips::reached).toList();
  }

  /** The plane that speaks for a port: the first that is Active, or else up. */
  static Port lead(List<Port> planes) {
    return Collections.min(
        planes,
        Comparator.comparingInt(port -> port.link().active() ? 0 : port.link().up() ? 1 : 2));
  }

  /** Two ports have a cable if each is the other's choice. */
  @Nullable PortId peerOf(PortId whole) {
    return choice(whole).filter(far -> choice(far).equals(Optional.of(whole))).orElse(null);
  }

  boolean leadsTo(PortId whole, Guid node) {
    PortId peer = peerOf(whole);
    return peer != null && peer.node().equals(node);
  }

  private Optional<PortId> choice(PortId whole) {
    return choices.computeIfAbsent(
        whole,
        unused -> {
          List<PortId> ends =
              fold.parts(whole).stream()
                  .flatMap(port -> Stream.ofNullable(port.peer()))
                  .map(chips::whole)
                  .toList();
          return ends.stream()
              .max(Comparator.comparingInt(end -> Collections.frequency(ends, end)));
        });
  }

  LinkStatus statusOf(PortId whole) {
    List<Port> own = fold.parts(whole);
    Port lead = lead(own);
    LinkStatus link = lead.link();
    PortId peer = peerOf(whole);
    if (!link.up() || chips.plane(lead.id()) == 0 || choice(whole).isEmpty()) {
      return link;
    }
    List<Plane> planes =
        IntStream.rangeClosed(1, Plane.COUNT)
            .mapToObj(number -> plane(number, whole, peer))
            .toList();
    Width full = requireNonNullElse(Plane.fullRate(planes), requireNonNull(link.rate())).width();
    LinkStatus all =
        new LinkStatus(
            link.state(),
            link.physicalState(),
            rateOf(planes, link),
            new LinkModes(Set.of(full), speeds(own, LinkStatus::enabled)),
            new LinkModes(Set.of(full), speeds(own, LinkStatus::supported)),
            null,
            link.settings(),
            planes);
    return shared.computeIfAbsent(all, first -> first);
  }

  /** Traffic is spread evenly over the planes, so the slowest sets the pace of all. */
  private static LinkRate rateOf(List<Plane> planes, LinkStatus lead) {
    List<Plane> carrying = planes.stream().filter(plane -> !plane.isDead()).toList();
    if (carrying.stream().allMatch(plane -> plane.rate() == null)) {
      // The manager has yet to activate any.
      carrying = planes.stream().filter(plane -> plane.rate() != null || !plane.isDead()).toList();
    }
    LinkRate slowest =
        carrying.stream()
            .flatMap(plane -> Stream.ofNullable(plane.rate()))
            .min(Comparator.comparingDouble(LinkRate::dataGbps))
            .orElse(requireNonNull(lead.rate()));
    return Plane.together(slowest, Math.max(1, carrying.size()));
  }

  private static Set<Speed> speeds(List<Port> planes, Function<LinkStatus, LinkModes> modes) {
    return planes.stream()
        .flatMap(port -> modes.apply(port.link()).speeds().stream())
        .collect(Collectors.toSet());
  }

  private Plane plane(int number, PortId near, @Nullable PortId far) {
    List<Port> ends =
        Stream.concat(Stream.of(near), Stream.ofNullable(far))
            .flatMap(end -> fold.parts(end).stream())
            .filter(port -> chips.plane(port.id()) == number)
            .toList();
    Condition condition = condition(number, near, far, ends);
    boolean up =
        condition == Condition.ACTIVE
            || condition == Condition.INACTIVE
            || condition == Condition.ASTRAY;
    return new Plane(number, condition, up ? lead(ends).link().rate() : null);
  }

  private Condition condition(int number, PortId near, @Nullable PortId far, List<Port> ends) {
    // What was not asked for want of a key is neither dead nor missing.
    Set<PortId> keyless = fold.raw().keyless();
    if (ends.stream().anyMatch(end -> keyless.contains(end.id()))
        || Stream.of(near, far == null ? near : far).anyMatch(end -> lacksKeyOfChip(end, number))) {
      return Condition.UNREAD;
    }
    // A plane of our own port that has not told its state is unread too.
    PortId origin = fold.raw().origin();
    if (origin != null
        && ends.stream()
            .anyMatch(
                end ->
                    end.id().node().equals(origin.node())
                        && end.link().physicalState().code() == 0)) {
      return Condition.UNREAD;
    }
    return conditionAsRead(number, near, far, ends);
  }

  private Condition conditionAsRead(
      int number, PortId near, @Nullable PortId far, List<Port> ends) {
    if (reached.get(number) && lacksChip(near, number)) {
      return Condition.NO_CHIP;
    }
    if (reached.get(number) && far != null && lacksChip(far, number)) {
      return Condition.NO_FAR_CHIP;
    }
    if (ends.isEmpty()) {
      return reached.get(number) ? Condition.DOWN : Condition.UNREAD;
    }
    if (ends.stream().anyMatch(end -> isAstray(end, near, far))) {
      return Condition.ASTRAY;
    }
    if (!ends.stream().allMatch(end -> end.link().up())) {
      return Condition.DOWN;
    }
    // An adapter that answers alike on every plane is taken for its own duplicate.
    if (ends.stream().anyMatch(end -> end.peer() == null && !behindDuplicates.contains(end.id()))) {
      return Condition.SILENT;
    }
    return ends.stream().allMatch(end -> end.link().active())
        ? Condition.ACTIVE
        : Condition.INACTIVE;
  }

  /**
   * Whether the plane's chip was not found, while another chip of the switch has a port behind
   * which we have no key.
   */
  private boolean lacksKeyOfChip(PortId end, int plane) {
    return lacksChip(end, plane) && besideKeyless.contains(end.node());
  }

  private boolean lacksChip(PortId end, int plane) {
    SortedMap<Integer, Node> own = chips.of(end.node());
    return !own.isEmpty() && !own.containsKey(plane);
  }

  private boolean isAstray(Port end, PortId near, @Nullable PortId far) {
    PortId peer = end.peer();
    PortId expected = chips.whole(end.id()).equals(near) ? far : near;
    return peer != null
        && (!chips.whole(peer).equals(expected) || chips.plane(peer) != chips.plane(end.id()));
  }
}
