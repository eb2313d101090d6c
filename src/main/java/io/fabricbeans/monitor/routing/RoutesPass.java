package io.fabricbeans.monitor.routing;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.Pacer;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.routing.Reroutes;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Reads forwarding and P_Key tables into the snapshot, slowly and on a thread of its own, so that
 * no sweep waits for it. A pass that somebody waits for runs on the caller's thread.
 */
public final class RoutesPass implements Runnable {
  private static final Logger LOG = System.getLogger(RoutesPass.class.getName());

  /** About as many requests as go out for each tick. */
  private static final int PACED_BATCH = 4096;

  private static final int HURRIED_BATCH = 65_536;
  private static final int MOST_ATTEMPTS = 3;
  private static final Duration BRIEF_PAUSE = Duration.ofSeconds(1);

  private final RoutesSettings settings;
  private final SnapshotHolder holder;
  private final Connection connection;
  private final Sweeper sweeper;
  private final TrapIntake traps;
  private final RoutesSchedule schedule;
  private final Pacer pacer = new Pacer();
  private final ReentrantLock reading = new ReentrantLock(true);

  public RoutesPass(
      RoutesSettings settings,
      SnapshotHolder holder,
      Connection connection,
      Sweeper sweeper,
      TrapIntake traps) {
    this.traps = traps;
    this.settings = settings;
    this.holder = holder;
    this.connection = connection;
    this.sweeper = sweeper;
    this.schedule = new RoutesSchedule(settings.interval());
  }

  /** Says in the snapshot whether this source will give tables. */
  public void opened(FabricSource source) throws FabricException {
    RoutingState state;
    try {
      source.tables(TableQuery.NOTHING, Map.of(), false);
      state =
          settings.enabled()
              ? RoutingState.awaited(settings.interval())
              : RoutingState.notOffered(
                  "fabricbeans.routes.enabled is false, so tables are read only on request");
    } catch (RefusedException none) {
      state = RoutingState.notOffered(String.valueOf(none.getMessage()));
    }
    holder.expectRouting(state);
  }

  public void swept(RecordedSweep sweep) {
    Instant now = holder.now();
    if (schedule.swept(sweep, now) && holder.snapshot().routing().isCurrent()) {
      holder.update(snapshot -> snapshot.with(snapshot.routing().outdatedAt(now)));
    }
  }

  public void tick() {
    pacer.tick();
  }

  public void close() {
    pacer.close();
  }

  @Override
  public void run() {
    pacer.serve(holder.fabric() + ": reading the routes", this::readWhatIsDue);
  }

  private void readWhatIsDue() throws FabricException {
    FabricSource source = connection.source();
    if (source == null || holder.snapshot().routing().interval() == null) {
      return;
    }
    reading.lock();
    try {
      RoutesSchedule.Job job = pacer.closed() ? null : schedule.next(holder.now());
      if (job != null) {
        new Attempt(source, job, schedule.settling(), true).make();
      } else if (!pacer.closed() && holder.snapshot().routing().isCurrent()) {
        RoutesSchedule.Job glance = schedule.nextGlance(holder.now());
        if (glance != null) {
          new Attempt(source, glance, schedule.settling(), true).seekRepairs();
        }
      }
    } catch (RefusedException overtaken) {
      LOG.log(Level.DEBUG, () -> holder.fabric() + ": " + overtaken.getMessage());
    } finally {
      reading.unlock();
    }
  }

  /** As {@link #readNow(Duration)}, with as much patience as a paced pass has. */
  public RoutingTables readNow() {
    return readNow(schedule.settling());
  }

  /**
   * Makes a whole pass without a rest, even if passes are off, and returns once it is visible.
   *
   * @param settling how long the manager is given after a change, and half as long before a faulty
   *     block is read again
   * @throws IllegalStateException if the tables cannot be read
   */
  public RoutingTables readNow(Duration settling) {
    reading.lock();
    try {
      for (int attempt = 1; ; attempt++) {
        FabricSource source = connection.requireSource(holder.snapshot());
        source.tables(TableQuery.NOTHING, Map.of(), false);
        waitUntil(schedule.changedAt().plus(settling));
        try {
          return new Attempt(source, schedule.whole(holder.now()), settling, false).make();
        } catch (RefusedException overtaken) {
          if (attempt == MOST_ATTEMPTS) {
            throw overtaken;
          }
        }
      }
    } catch (RefusedException | FabricException e) {
      // No JMX client could load the cause.
      throw new IllegalStateException(e.getMessage());
    } finally {
      reading.unlock();
    }
  }

  private void waitUntil(Instant then) throws FabricException {
    while (holder.now().isBefore(then)) {
      pacer.awaitTick();
    }
  }

  private interface Steps {
    RouteAnalysis take(RoutesReading work) throws FabricException, RefusedException;
  }

  /** One reading under way. It ends early if the manager has had cause to reroute meanwhile. */
  private final class Attempt implements RoutesReading.Surroundings {
    private final FabricSource source;
    private final RoutesSchedule.Job job;
    private final Duration settling;
    private final boolean paced;
    private final @Nullable RouteAnalysis earlier = holder.snapshot().routing().analysis();
    private long requestsSinceRest;
    private Instant forwardingReadAt = holder.now();

    Attempt(FabricSource source, RoutesSchedule.Job job, Duration settling, boolean paced) {
      this.source = source;
      this.job = job;
      this.settling = settling;
      this.paced = paced;
    }

    RoutingTables make() throws FabricException, RefusedException {
      return make(work ->
              job.whole() || earlier == null ? work.whole() : work.partOf(job.ports(), earlier))
          .tables();
    }

    private RouteAnalysis make(Steps steps) throws FabricException, RefusedException {
      RoutingTables published = null;
      try {
        RoutingDraft draft =
            new RoutingDraft(
                this,
                paced ? PACED_BATCH : HURRIED_BATCH,
                earlier == null ? null : earlier.tables());
        RouteAnalysis analysis = steps.take(new RoutesReading(this, draft));
        pollIfMended(analysis);
        published = publish(analysis);
        return analysis;
      } finally {
        schedule.ended(job, published, holder.now());
      }
    }

    /** Whether something that was wrong is no longer so, or not in the same way. */
    private boolean mends(RouteAnalysis after, RouteAnalysis before) {
      Inventory inventory = holder.snapshot().inventory();
      return !after.faults().containsAll(before.faults())
          || !after.creditLoops().containsAll(before.creditLoops())
          || !FaultyParts.of(after, inventory)
              .ports()
              .containsAll(FaultyParts.of(before, inventory).ports());
    }

    /**
     * Polls at once after a repair, or the ports that the fault kept unread would raise an alert.
     */
    private void pollIfMended(RouteAnalysis now) throws FabricException {
      Snapshot snapshot = holder.snapshot();
      if (earlier != null && !snapshot.sweeps().unread().isEmpty() && mends(now, earlier)) {
        sweeper.poll();
      }
    }

    /** Judges anew only if a faulty part of the tables has changed. */
    void seekRepairs() throws FabricException, RefusedException {
      RouteAnalysis before = requireNonNull(earlier);
      FaultyParts faulty = FaultyParts.of(before, holder.snapshot().inventory());
      if (faulty.changedSince(before, this)) {
        RouteAnalysis after = make(work -> work.again(faulty));
        if (mends(after, before)) {
          schedule.oweWhole();
        }
      }
    }

    /** A sweep tells the schedule of a change before the snapshot, so none slips between. */
    private RoutingTables publish(RouteAnalysis analysis) throws RefusedException {
      Reroutes reroutes = reroutes(analysis.tables());
      Snapshot after =
          holder.update(
              snapshot ->
                  schedule.outdated(job)
                      ? snapshot
                      : snapshot
                          .with(snapshot.routing().with(analysis, reroutes))
                          .with(snapshot.inventory().knowing(analysis.tables().keys())));
      if (!analysis.equals(after.routing().analysis())) {
        throw changed();
      }
      return analysis.tables();
    }

    private Reroutes reroutes(RoutingTables tables) {
      Snapshot before = holder.snapshot();
      Reroutes seen = before.routing().reroutes();
      return earlier == null || seen == null
          ? Reroutes.noneSince(before.sweeps().watchedSince())
          : seen.and(earlier.tables(), tables, holder.now());
    }

    @Override
    public TableReadings read(TableQuery batch, Map<Guid, SwitchTables> known)
        throws FabricException, RefusedException {
      if (paced && requestsSinceRest >= PACED_BATCH / 2) {
        pacer.awaitTick();
        requestsSinceRest = 0;
      }
      requireWanted();
      long sent = source.statistics().sent();
      TableReadings readings = source.tables(batch, known, !paced);
      requestsSinceRest += source.statistics().sent() - sent;
      if (!readings.switches().isEmpty()) {
        forwardingReadAt = holder.now();
      }
      return settings.adaptive() && !traps.provesStaticRouting()
          ? readings
          : readings.withoutAdaptiveRouting();
    }

    @Override
    public RoutingTables tablesOf(RoutingDraft draft) throws RefusedException {
      Topology topology = schedule.judged();
      requireWanted();
      return draft.tables(
          topology,
          source.asksTheNodes() ? RoutingTables.Origin.SWITCHES : RoutingTables.Origin.MANAGER,
          job.whole() || earlier == null ? holder.now() : earlier.tables().readAt());
    }

    @Override
    public void pause() throws FabricException, RefusedException {
      pauseUntil(holder.now().plus(settling.dividedBy(2)));
    }

    @Override
    public void pauseBriefly() throws FabricException, RefusedException {
      if (paced || settling.compareTo(BRIEF_PAUSE) < 0) {
        pause();
      } else {
        pauseUntil(forwardingReadAt.plus(BRIEF_PAUSE));
      }
    }

    private void pauseUntil(Instant end) throws FabricException, RefusedException {
      while (holder.now().isBefore(end)) {
        requireWanted();
        pacer.awaitTick(Duration.between(holder.now(), end));
      }
    }

    @Override
    public void refresh(Set<Guid> switches) throws FabricException {
      sweeper.refresh(switches);
    }

    private void requireWanted() throws RefusedException {
      if (schedule.outdated(job)) {
        throw changed();
      }
      if (paced && reading.hasQueuedThreads()) {
        throw new RefusedException("the pass gave way to an operator's");
      }
    }

    private static RefusedException changed() {
      return new RefusedException(
          "the master or a cable between switches changed while the tables were read");
    }
  }
}
