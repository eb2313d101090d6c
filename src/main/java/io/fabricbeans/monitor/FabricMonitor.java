package io.fabricbeans.monitor;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.alerts.FabricAlerts;
import io.fabricbeans.health.checks.PlaneFindings;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.diagnostics.DiagnosticsPass;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.monitor.live.FindingEvents;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.operations.BaselineChanges;
import io.fabricbeans.monitor.operations.CounterResets;
import io.fabricbeans.monitor.operations.PortSwitch;
import io.fabricbeans.monitor.operations.Repairs;
import io.fabricbeans.monitor.operations.Silences;
import io.fabricbeans.monitor.routing.RoutesPass;
import io.fabricbeans.monitor.sweeps.Connection;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.monitor.traps.TrapReactions;
import io.fabricbeans.queries.routes.RouteTracer;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.HistoryRecorder;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.traps.TrapLedger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One fabric under watch: its snapshot, its events and traps, and what operators can do to it. */
public final class FabricMonitor {

  /** What a fabric is, which never changes. */
  public record Identity(String name, Technology technology, boolean simulated) {}

  private final Identity identity;
  private final SourceTraits traits;

  /** Of which only the thresholds ever change. */
  private final Supplier<MonitorSettings> inForce;

  private final WorkQueue queue = new WorkQueue();
  private final Connection connection = new Connection();
  private final SweepSchedule schedule;
  private final RouteTracer routes;
  private final SnapshotHolder holder;
  private final TrapIntake traps;
  private final DiagnosticsPass diagnostics;
  private final RoutesPass tables;
  private final Sweeper sweeper;
  private final PortSwitch portSwitch;

  /** Queued from the outset, or a tick that came before {@link #start} would ask for another. */
  private final Future<Snapshot> firstAttempt = queue.sweep(Sweeps.Kind.DISCOVERY);

  private final FabricThreads threads;
  private final FindingEvents findingEvents;
  private final AtomicReference<Verdicts> verdicts;

  /** What is shown in place of a live fabric, if anything. */
  private volatile @Nullable SavedFabric shown;

  private volatile Function<String, List<String>> absentFabrics = host -> List.of();

  FabricMonitor(
      Identity identity,
      SourceTraits traits,
      Supplier<MonitorSettings> inForce,
      StateStore store,
      SteadyClock clock,
      FabricListener listener,
      HistoryRecorder history) {
    this.identity = identity;
    this.traits = traits;
    this.inForce = inForce;
    MonitorSettings settings = inForce.get();
    this.schedule = new SweepSchedule(settings.pollInterval(), settings.discoveryInterval());
    this.routes = new RouteTracer(connection::source, clock);
    EventLog events =
        new EventLog(
            name(),
            store,
            clock,
            event -> {
              history.happened(event);
              listener.happened(this, event);
            });
    this.holder =
        new SnapshotHolder(
            name(),
            store,
            events,
            new TrapLedger(settings.traps()),
            clock,
            () -> listener.published(this),
            history);

    this.traps =
        new TrapIntake(
            holder,
            new TrapReactions(holder, queue, schedule),
            this::overThreshold,
            traits.forwardsPortTraps());
    this.diagnostics = new DiagnosticsPass(name(), settings.diagnostics(), holder, connection);
    this.tables = new RoutesPass(settings.routes(), holder, connection, this::sweeper, traps);
    this.sweeper =
        new Sweeper(
            holder,
            queue,
            schedule,
            connection,
            new AroundSweeps(
                holder,
                connection,
                traps,
                diagnostics,
                tables,
                this::situation,
                settings.autoResetPercent()));
    this.portSwitch =
        new PortSwitch(settings.disablePolicy(), holder, sweeper, connection, traps.ledger(), "");
    this.threads = new FabricThreads(name(), sweeper, this::serveTraps, diagnostics, tables);
    this.findingEvents = new FindingEvents(holder);
    this.verdicts =
        new AtomicReference<>(new Verdicts(situation(), holder.findings(), clock.offset()));
  }

  public String name() {
    return identity.name();
  }

  public Identity identity() {
    return identity;
  }

  public SourceTraits traits() {
    return traits;
  }

  /** The file that this fabric was read from, or null. */
  public @Nullable FileOrigin file() {
    return snapshot().sweeps().file();
  }

  /** The results of the diagnosis whose file this fabric was read from, if any. */
  public List<SavedTest> savedTests() {
    SavedFabric saved = shown;
    return saved == null ? List.of() : saved.tests();
  }

  /** The verdict, marked if this fabric is simulated or from a file. */
  public Verdict labelled(Verdict verdict) {
    FileOrigin file = file();
    Verdict dated = file == null ? verdict : verdict.marked("from " + file.label());
    return identity.simulated() ? dated.simulated() : dated;
  }

  /** All that is known of this fabric now. */
  public SavedFabric saved() {
    SavedFabric saved = shown;
    if (saved != null) {
      return saved;
    }
    FabricSource source = connection.source();
    List<RequestRecord> requests = source == null ? List.of() : source.requests();
    synchronized (findingEvents) {
      return new SavedFabric(
          name(),
          identity.technology(),
          identity.simulated(),
          situation(),
          clock().offset(),
          holder.findings(),
          traps.counts(),
          events().recent(EventLog.KEPT),
          limits(),
          requests,
          List.of());
    }
  }

  public Snapshot snapshot() {
    return holder.snapshot();
  }

  /** What ages are measured by, and what labels a time for people. */
  public SteadyClock clock() {
    return holder.clock();
  }

  /** By the {@linkplain #clock steady clock}, like every time in a snapshot. */
  public Instant now() {
    return holder.now();
  }

  /** What the checks judge, as of now. */
  public Situation situation() {
    SavedFabric saved = shown;
    if (saved != null) {
      return saved.situation();
    }
    Instant now = now();
    return new Situation(
        snapshot(),
        traps.ledger().alarms(now),
        traps.sources(),
        traps.seesPortTraps(),
        inForce.get().thresholds().on(traits),
        inForce.get().pollInterval(),
        now,
        traits);
  }

  /** The checks as of now, which every reader shares. Their times are the wall clock's. */
  public Verdicts verdicts() {
    return verdicts.updateAndGet(
        last -> last.next(situation(), holder.findings(), clock().offset()));
  }

  /** The findings as the events have told them. */
  public OpenFindings openFindings() {
    return holder.findings();
  }

  /** What makes alerts of this fabric's findings in one of its situations. */
  public FabricAlerts alerts(Situation situation) {
    return new FabricAlerts(name(), identity.simulated(), situation, clock().offset());
  }

  /** Returns once a discovery begun after the call is published, or throws, saying why none was. */
  public Snapshot sweep() {
    requireLive();
    return WorkQueue.await(queue.sweep(Sweeps.Kind.DISCOVERY));
  }

  /** As {@link #sweep}, for the counters alone. */
  public Snapshot poll() {
    requireLive();
    return WorkQueue.await(queue.sweep(Sweeps.Kind.POLL));
  }

  /**
   * Reads the physical layer of a target now, even if the slow pass is off, and returns what was
   * read once it is visible. A port is read with the other end of its cable.
   *
   * @throws IllegalArgumentException if the target names nothing, or over 10,000 ports
   * @throws IllegalStateException if the fabric cannot be read
   */
  public Readings inspect(String target) {
    requireLive();
    return diagnostics.inspect(target);
  }

  /** As {@link #inspect}, with a new trial for each model of the target that has failed one. */
  public Readings retryInspection(String target, String who) {
    requireLive();
    return diagnostics.retry(target, who);
  }

  /** Makes a whole pass over the physical layer at full speed, telling of the nodes as it goes. */
  public void inspectAll(IntConsumer nodesRead) {
    diagnostics.readAll(nodesRead);
  }

  /** The pass over the forwarding and P_Key tables, of which one can be asked for now. */
  public RoutesPass tables() {
    requireLive();
    return tables;
  }

  /** What keeps it from walking every plane of an XDR fabric, if anything does. */
  Optional<ComponentHealth> planesHealth() {
    return Optional.ofNullable(attachment())
        .flatMap(port -> PlaneFindings.walk(name(), snapshot(), port));
  }

  /** The attachment in use, or null while none works. */
  public @Nullable String attachment() {
    return connection.label();
  }

  /** {@code smp} or {@code sa}; null while no attachment works. */
  public @Nullable String discovery() {
    FabricSource source = connection.source();
    return source == null ? null : source.asksTheNodes() ? "smp" : "sa";
  }

  /** What cannot be seen or done through the attachment in use, one line each. */
  public List<String> limits() {
    SavedFabric saved = shown;
    return saved == null ? connection.limits() : saved.limitsAndNotes();
  }

  public RouteTracer routes() {

    return routes;
  }

  public MadStatistics madStatistics() {
    return connection.statistics();
  }

  public SwitchCosts costs() {
    return sweeper.costs();
  }

  public EventLog events() {
    return holder.events();
  }

  public TrapIntake traps() {
    return traps;
  }

  public CounterResets resets() {
    requireLive();
    return new CounterResets(holder, sweeper);
  }

  public PortSwitch portSwitch() {
    requireLive();
    return portSwitch;
  }

  public BaselineChanges baseline() {
    requireLive();
    return new BaselineChanges(holder, traps.ledger());
  }

  public Repairs repairs() {
    requireLive();
    return new Repairs(holder, sweeper);
  }

  public FabricHistory history() {
    return holder.history().past();
  }

  /** Reads an operation's two times, by the wall clock and in this host's zone. */
  public TimeSpan span(@Nullable String from, @Nullable String to) {
    return TimeSpan.parse(from, to, clock().wall(), ZoneId.systemDefault());
  }

  public Silences silences() {
    requireLive();
    return new Silences(holder);
  }

  private Sweeper sweeper() {
    return sweeper;
  }

  Connection connection() {
    return connection;
  }

  void start(List<NoticeFeed> feeds) {
    events().emit(EventTypes.DAEMON_STARTED, "the daemon has started to watch this fabric", null);
    feeds.forEach(traps::attach);
    threads.start();
  }

  /** In place of {@link #start}: no thread runs, and nothing changes. */
  void show(SavedFabric saved) {
    holder.restore(saved);
    traps.show(saved);
    shown = saved;
  }

  boolean alive() {
    return threads.alive();
  }

  /** Waits until the first discovery has ended, well or badly. */
  void awaitFirstAttempt() {
    try {
      firstAttempt.get();
    } catch (ExecutionException failed) {
      // It shows in the snapshot.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Takes the attachments that lead here now. Losing the one in use is looked into at once. */
  void offer(List<Attachment> usable, String whyNone) {
    if (connection.offer(usable, whyNone)) {
      request(Sweeps.Kind.POLL);
    }
  }

  /** The stored fabrics that this host is on too, and that have been absent since the start. */
  public List<String> absentFabricsOf(String host) {
    return absentFabrics.apply(host);
  }

  void askOfAbsentFabrics(Function<String, List<String>> ofHost) {
    absentFabrics = ofHost;
  }

  void rename(Map<Guid, String> nameMap) {
    holder.update(
        snapshot ->
            snapshot.with(
                Inventory.of(snapshot.topology(), snapshot.inventory().baseline(), nameMap)));
  }

  void tick() {
    Instant now = now();
    Sweeps.Kind due = queue.sweeping() ? null : schedule.due(snapshot(), now);
    if (due != null) {
      request(due);
    }
    queue.refresh(schedule.followUps(snapshot(), inForce.get().thresholds(), now));
    traps.tick(now);
    diagnostics.tick();
    tables.tick();
  }

  /** Raises events for what has become of silences, findings and checks since the last call. */
  void watchChecks() {
    synchronized (findingEvents) {
      findingEvents.expireSilences();
      Verdicts now = verdicts();
      findingEvents.tell(now);
      if (now.situation().snapshot().sweeps().discoveredAt() != null) {
        holder.history().judged(holder.findings(), now.situation());
      }
    }
  }

  void close() throws InterruptedException {
    diagnostics.close();
    tables.close();
    queue.close();
    threads.stop();
    events().emit(EventTypes.DAEMON_STOPPED, "the daemon has stopped watching this fabric", null);
    holder.save();
    holder.history().closeStep();
  }

  void requireLive() {

    if (shown != null) {
      FileOrigin file = file();
      throw new IllegalStateException(
          (file == null ? name() : file.label())
              + " is a saved fabric: it cannot be changed or read anew");
    }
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

  private void overThreshold(PortId port) {
    portSwitch.overThreshold(port);
  }
}
