package io.fabricbeans.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One fabric, seen through one {@link Attachment}. A source remembers what it last found. One
 * thread at a time calls it, unless a method says otherwise, and the first sweep is a discovery.
 *
 * <p>Every sweep settles before it returns: when a link has failed, the source looks for another
 * route to what was behind it. Trouble within the fabric gives a partial survey. Losing our own way
 * in gives a {@link FabricException} instead, never a survey in which everything is gone, and the
 * source is then closed.
 */
public interface FabricSource extends AutoCloseable {
  /** In a forwarding table: nowhere. */
  int NO_PORT = 255;

  /** Refreshes that need not wait for the end of a discovery or poll. */
  interface Refreshes {
    /** Whether any is waiting. It is asked very often. */
    boolean waiting();

    /** The nodes to reread. A refresh that is under way may take them too, as part of its own. */
    Set<Guid> take();

    /** Takes the result, which is settled like any other, on the thread of the sweep. */
    void done(Survey survey) throws FabricException;
  }

  /** Walks the whole topology and reads all counters, telling how many nodes it has met so far. */
  Survey discover(IntConsumer progress) throws FabricException;

  /**
   * Reads the counters at both ends of every link, and the managers. Then refreshes {@code watched}
   * and whatever the poll put in doubt: nodes that were silent, or whose count of link failures has
   * changed or is stuck at its maximum.
   *
   * @param vacant ports that face missing nodes, in which a link may have come up. There may be
   *     thousands, so one should cost no more than reading its counters would.
   */
  Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException;

  /** Rereads these nodes and whatever is newly behind them. It need not read any counters. */
  Survey refresh(Set<Guid> nodes) throws FabricException;

  /**
   * Clears the given counters of each port, as far as it has them, after confirming who answers.
   */
  Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters) throws FabricException;

  /** Switches a port of a switch off or on, after confirming who answers. */
  void setEnabled(PortId switchPort, boolean enabled) throws RefusedException, FabricException;

  /**
   * Starts to deliver traps, on a thread of the source's own, until it is closed. Called at most
   * once, after the first discovery. The source renews and retries by itself; {@code sink} does not
   * block.
   */
  NoticeSource subscribe(Consumer<Notice> sink);

  /**
   * Reads the physical layer of these ports, and of the nodes among them ({@link PortId#ofNode}).
   * It changes nothing, and what goes unanswered is merely left out. Any thread may call it after
   * the first discovery, during a sweep too, to which it gives way.
   *
   * @param insist whether to ask even for what a node has lately refused or ignored
   * @param allowed a node is asked for its firmware only if its {@linkplain ModelAndFirmware#anyOf
   *     model} is allowed, and for more only if its firmware is too. A source that asks a manager,
   *     and not the nodes, reads all.
   */
  Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException;

  /**
   * Reads where a switch sends what is addressed to a LID. It changes nothing. Any thread may call
   * it after the first discovery.
   *
   * @return the port, where 0 is the switch itself; {@link #NO_PORT}; or null if no answer came
   * @throws RefusedException if this source cannot read forwarding tables at all
   */
  default @Nullable Integer forwarding(Guid switchGuid, Lid destination)
      throws RefusedException, FabricException {
    throw new RefusedException(
        "routes are traced on InfiniBand only; on Omni-Path, use opareport -o route");
  }

  /**
   * Reads routing tables. It changes nothing. Any thread may call it after the first discovery,
   * during a sweep too, to which it gives way.
   *
   * @param known the earlier readings, into which single entries are read
   * @param inHaste whether somebody waits, so that the whole window may be filled
   * @throws RefusedException if this source cannot read them at all
   */
  default TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
      throws RefusedException, FabricException {
    throw new RefusedException(
        "forwarding tables are read on InfiniBand only; on Omni-Path, use opareport -o"
            + " validateroutes");
  }

  /** The manager's own cost matrix as last read, or null if it keeps none. Any thread may ask. */
  default @Nullable SwitchCosts switchCosts() {
    return null;
  }

  /**
   * Says that somebody waits for a whole pass over the physical layer. It may then fill the
   * windows, and need not ask a port what kinds of error it has had if it has counted none.
   */
  default void inspectInHaste() {}

  /** Lets discoveries and polls pause for refreshes, if the source can. */
  default void giveWayTo(Refreshes refreshes) {}

  /** False if the topology is a manager's copy. Any thread may ask. */
  default boolean asksTheNodes() {
    return false;
  }

  /** What the source cannot see or do on this fabric, one line each. Any thread may ask. */
  default List<String> limits() {
    return List.of();
  }

  /**
   * How each model and firmware has met our requests. Any thread may ask, and waits for a sweep.
   */
  default List<RequestRecord> requests() {
    return List.of();
  }

  /** What the source has sent and dropped since it was opened. Any thread may ask. */
  MadStatistics statistics();

  @Override
  void close();
}
