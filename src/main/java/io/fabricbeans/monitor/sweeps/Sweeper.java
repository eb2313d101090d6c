package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Differences;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.graph.CheapestPaths;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one thread that sweeps a fabric: it takes jobs from the queue and publishes. */
public final class Sweeper implements Runnable {
  private static final Logger LOG = System.getLogger(Sweeper.class.getName());

  /** A sweep gets this long before it first gives way, so a small fabric's is never interrupted. */
  private static final long SHORTEST_STRETCH_NANOS = Duration.ofMillis(100).toNanos();

  /** Who else has work to do around a sweep. It is called on the sweeping thread. */
  public interface Listener {
    void opened(FabricSource source) throws FabricException;

    void closing();

    /** The snapshot has been published, and its events have been raised. */
    void swept(Sweeps.Kind kind, RecordedSweep sweep, Survey survey, FabricSource source)
        throws FabricException;
  }

  private final String fabric;
  private final SnapshotHolder holder;
  private final WorkQueue queue;
  private final SweepSchedule schedule;
  private final Connection connection;
  private final Listener listener;
  private volatile @Nullable SwitchCosts managersCosts;
  private long givesWayAt;

  public Sweeper(
      SnapshotHolder holder,
      WorkQueue queue,
      SweepSchedule schedule,
      Connection connection,
      Listener listener) {
    this.fabric = holder.fabric();
    this.holder = holder;
    this.queue = queue;
    this.schedule = schedule;
    this.connection = connection;
    this.listener = listener;
  }

  @Override
  public void run() {
    try {
      for (WorkQueue.Job job = queue.take(); job != null; job = queue.take()) {
        if (job instanceof WorkQueue.Sweep sweep) {
          complete(sweep.done(), () -> sweep(sweep.kind(), Set.of()));
        } else if (job instanceof WorkQueue.Command command) {
          complete(command.done(), command.work());
        } else if (job instanceof WorkQueue.Refresh refresh && connection.source() != null) {
          complete(new CompletableFuture<>(), () -> sweep(Sweeps.Kind.REFRESH, refresh.nodes()));
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      queue.close();
      connection.close();
    }
  }

  /** The manager's cost matrix if it keeps one, else costs worked out from the topology. */
  public SwitchCosts costs() {
    SwitchCosts costs = managersCosts;
    return costs != null ? costs : new CheapestPaths(holder.snapshot().topology());
  }

  /** Runs a command on this thread, between sweeps. */
  public CompletableFuture<String> submit(Callable<String> command) {
    return queue.command(command);
  }

  /** The open source, for a command. */
  public FabricSource source() throws RefusedException {
    return connection.requireSource(holder.snapshot());
  }

  /** Rereads these nodes between sweeps, and returns once that is published. */
  public void refresh(Set<Guid> nodes) throws FabricException {
    sweepInTurn(Sweeps.Kind.REFRESH, nodes);
  }

  /** The same for all counters. */
  public void poll() throws FabricException {
    sweepInTurn(Sweeps.Kind.POLL, Set.of());
  }

  private void sweepInTurn(Sweeps.Kind kind, Set<Guid> nodes) throws FabricException {
    try {
      WorkQueue.await(
          submit(
              () -> {
                sweep(kind, nodes);
                return "";
              }));
    } catch (IllegalStateException failed) {
      throw new FabricException(String.valueOf(failed.getMessage()), failed);
    }
  }

  /** Sweeps now. If the source has failed, another attachment is tried before giving up. */
  public Snapshot sweep(Sweeps.Kind kind, Set<Guid> nodes) throws FabricException {
    FabricSource source = connection.source();
    if (source != null) {
      try {
        schedule.starting(kind, holder.now());
        long start = System.nanoTime();
        givesWayAt = start + SHORTEST_STRETCH_NANOS;
        Survey survey =
            switch (kind) {
              case DISCOVERY -> source.discover(count -> {});
              case POLL -> source.poll(watched(), vacant());
              case REFRESH -> source.refresh(nodes);
            };
        return publish(kind, source, survey, Duration.ofNanos(System.nanoTime() - start));
      } catch (FabricException e) {
        LOG.log(Level.WARNING, () -> fabric + ": " + e.getMessage());
        disconnect();
      }
    }
    schedule.starting(Sweeps.Kind.DISCOVERY, holder.now());
    Connection.Opened opened = connection.open();
    LOG.log(
        Level.INFO,
        () ->
            fabric
                + ": "
                + Text.count(opened.survey().topology().nodes().size(), "node")
                + " through "
                + opened.attachment().label());
    opened.source().giveWayTo(new RefreshesMeanwhile(opened.source()));
    listener.opened(opened.source());
    return publish(Sweeps.Kind.DISCOVERY, opened.source(), opened.survey(), opened.took());
  }

  /** Refreshes within a long sweep. They get at most half of its time, so that it always ends. */
  private final class RefreshesMeanwhile implements FabricSource.Refreshes {
    private final FabricSource source;
    private long takenAt;

    RefreshesMeanwhile(FabricSource source) {
      this.source = source;
    }

    @Override
    public boolean waiting() {
      return queue.refreshWaiting() && System.nanoTime() - givesWayAt >= 0;
    }

    @Override
    public Set<Guid> take() {
      takenAt = System.nanoTime();
      return queue.takeRefresh();
    }

    @Override
    public void done(Survey survey) throws FabricException {
      publish(Sweeps.Kind.REFRESH, source, survey, Duration.ofNanos(System.nanoTime() - takenAt));
      long now = System.nanoTime();
      givesWayAt = now + Math.max(SHORTEST_STRETCH_NANOS, now - takenAt);
    }
  }

  private <T> void complete(CompletableFuture<T> done, Callable<T> work) {
    try {
      done.complete(work.call());
    } catch (RefusedException e) {
      done.completeExceptionally(e);
    } catch (FabricException e) {
      fail(String.valueOf(e.getMessage()));
      done.completeExceptionally(e);
    } catch (Exception | Error e) {
      LOG.log(Level.ERROR, fabric + ": a sweep or command failed", e);
      String why = "internal error, see the daemon's log: " + Text.oneLine(e.toString());
      fail(why);
      done.completeExceptionally(new FabricException(why));
    } finally {
      // Should even that fail, no caller is left waiting.
      done.completeExceptionally(new FabricException(WorkQueue.STOPPING));
    }
  }

  private void fail(String why) {
    disconnect();
    if (!why.equals(holder.snapshot().sweeps().failure())) {
      LOG.log(Level.WARNING, () -> fabric + " cannot be read: " + why);
      holder.update(snapshot -> snapshot.with(snapshot.sweeps().failed(why)));
    }
  }

  private void disconnect() {
    listener.closing();
    connection.close();
  }

  private Snapshot publish(Sweeps.Kind kind, FabricSource source, Survey survey, Duration took)
      throws FabricException {
    SwitchCosts oldCosts = managersCosts;
    SwitchCosts costs = source.switchCosts();
    managersCosts = costs;
    RecordedSweep.Sweep sweep =
        new RecordedSweep.Sweep(kind, took, holder.now(), schedule.pollInterval());
    RecordedSweep recorded =
        holder.update(before -> RecordedSweep.record(before, survey, sweep), RecordedSweep::after);
    holder.history().counted(recorded.before().counters(), recorded.after().counters());
    holder.history().cabled(recorded.after().inventory(), sweep.endedAt().minus(took));

    ChangeEvents.tell(recorded, holder.events(), sweep.endedAt());
    if (costs == null
        ? ChangeEvents.touchesSwitchLinks(recorded)
        : oldCosts != null && !oldCosts.equals(costs)) {
      holder
          .events()
          .routine(
              EventTypes.COSTS_CHANGED,
              costs == null
                  ? "a link between switches changed"
                  : "the fabric manager's cost matrix changed",
              null);
    }
    schedule.ended(recorded);
    listener.swept(kind, recorded, survey, source);
    return holder.snapshot();
  }

  /** The nodes at open faults, which each poll rereads so that a repair shows without a trap. */
  private Set<Guid> watched() {
    Inventory inventory = holder.snapshot().inventory();
    Differences differences = inventory.differences();
    Stream<PortId> faulty =
        Stream.of(differences.down(), differences.degraded(), differences.inactive())
            .flatMap(List::stream)
            .flatMap(Link::ends);
    Stream<PortId> facingMissing =
        differences.missing().stream()
            .filter(inventory::isSwitch)
            .flatMap(guid -> inventory.baseline().farEnds(guid).stream());
    // The source retries silent nodes by itself.
    return Stream.concat(faulty, facingMissing)
        .filter(port -> !inventory.topology().unresponsive().contains(port))
        .map(PortId::node)
        .filter(inventory.topology().nodes()::containsKey)
        .collect(Collectors.toSet());
  }

  /** The ports that face missing adapters. The trap that tells of one's return may be lost. */
  private Set<PortId> vacant() {
    Inventory inventory = holder.snapshot().inventory();
    return inventory.differences().missing().stream()
        .filter(guid -> !inventory.isSwitch(guid))
        .flatMap(guid -> inventory.baseline().farEnds(guid).stream())
        .filter(
            id -> {
              Port port = inventory.topology().port(id);
              return port != null && !port.link().up();
            })
        .collect(Collectors.toSet());
  }
}
