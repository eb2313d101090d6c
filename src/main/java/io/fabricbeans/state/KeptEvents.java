package io.fabricbeans.state;

import io.fabricbeans.model.FabricEvent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;

/**
 * A bounded run of events. When one must go it is the oldest routine one, unless few of those are
 * left. For one thread at a time.
 */
public final class KeptEvents {
  /** How many events of a fabric are kept. */
  public static final int MOST = 10_000;

  static final int FEWEST_ROUTINE = 2_000;

  private final Deque<FabricEvent> routine = new ArrayDeque<>();
  private final Deque<FabricEvent> notable = new ArrayDeque<>();

  /** Takes an event that is later than all before it. */
  public void add(FabricEvent event) {
    (event.routine() ? routine : notable).addLast(event);
    if (routine.size() + notable.size() > MOST) {
      (routine.size() > FEWEST_ROUTINE ? routine : notable).removeFirst();
    }
  }

  /** The last {@code count}, oldest first. */
  public List<FabricEvent> latest(int count) {
    return latest(count, Long.MIN_VALUE);
  }

  /** The same, of those after a sequence number. */
  List<FabricEvent> latest(int count, long after) {
    List<FabricEvent> latest = new ArrayList<>();
    for (Iterator<FabricEvent> each :
        List.of(routine.descendingIterator(), notable.descendingIterator())) {
      for (int taken = 0; taken < count && each.hasNext(); taken++) {
        FabricEvent event = each.next();
        if (event.sequence() <= after) {
          break;
        }
        latest.add(event);
      }
    }
    latest.sort(Comparator.comparingLong(FabricEvent::sequence));
    return List.copyOf(latest.subList(Math.max(0, latest.size() - count), latest.size()));
  }
}
