package io.fabricbeans.monitor.live;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.KeptEvents;
import io.fabricbeans.state.StateStore;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers a fabric's events, logs them, keeps the latest and passes them on. */
public final class EventLog {
  /** How many events {@link #recent} can return. */
  public static final int KEPT = KeptEvents.MOST;

  /** How many audit records are read from the store at a time. */
  private static final int AUDITED_AT_ONCE = 5_000;

  /** An event that concerns more ports and nodes counts as one about the whole fabric. */
  private static final int MOST_PLACES = 5_000;

  private static final Logger LOG = System.getLogger(EventLog.class.getName());

  private final String fabric;
  private final StateStore store;
  private final SteadyClock clock;
  private final Consumer<FabricEvent> listener;
  private final KeptEvents kept = new KeptEvents();
  private long sequence;

  public EventLog(
      String fabric, StateStore store, SteadyClock clock, Consumer<FabricEvent> listener) {
    this.fabric = fabric;
    this.store = store;
    this.clock = clock;
    this.listener = listener;
    resume(store.events(fabric));
  }

  /** Goes on from earlier events, oldest first. */
  synchronized void resume(List<FabricEvent> earlier) {
    for (FabricEvent event : earlier) {
      kept.add(event);
      sequence = event.sequence();
    }
  }

  /** The last {@code count} events, oldest first. */
  public synchronized List<FabricEvent> recent(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("the count of events cannot be negative");
    }
    return kept.latest(count);
  }

  /**
   * All that are kept after a sequence number, oldest first: the recent ones, and the audit records
   * that only the store still has. Those are read as the stream goes, and not before {@code from}.
   */
  public Stream<FabricEvent> kept(long after, Instant from) {
    return Stream.iterate(
            page(after, from), page -> !page.isEmpty(), page -> page(page.lastKey(), from))
        .flatMap(page -> page.values().stream());
  }

  private NavigableMap<Long, FabricEvent> page(long after, Instant from) {
    // Taken first, so that the store has whatever has been pushed out of them.
    List<FabricEvent> recent = recent(KEPT);
    List<FabricEvent> audited = store.audited(fabric, after, from, AUDITED_AT_ONCE);
    List<FabricEvent> reach = audited.size() == AUDITED_AT_ONCE ? audited : recent;
    long last = reach.isEmpty() ? after : reach.get(reach.size() - 1).sequence();
    NavigableMap<Long, FabricEvent> page = new TreeMap<>();
    Stream.concat(audited.stream(), recent.stream())
        .filter(event -> event.sequence() > after && event.sequence() <= last)
        .forEach(event -> page.put(event.sequence(), event));
    return page;
  }

  /**
   * Records that the fabric is about to be written to, and waits until the disk has that. So a kill
   * cannot leave a write of which nothing tells. Storage that has failed holds up no write.
   */
  public void intend(String what, @Nullable PortId where, String who) {
    intend(what, where, Set.of(), who);
  }

  /** The same, if it concerns other ports too. */
  public void intend(String what, @Nullable PortId where, Set<PortId> about, String who) {
    audit(EventTypes.WRITE_INTENDED, "About to " + what, where, about, who);
    if (store.health().working()) {
      store.commit();
    }
  }

  /** Something that happened to a port, to a node (port 0), or to the fabric (null). */
  public void emit(String type, String message, @Nullable PortId where) {
    emit(type, message, where, false);
  }

  /** The same, for the everyday coming and going of hosts, which never pushes other events out. */
  public void routine(String type, String message, @Nullable PortId where) {
    emit(type, message, where, true);
  }

  public void emit(String type, String message, @Nullable PortId where, boolean everyday) {
    emit(type, message, where, Set.of(), everyday);
  }

  /** Something that also concerns other ports and nodes, by which it can then be found. */
  public void emit(
      String type, String message, @Nullable PortId where, Set<PortId> about, boolean everyday) {
    record(type, message, where, about, null, everyday);
  }

  /** Something that an operator or a policy did. */
  public void audit(String type, String message, @Nullable PortId where, String who) {
    audit(type, message, where, Set.of(), who);
  }

  /** The same, if it concerns other ports and nodes too. */
  public void audit(
      String type, String message, @Nullable PortId where, Set<PortId> about, String who) {
    record(type, message + ", by " + who, where, about, Text.oneLine(who), false);
  }

  private synchronized void record(
      String type,
      String message,
      @Nullable PortId where,
      Set<PortId> about,
      @Nullable String who,
      boolean everyday) {
    Guid node = where == null ? null : where.node();
    Integer port = where == null || where.isNode() ? null : where.number();
    FabricEvent event =
        new FabricEvent(
            ++sequence,
            clock.wall(),
            type,
            Text.oneLine(message),
            node,
            port,
            who,
            everyday,
            about.size() > MOST_PLACES ? FabricEvent.EVERYWHERE : Set.copyOf(about));
    kept.add(event);
    LOG.log(
        Level.INFO,
        () -> fabric + " " + type.substring(type.indexOf('.') + 1) + ": " + event.message());
    store.append(fabric, event);
    listener.accept(event);
  }
}
