package io.fabricbeans.snapshot.links;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.links.Drop.Evidence;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A link history while one sweep is worked into it. What the sweep leaves alone is not copied. */
final class LinkHistoryUpdate {
  private final LinkHistory before;
  private final Instant now;
  private final Map<PortId, PortHistory> ports = new HashMap<>();
  private final Map<Link, List<Drop>> drops = new HashMap<>();

  LinkHistoryUpdate(LinkHistory before, Instant now) {
    this.before = before;
    this.now = now;
  }

  /** The new history, without the links that have been calm for an hour. */
  LinkHistory result() {
    Predicate<List<Drop>> forgotten = all -> !all.get(all.size() - 1).within(Drops.MEMORY, now);
    Map<Link, List<Drop>> next = before.drops();
    if (!drops.isEmpty() || next.values().stream().anyMatch(forgotten)) {
      // A hash map keeps its size when it is emptied, so this one is filled anew.
      Map<Link, List<Drop>> kept = new HashMap<>(drops);
      next.forEach(
          (link, all) -> {
            if (!forgotten.test(all)) {
              kept.putIfAbsent(link, all);
            }
          });
      next = Collections.unmodifiableMap(kept);
    }
    return new LinkHistory(before.ports().with(ports).aged(now), next);
  }

  @Nullable PortHistory of(PortId id) {
    PortHistory changed = ports.get(id);
    return changed != null ? changed : before.of(id);
  }

  List<Drop> dropsOf(Link link) {
    return drops.getOrDefault(link, before.drops().getOrDefault(link, List.of()));
  }

  /** The links whose drops this sweep has added to or learnt more of. */
  Set<Link> touched() {
    return Set.copyOf(drops.keySet());
  }

  boolean changedWithin(Duration span, Link link) {
    return link.ends()
        .map(this::of)
        .anyMatch(end -> end != null && end.changedAt().plus(span).isAfter(now));
  }

  /** The links that dropped before this sweep, and then those that it has touched. */
  List<Link> dropped() {
    return Stream.concat(before.drops().keySet().stream(), drops.keySet().stream()).toList();
  }

  /** Notes a link or node as it is now, if the history has it otherwise. */
  void seen(PortId id, boolean linked) {
    PortHistory known = of(id);
    if (known == null ? !linked : known.linked() != linked) {
      change(id, linked);
    }
  }

  void change(PortId id, boolean linked) {
    ports.put(id, port(id).changed(linked, now));
  }

  void recabled(PortId id) {
    ports.put(id, port(id).givenAnotherNode());
  }

  /** Records so many drops, which have not ended. */
  void drop(Link link, long times, Set<Evidence> evidence) {
    if (times == 0) {
      return;
    }
    Drops earlier = new Drops(dropsOf(link), now);
    Drop drop = new Drop(now, null, evidence);
    List<Drop> all = new ArrayList<>(earlier.all());
    all.addAll(
        Collections.nCopies(
            (int) Math.min(times, Drops.MOST_KEPT),
            earlier.flapping() ? drop.with(Evidence.WHILE_FLAPPING) : drop));
    drops.put(
        link, List.copyOf(all.subList(Math.max(0, all.size() - Drops.MOST_KEPT), all.size())));
    link.ends()
        .filter(end -> !end.isNode())
        .forEach(end -> ports.put(end, port(end).dropped(times)));
  }

  /** Ends the drops that have not ended. */
  void end(Link link) {
    alter(link, drop -> drop.endedAt() == null ? drop.ended(now) : drop);
  }

  /** Adds evidence to such drops of a link. */
  void note(Link link, Predicate<Drop> which, Evidence evidence) {
    alter(link, drop -> !drop.shows(evidence) && which.test(drop) ? drop.with(evidence) : drop);
  }

  private void alter(Link link, UnaryOperator<Drop> alteration) {
    List<Drop> known = dropsOf(link);
    List<Drop> altered = known.stream().map(alteration).toList();
    if (!altered.equals(known)) {
      drops.put(link, altered);
    }
  }

  private PortHistory port(PortId id) {
    return Objects.requireNonNullElseGet(of(id), () -> new PortHistory(true, now, 0, 0, false));
  }
}
