package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.physical.Inspector;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.runtime.DaemonThreads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A subnet, seen through one local port. A sweep drives the port from its caller's thread. Between
 * sweeps a thread of our own does, so that Reports are answered at all times.
 */
final class InfinibandSource implements FabricSource {
  private static final Logger LOG = System.getLogger(InfinibandSource.class.getName());

  /**
   * How long a Report may wait between sweeps. Waiting on the port itself would keep it from a
   * sweep that wants to start.
   */
  private static final long LISTENING_PAUSE_NANOS = Duration.ofMillis(5).toNanos();

  /** How long a reading leaves the port alone while it waits: briefly at first, then longer. */
  private static final long SHORTEST_READING_PAUSE_NANOS = 50_000;

  private static final long LONGEST_READING_PAUSE_NANOS = 2_000_000;

  /** Something done with the port. */
  private interface Work<T> {
    T run() throws FabricException;
  }

  private final ReentrantLock lock = new ReentrantLock(true);
  private final MadScheduler scheduler;
  private final NoticeSource.Reach reach;
  private final FabricMap map;
  private final LocalEnd local;
  private final ManagerReader managers;
  private final SaView view;
  private final SaManagers saManagers;
  private final TopologyBuilder topologies;
  private final LinkDecoder links = new LinkDecoder();
  private final CounterClient client;
  private final LossTrials losses;
  private final Inspector inspector;
  private final TableReader tables;
  private @Nullable Refreshes refreshes;
  private @Nullable Management lastManagement;
  private @Nullable Subscription subscription;
  private @Nullable FabricException failure;
  private volatile boolean closed;

  InfinibandSource(
      MadScheduler scheduler,
      InfinibandSettings settings,
      NoticeSource.Reach reach,
      InstantSource clock,
      List<CounterGroup> groups) {
    this.scheduler = scheduler;
    this.reach = reach;
    map = new FabricMap(settings.maxHops());
    local = new LocalEnd(scheduler, settings, map, clock);
    managers = new ManagerReader(local, map);
    view = new SaView(new SaTables(local, links));
    saManagers = new SaManagers(local, view);
    topologies = new TopologyBuilder(map);
    client = new CounterClient(local, clock, groups);
    losses = new LossTrials(local, map);
    inspector = new Inspector(scheduler, settings.limits(), clock);
    tables = new TableReader(scheduler, local, map);
  }

  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    Work<Map<PortId, CounterSample>> discovery =
        () -> begin(Sweep.Kind.DISCOVERY).discover(progress, new Pauses());
    return survey(
        () -> {
          try {
            return discovery.run();
          } catch (FabricException bySmps) {
            if (lastManagement != null || !local.fallBackToAdministrator()) {
              throw bySmps;
            }
            try {
              return discovery.run();
            } catch (FabricException alsoByAdministrator) {
              bySmps.addSuppressed(alsoByAdministrator);
              throw bySmps;
            }
          }
        });
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    return survey(
        () -> {
          Map<PortId, CounterSample> samples =
              begin(Sweep.Kind.POLL).poll(watched, vacant, new Pauses());
          return samples != null
              ? samples
              : begin(Sweep.Kind.DISCOVERY).discover(count -> {}, new Pauses());
        });
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return survey(
        () -> {
          begin(Sweep.Kind.REFRESH).refresh(nodes, new Pauses());
          return Map.of();
        });
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters)
      throws FabricException {
    return withPort(() -> begin(Sweep.Kind.REFRESH).reset(counters));
  }

  @Override
  public void setEnabled(PortId switchPort, boolean enabled)
      throws RefusedException, FabricException {
    Optional<RefusedException> refusal =
        withPort(
            () -> Optional.ofNullable(begin(Sweep.Kind.REFRESH).setEnabled(switchPort, enabled)));
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  @Override
  public Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException {
    if (!local.sendsSmps()) {
      return Readings.NONE;
    }
    Inspector.Round round =
        withPort(() -> inspector.begin(MappedDevice.of(targets, map, local), insist, allowed));
    inTurns(round::over, round::advance);
    return round.readings();
  }

  @Override
  public TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
      throws FabricException {
    TableReader.Round round = withPort(() -> tables.begin(query, known, inHaste));
    inTurns(round.chains::over, round.chains::advance);
    return withPort(round::readings);
  }

  /** Holds the port only for short turns, so a sweep gets it at once, and keeps it. */
  private void inTurns(Work<Boolean> over, Work<Boolean> turn) throws FabricException {
    boolean interrupted = false;
    long pause = SHORTEST_READING_PAUSE_NANOS;
    try {
      while (!withPort(over)) {
        // A round that was left would keep its nodes from every other.
        interrupted |= Thread.interrupted();
        if (withPort(turn)) {
          pause = SHORTEST_READING_PAUSE_NANOS;
        } else {
          LockSupport.parkNanos(pause);
          pause = Math.min(2 * pause, LONGEST_READING_PAUSE_NANOS);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public @Nullable Integer forwarding(Guid switchGuid, Lid destination) throws FabricException {
    return withPort(
            () -> {
              Endpoint endpoint = map.endpointOf(PortId.ofNode(switchGuid));
              return Optional.ofNullable(
                  endpoint == null
                      ? null
                      : new ForwardingReader(local, endpoint, destination).read());
            })
        .orElse(null);
  }

  @Override
  public void inspectInHaste() {
    inspector.hurry();
  }

  @Override
  public boolean asksTheNodes() {
    return local.sendsSmps();
  }

  @Override
  public void giveWayTo(Refreshes waiting) {
    refreshes = waiting;
  }

  @Override
  public List<String> limits() {
    return local.limits();
  }

  @Override
  public List<RequestRecord> requests() {
    lock.lock();
    try {
      return scheduler.log().records(map.nodes().stream().map(node -> node.target));
    } finally {
      lock.unlock();
    }
  }

  private final class Pauses implements Sweep.Pauses {
    private long sentBefore;

    @Override
    public boolean wanted() {
      return refreshes != null && refreshes.waiting();
    }

    @Override
    public Set<Guid> nodes() {
      sentBefore = statistics().sent();
      return requireNonNull(refreshes).take();
    }

    /** The sweep has not heard all the managers yet, so they are given as they last were. */
    @Override
    public void settled() throws FabricException {
      requireNonNull(refreshes)
          .done(surveyOf(Map.of(), requireNonNull(lastManagement), sentBefore));
    }
  }

  private SweepSteps begin(Sweep.Kind kind) throws FabricException {
    return local.sendsSmps()
        ? new Sweep(kind, local, map, managers, links, client, losses)
        : new SaSweep(kind, local, map, view, saManagers, client);
  }

  private Survey survey(Work<Map<PortId, CounterSample>> sweep) throws FabricException {
    return withPort(
        () -> {
          long sentBefore = statistics().sent();
          Map<PortId, CounterSample> samples = sweep.run();
          lastManagement = local.sendsSmps() ? managers.management() : saManagers.management();
          return surveyOf(samples, lastManagement, sentBefore);
        });
  }

  private Survey surveyOf(
      Map<PortId, CounterSample> samples, Management management, long sentBefore) {
    return new Survey(
        topologies.build(),
        samples,
        management,
        statistics().sent() - sentBefore,
        null,
        losses.lossy(),
        client.ticks());
  }

  /** Any failure closes the source: requests may be left half done, and the map with them. */
  private <T> T withPort(Work<T> work) throws FabricException {
    lock.lock();
    try {
      if (closed) {
        throw failure != null ? failure : new FabricException(local.label() + " has been closed");
      }
      return work.run();
    } catch (FabricException lost) {
      fail(lost);
      throw lost;
    } catch (RuntimeException | Error bug) {
      fail(new FabricException("a sweep through " + local.label() + " failed: " + bug, bug));
      throw bug;
    } finally {
      lock.unlock();
    }
  }

  private void fail(FabricException cause) {
    if (!closed) {
      failure = cause;
      scheduler.expectRetry();
      shutDown(String.valueOf(cause.getMessage()));
    }
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    Subscription made = new Subscription(scheduler, local, reach, sink, System::nanoTime);
    // The first attempt is awaited, so that no fault slips by and the health is never premature.
    boolean open =
        tend(
            made,
            () -> {
              subscription = made;
              made.renewIfDue(true);
              scheduler.run();
              return true;
            });
    if (open) {
      DaemonThreads.create("fabricbeans-reports-" + local.label(), () -> listen(made)).start();
    }
    return made;
  }

  private void listen(Subscription made) {
    Work<Boolean> turn =
        () -> {
          made.renewIfDue(false);
          return scheduler.pump();
        };
    while (!closed) {
      if (!tend(made, turn)) {
        LockSupport.parkNanos(LISTENING_PAUSE_NANOS);
      }
    }
  }

  /** A failure here has no caller to go to, so it shows in the health and in the next sweep. */
  private boolean tend(Subscription made, Work<Boolean> work) {
    try {
      return withPort(work);
    } catch (FabricException lost) {
      made.end(String.valueOf(lost.getMessage()));
      return false;
    }
  }

  @Override
  public MadStatistics statistics() {
    return scheduler.statistics();
  }

  /** Any thread may close the source, which ends a sweep that is under way. */
  @Override
  public void close() {
    scheduler.cancel();
    lock.lock();
    try {
      if (!closed) {
        shutDown("closed");
      }
    } finally {
      lock.unlock();
    }
  }

  private void shutDown(String why) {
    closed = true;
    try (scheduler) {
      if (subscription != null) {
        subscription.end(why);
        Request farewell = subscription.farewell();
        if (farewell != null) {
          scheduler.sendLast(farewell);
        }
      }
    } catch (FabricException lost) {
      LOG.log(Level.DEBUG, "could not unsubscribe", lost);
    }
  }
}
