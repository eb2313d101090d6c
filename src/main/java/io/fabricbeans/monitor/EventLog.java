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
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Numbers a fabric's events, logs them, keeps the latest and passes them on. */
public final class EventLog {
  /** How many events {@link #recent} can return. */
  public static final int KEPT = 10_000;

  private static final Logger LOG = System.getLogger(EventLog.class.getName());

  private final String fabric;
  private final StateStore store;
  private final SteadyClock clock;
  private final Consumer<FabricEvent> listener;
  private final Deque<FabricEvent> latest;
  private long sequence;

  EventLog(String fabric, StateStore store, SteadyClock clock, Consumer<FabricEvent> listener) {
    this.fabric = fabric;
    this.store = store;
    this.clock = clock;
    this.listener = listener;
    this.latest = new ArrayDeque<>(store.events(fabric, KEPT));
    this.sequence = latest.isEmpty() ? 0 : latest.getLast().sequence();
  }

  /** The last {@code count} events, oldest first. */
  public synchronized List<FabricEvent> recent(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("the count of events cannot be negative");
    }
    return latest.stream().skip(Math.max(0, latest.size() - count)).toList();
  }

  /** Something that happened to a port, to a node (port 0), or to the fabric (null). */
  void emit(String type, String message, @Nullable PortId where) {
    record(type, message, where, null);
  }

  /** Something that an operator or a policy did. */
  void audit(String type, String message, @Nullable PortId where, String who) {
    record(type, message + ", by " + who, where, Text.oneLine(who));
  }

  private synchronized void record(
      String type, String message, @Nullable PortId where, @Nullable String who) {
    Guid node = where == null ? null : where.node();
    Integer port = where == null || where.isNode() ? null : where.number();
    FabricEvent event =
        new FabricEvent(++sequence, clock.wall(), type, Text.oneLine(message), node, port, who);
    latest.addLast(event);
    if (latest.size() > KEPT) {
      latest.removeFirst();
    }
    LOG.log(
        Level.INFO,
        () -> fabric + " " + type.substring(type.indexOf('.') + 1) + ": " + event.message());
    store.append(fabric, event);
    listener.accept(event);
  }
}
