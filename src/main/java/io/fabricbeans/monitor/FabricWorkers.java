package io.fabricbeans.monitor;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Survey;
import io.fabricbeans.monitor.diagnostics.DiagnosticsPass;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.operations.CounterResets;
import io.fabricbeans.monitor.operations.PortSwitch;
import io.fabricbeans.monitor.routing.RoutesPass;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.monitor.traps.TrapReactions;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The threads that keep one fabric's snapshot up to date, and how their work is connected: the
 * sweeps, the traps, and the slow passes over the physical layer and the tables.
 */
final class FabricWorkers {
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

  final Connection connection;
  final TrapIntake traps;
  final DiagnosticsPass diagnostics;
  final RoutesPass tables;
  final Sweeper sweeper;
  final PortSwitch portSwitch;

  private final SnapshotHolder holder;
  private final Supplier<Situation> situation;
  private final @Nullable Integer autoResetPercent;
  private final SweepSchedule schedule;
  private final WorkQueue queue = new WorkQueue();

  /** Queued from the outset, or a tick that came before {@link #start} would ask for another. */
  private final Future<Snapshot> firstAttempt = queue.sweep(Sweeps.Kind.DISCOVERY);

  private final Thread sweepThread;
  private final Thread trapThread;
  private final List<Thread> passThreads;

  /** Starts no thread yet. */
  FabricWorkers(
      SnapshotHolder holder,
      Connection connection,
      MonitorSettings settings,
      SourceTraits traits,
      Supplier<Situation> situation) {
    this.holder = holder;
    this.connection = connection;
    this.situation = situation;
    autoResetPercent = settings.autoResetPercent();
    schedule = new SweepSchedule(settings.pollInterval(), settings.discoveryInterval());
    sweeper = new Sweeper(holder, queue, schedule, connection, new AroundSweeps());
    portSwitch = new PortSwitch(settings.disablePolicy(), holder, sweeper, connection);
    traps =
        new TrapIntake(
            holder,
            new TrapReactions(holder, queue, schedule),
            portSwitch::overThreshold,
            traits.forwardsPortTraps());
    diagnostics = new DiagnosticsPass(settings.diagnostics(), holder, connection);
    tables = new RoutesPass(settings.routes(), holder, connection, sweeper, traps);
    sweepThread = DaemonThreads.create(holder.fabric() + "-sweeps", sweeper);
    trapThread = DaemonThreads.create(holder.fabric() + "-traps", this::serveTraps);
    passThreads =
        List.of(
            DaemonThreads.create(holder.fabric() + "-diagnostics", diagnostics),
            DaemonThreads.create(holder.fabric() + "-routes", tables));
  }

  void start(List<NoticeFeed> feeds) {
    holder
        .events()
        .emit(EventTypes.DAEMON_STARTED, "the daemon has started to watch this fabric", null);
    feeds.forEach(traps::attach);
    threads().forEach(Thread::start);
  }

  boolean alive() {
    return threads().noneMatch(thread -> thread.getState() == Thread.State.TERMINATED);
  }

  /** Returns once a sweep begun after the call is published, or throws, saying why none was. */
  Snapshot sweep(Sweeps.Kind kind) {
    return WorkQueue.await(queue.sweep(kind));
  }

  /** Waits until the first discovery has succeeded or failed. */
  void awaitFirstAttempt() {
    try {
      firstAttempt.get();
    } catch (ExecutionException failed) {
      // The snapshot says why.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Takes the attachments that lead here now, and polls at once if the one in use is gone. */
  void offer(List<Attachment> usable, String whyNone) {
    if (connection.offer(usable, whyNone)) {
      request(Sweeps.Kind.POLL);
    }
  }

  /** Queues whatever is due. */
  void tick(Thresholds thresholds) {
    Instant now = holder.now();
    Sweeps.Kind due = queue.sweeping() ? null : schedule.due(holder.snapshot(), now);
    if (due != null) {
      request(due);
    }
    queue.refresh(schedule.followUps(holder.snapshot(), thresholds, now));
    traps.tick(now);
    diagnostics.tick();
    tables.tick();
  }

  /** Lets a sweep under way end, since a port must not be closed with requests in flight. */
  void close() throws InterruptedException {
    diagnostics.close();
    tables.close();
    queue.close();
    trapThread.interrupt();
    sweepThread.join(CLOSE_WAIT.toMillis());
    sweepThread.interrupt();
    sweepThread.join(CLOSE_WAIT.toMillis());
    for (Thread pass : passThreads) {
      pass.join(CLOSE_WAIT.toMillis());
    }
    holder
        .events()
        .emit(EventTypes.DAEMON_STOPPED, "the daemon has stopped watching this fabric", null);
    holder.save();
    holder.history().closeStep();
  }

  private Stream<Thread> threads() {
    return Stream.concat(Stream.of(sweepThread, trapThread), passThreads.stream());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // a failed sweep shows in the snapshot
  private void request(Sweeps.Kind kind) {
    queue.sweep(kind);
  }

  /** Traps wait for the first topology, without which none can be tied to its port. */
  private void serveTraps() {
    awaitFirstAttempt();
    traps.serve();
  }

  /** What follows from a sweep for traps, the history, the slow passes and the automatic reset. */
  private final class AroundSweeps implements Sweeper.Listener {
    @Override
    public void opened(FabricSource source) throws FabricException {
      traps.subscribe(source);
      tables.opened(source);
    }

    @Override
    public void closing() {
      traps.unsubscribed();
    }

    @Override
    public void swept(Sweeps.Kind kind, RecordedSweep sweep, Survey survey, FabricSource source)
        throws FabricException {
      if (kind != Sweeps.Kind.REFRESH) {
        holder.history().polled(situation.get());
      }
      tables.swept(sweep);
      diagnostics.swept(sweep, kind != Sweeps.Kind.REFRESH);
      if (autoResetPercent != null && !connection.clearsItsOwnCounters()) {
        CounterResets.automatic(
            holder, source, CounterTable.fullerThan(autoResetPercent, survey.samples()));
      }
    }
  }
}
