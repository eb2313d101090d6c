package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The cables that change so often that reading tables after each change would never end. */
final class FlappingCables {
  /** Down and up twice. */
  private static final int CHANGES_HEEDED = 4;

  private static final Duration CALM = Duration.ofMinutes(10);

  /**
   * The changes of one cable, with no calm between them.
   *
   * @param ends as they were when the cable last carried data
   */
  private record Run(int changes, Instant last, List<Port> ends) {
    boolean flaps() {
      return changes > CHANGES_HEEDED;
    }
  }

  private final Map<Link, Run> runs = new HashMap<>();

  /** Counts a change, and says whether it should still cause the tables to be read again. */
  boolean heeds(Link link, TopologyChange change, Instant now) {
    Topology working = Rerouting.carries(change.after(), link) ? change.after() : change.before();
    Run before = runs.get(link);
    Run run =
        new Run(
            before == null ? 1 : before.changes + 1,
            now,
            link.ends().flatMap(end -> Stream.ofNullable(working.port(end))).toList());
    runs.put(link, run);
    return !run.flaps();
  }

  /** Forgets the cables that have calmed down, and returns those of them that flapped. */
  List<Link> calmed(Instant now) {
    List<Link> flapped = new ArrayList<>();
    for (Map.Entry<Link, Run> each : List.copyOf(runs.entrySet())) {
      if (!now.isBefore(each.getValue().last.plus(CALM))) {
        if (each.getValue().flaps()) {
          flapped.add(each.getKey());
        }
        runs.remove(each.getKey());
      }
    }
    return flapped;
  }

  boolean flaps(Link link) {
    Run run = runs.get(link);
    return run != null && run.flaps();
  }

  /** The ends of each flapping cable, as they are while it works. */
  Stream<List<Port>> whileUp() {
    return runs.values().stream()
        .filter(Run::flaps)
        .map(Run::ends)
        .filter(ends -> ends.size() == 2);
  }
}
