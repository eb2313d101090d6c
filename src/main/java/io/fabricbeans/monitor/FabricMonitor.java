package io.fabricbeans.monitor;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.alerts.FabricAlerts;
import io.fabricbeans.health.checks.PlaneFindings;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.TimeSpan;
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
import io.fabricbeans.monitor.sweeps.KeyBackOff;
import io.fabricbeans.monitor.traps.TrapIntake;
import io.fabricbeans.queries.routes.RouteTracer;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistoryRecorder;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.traps.TrapLedger;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One fabric: all that can be read of it, and what operators can do to it. {@link FabricWorkers}
 * keep a live one up to date. A saved one never starts them, and refuses all that would need them.
 */
public final class FabricMonitor {

  /** What a fabric is, which never changes. */
  public record Identity(String name, Technology technology, boolean simulated) {}

  /** What all fabrics of a daemon share. Of the settings, only the thresholds ever change. */
  record Shared(
      Supplier<MonitorSettings> settings,
      StateStore store,
      HistoryFile history,
      SteadyClock clock,
      FabricListener listener,
      KeyBackOff backOff,
      AbsentFabrics absent) {}

  private final Identity identity;
  private final SourceTraits traits;
  private final Shared shared;
  private final SnapshotHolder holder;
  private final Connection connection;
  private final FabricWorkers workers;
  private final RouteTracer routes;
  private final FindingEvents findingEvents;
  private final AtomicReference<Verdicts> verdicts;

  /** Null for a live fabric. */
  private final @Nullable SavedFabric shown;

  FabricMonitor(
      Identity identity, SourceTraits traits, Shared shared, @Nullable SavedFabric shown) {
    this.identity = identity;
    this.traits = traits;
    this.shared = shared;
    this.shown = shown;
    MonitorSettings settings = shared.settings().get();
    SteadyClock clock = shared.clock();
    HistoryRecorder history = new HistoryRecorder(shared.history(), name());
    EventLog events =
        new EventLog(
            name(),
            shared.store(),
            clock,
            event -> {
              history.happened(event);
              shared.listener().happened(this, event);
            });
    holder =
        new SnapshotHolder(
            name(),
            shared.store(),
            events,
            new TrapLedger(settings.traps()),
            clock,
            () -> shared.listener().published(this),
            history);
    connection = new Connection(shared.backOff());
    workers = new FabricWorkers(holder, connection, settings, traits, this::situation);
    routes = new RouteTracer(connection::source, clock);
    findingEvents = new FindingEvents(holder);
    if (shown != null) {
      holder.restore(shown);
      workers.traps.show(shown);
    }
    verdicts = new AtomicReference<>(new Verdicts(situation(), holder.findings(), clock.offset()));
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
    return shown == null ? List.of() : shown.tests();
  }

  /** The verdict, marked if this fabric is simulated or from a file. */
  public Verdict labelled(Verdict verdict) {
    FileOrigin file = file();
    Verdict dated = file == null ? verdict : verdict.marked("from " + file.label());
    return identity.simulated() ? dated.simulated() : dated;
  }

  /** All that is known of this fabric now. */
  public SavedFabric saved() {
    if (shown != null) {
      return shown;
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
          traps().counts(),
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
    if (shown != null) {
      return shown.situation();
    }
    Instant now = now();
    return new Situation(
        snapshot(),
        traps().ledger().alarms(now),
        traps().sources(),
        traps().seesPortTraps(),
        shared.settings().get().thresholds().on(traits),
        shared.settings().get().pollInterval(),
        now,
        traits);
  }

  /** The checks as of now, which every reader shares. Their times are the wall clock's. */
  public Verdicts verdicts() {
    return verdicts.updateAndGet(
        last -> last.next(situation(), holder.findings(), clock().offset()));
  }

  /** The open findings as of the last events about them, which may be behind {@link #verdicts}. */
  public OpenFindings openFindings() {
    return holder.findings();
  }

  /** Turns the findings of one of this fabric's situations into alerts. */
  public FabricAlerts alerts(Situation situation) {
    return new FabricAlerts(name(), identity.simulated(), situation, clock().offset());
  }

  /** Returns once a discovery begun after the call is published, or throws, saying why none was. */
  public Snapshot sweep() {
    return live().sweep(Sweeps.Kind.DISCOVERY);
  }

  /** As {@link #sweep}, for the counters alone. */
  public Snapshot poll() {
    return live().sweep(Sweeps.Kind.POLL);
  }

  /**
   * Reads the physical layer of a target now, even if the slow pass is off, and returns what was
   * read once it is visible. A port is read with the other end of its cable.
   *
   * @throws IllegalArgumentException if the target names nothing, or over 10,000 ports
   * @throws IllegalStateException if the fabric cannot be read
   */
  public Readings inspect(String target) {
    return live().diagnostics.inspect(target);
  }

  /** As {@link #inspect}, with a new trial for each model of the target that has failed one. */
  public Readings retryInspection(String target, String who) {
    return live().diagnostics.retry(target, who);
  }

  /** Makes a whole pass over the physical layer at full speed, telling of the nodes as it goes. */
  public void inspectAll(IntConsumer nodesRead) {
    live().diagnostics.readAll(nodesRead);
  }

  /** The pass over the forwarding and P_Key tables, of which one can be asked for now. */
  public RoutesPass tables() {
    return live().tables;
  }

  /** Whether every plane of an XDR fabric can be walked. Empty for other fabrics. */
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
    return shown == null ? connection.limits() : shown.limitsAndNotes();
  }

  public RouteTracer routes() {
    return routes;
  }

  public MadStatistics madStatistics() {
    return connection.statistics();
  }

  public SwitchCosts costs() {
    return workers.sweeper.costs();
  }

  public EventLog events() {
    return holder.events();
  }

  public TrapIntake traps() {
    return workers.traps;
  }

  public CounterResets resets() {
    return new CounterResets(holder, live().sweeper);
  }

  public PortSwitch portSwitch() {
    return live().portSwitch;
  }

  public BaselineChanges baseline() {
    live();
    return new BaselineChanges(holder);
  }

  public Repairs repairs() {
    return new Repairs(holder, live().sweeper);
  }

  public FabricHistory history() {
    return holder.history().past();
  }

  /** Reads an operation's two times, by the wall clock and in this host's zone. */
  public TimeSpan span(@Nullable String from, @Nullable String to) {
    return TimeSpan.parse(from, to, clock().wall(), ZoneId.systemDefault());
  }

  public Silences silences() {
    live();
    return new Silences(holder);
  }

  /** Waits until the first discovery has succeeded or failed. */
  void awaitFirstAttempt() {
    workers.awaitFirstAttempt();
  }

  /** The stored fabrics that this host is on too, and that have been absent since the start. */
  public List<String> absentFabricsOf(String host) {
    return shared.absent().ofHost(host);
  }

  void rename(Map<Guid, String> nameMap) {
    holder.update(
        snapshot ->
            snapshot.with(
                Inventory.of(snapshot.topology(), snapshot.inventory().baseline(), nameMap)));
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

  /** The workers, unless this is a saved fabric, for which it throws. */
  FabricWorkers live() {
    if (shown != null) {
      FileOrigin file = file();
      throw new IllegalStateException(
          (file == null ? name() : file.label())
              + " is a saved fabric: it cannot be changed or read anew");
    }
    return workers;
  }
}
