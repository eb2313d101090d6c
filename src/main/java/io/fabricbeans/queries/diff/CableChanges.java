package io.fabricbeans.queries.diff;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Outline;
import io.fabricbeans.snapshot.Outline.End;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The cables that came, went, moved or changed. Those that came or went with a node are not told
 * again.
 */
final class CableChanges {
  private static final String CABLE = "cable";

  private final Outline old;
  private final Outline now;
  private final Successors successors;
  private final List<Change> changes = new ArrayList<>();

  /** The links that only the later moment has, and that no change explains yet. */
  private final Set<Link> unexplained = new TreeSet<>();

  private CableChanges(Outline old, Outline now, Successors successors) {
    this.old = old;
    this.now = now;
    this.successors = successors;
  }

  static List<Change> between(Outline old, Outline now, Successors successors) {
    return new CableChanges(old, now, successors).find();
  }

  private List<Change> find() {
    now.links().forEach(unexplained::add);
    List<Link> lost = new ArrayList<>();
    for (Link link : old.links().toList()) {
      if (unexplained.remove(
          new Link(successors.today(link.first()), successors.today(link.second())))) {
        compare(link);
      } else {
        lost.add(link);
      }
    }
    // Where two hosts swap their ports, each host's cable has moved, and not each port's.
    List<Link> left = withoutMoved(withoutMoved(lost, false), true);
    left.stream()
        .filter(link -> link.ends().allMatch(this::stayed))
        .forEach(link -> changes.add(Change.of(CABLE, "gone", old.show(link), null, null)));
    unexplained.stream()
        .filter(link -> link.ends().allMatch(this::wasThere))
        .forEach(link -> changes.add(Change.of(CABLE, "added", now.show(link), null, null)));
    return changes;
  }

  /**
   * Reports as moved each lost link of which one end now has a new link, and returns the other lost
   * links. {@code keptInSwitch} says whether that end is a switch's or an adapter's.
   */
  private List<Link> withoutMoved(List<Link> lost, boolean keptInSwitch) {
    List<Link> left = new ArrayList<>();
    for (Link link : lost) {
      Optional<Link> moved =
          link.ends()
              .filter(end -> old.isSwitch(end) == keptInSwitch)
              .flatMap(end -> Stream.ofNullable(now.linkAt(successors.today(end))))
              .filter(unexplained::contains)
              .filter(
                  next ->
                      !keptInSwitch
                          || (link.ends().allMatch(this::stayed)
                              && next.ends().allMatch(this::wasThere)))
              .findFirst();
      moved.ifPresentOrElse(
          next -> {
            unexplained.remove(next);
            changes.add(Change.of(CABLE, "moved", now.show(next), old.show(link), null));
            compareRates(link, next);
          },
          () -> left.add(link));
    }
    return left;
  }

  private void compare(Link link) {
    Link same = new Link(successors.today(link.first()), successors.today(link.second()));
    compareRates(link, same);
    Set<String> former = new LinkedHashSet<>();
    Set<String> present = new LinkedHashSet<>();
    for (PortId port : link.ends().toList()) {
      String before = end(old, port).serialNumber();
      String after = end(now, successors.today(port)).serialNumber();
      if (before != null && after != null && !before.equals(after)) {
        former.add(before);
        present.add(after);
      }
    }
    if (!former.isEmpty()) {
      changes.add(
          Change.of(
              CABLE,
              "changed",
              now.show(same),
              String.join(" ", former),
              String.join(" ", present)));
    }
  }

  private void compareRates(Link was, Link is) {
    String before = end(old, was.first()).rate();
    String after = end(now, is.first()).rate();
    if (before != null && after != null && !before.equals(after)) {
      changes.add(Change.of(CABLE, "rate", now.show(is), before, after));
    }
  }

  private static End end(Outline outline, PortId port) {
    return requireNonNull(outline.ends().get(port));
  }

  private boolean stayed(PortId oldPort) {
    return now.devices().containsKey(successors.today(oldPort).node());
  }

  private boolean wasThere(PortId port) {
    return old.devices().containsKey(port.node()) || successors.isSuccessor(port.node());
  }
}
