package io.fabricbeans.monitor;

import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.StateStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Numbers a fabric's events, logs them, keeps the latest and passes them on. */
public final class EventLog {
  /** How many events {@link #recent} can return. */
  public static final int KEPT = 10_000;

  /** Routine events go first, until only so many of them are left. */
  private static final int FEWEST_ROUTINE = 2_000;

  private static final Logger LOG = System.getLogger(EventLog.class.getName());

  private final String fabric;
  private final StateStore store;
  private final SteadyClock clock;
  private final Consumer<FabricEvent> listener;
  private final Deque<FabricEvent> routine = new ArrayDeque<>();
  private final Deque<FabricEvent> notable = new ArrayDeque<>();
  private long sequence;

  EventLog(String fabric, StateStore store, SteadyClock clock, Consumer<FabricEvent> listener) {
    this.fabric = fabric;
    this.store = store;
    this.clock = clock;
    this.listener = listener;
    for (FabricEvent event : store.events(fabric, KEPT)) {
      keep(event);
      sequence = event.sequence();
    }
  }

  /** The last {@code count} events, oldest first. */
  public synchronized List<FabricEvent> recent(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("the count of events cannot be negative");
    }
    List<FabricEvent> latest = new ArrayList<>();
    for (Iterator<FabricEvent> each :
        List.of(routine.descendingIterator(), notable.descendingIterator())) {
      for (int taken = 0; taken < count && each.hasNext(); taken++) {
        latest.add(each.next());
      }
    }
    latest.sort(Comparator.comparingLong(FabricEvent::sequence));
    return List.copyOf(latest.subList(Math.max(0, latest.size() - count), latest.size()));
  }

  /** Something that happened to a port, to a node (port 0), or to the fabric (null). */
  void emit(String type, String message, @Nullable PortId where) {
    emit(type, message, where, false);
  }

  /** The same, for the everyday coming and going of hosts, which never pushes other events out. */
  void routine(String type, String message, @Nullable PortId where) {
    emit(type, message, where, true);
  }

  void emit(String type, String message, @Nullable PortId where, boolean everyday) {
    record(type, message, where, null, everyday);
  }

  /** Something that an operator or a policy did. */
  void audit(String type, String message, @Nullable PortId where, String who) {
    record(type, message + ", by " + who, where, Text.oneLine(who), false);
  }

  private synchronized void record(
      String type, String message, @Nullable PortId where, @Nullable String who, boolean everyday) {
    Guid node = where == null ? null : where.node();
    Integer port = where == null || where.isNode() ? null : where.number();
    FabricEvent event =
        new FabricEvent(
            ++sequence, clock.wall(), type, Text.oneLine(message), node, port, who, everyday);
    keep(event);
    LOG.log(
        Level.INFO,
        () -> fabric + " " + type.substring(type.indexOf('.') + 1) + ": " + event.message());
    store.append(fabric, event);
    listener.accept(event);
  }

  private void keep(FabricEvent event) {
    (event.routine() ? routine : notable).addLast(event);
    if (routine.size() + notable.size() > KEPT) {
      (routine.size() > FEWEST_ROUTINE ? routine : notable).removeFirst();
    }
  }
}
