package io.fabricbeans.monitor;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.monitor.sweeps.KeyBackOff;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.runtime.CoalescingTask;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.state.StateStore;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistoryRecorder;
import io.fabricbeans.state.saved.SavedFabric;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Every fabric that this host can reach. Call {@link #tick} about once a second, which is all that
 * drives the work; {@link #close} ends it. The caller keeps owning the store, the feeds and the
 * history.
 */
public final class Fabrics implements AutoCloseable {
  private static final Logger LOG = System.getLogger(Fabrics.class.getName());
  private static final Duration SCAN_INTERVAL = Duration.ofSeconds(3);

  private final List<AttachmentFinder> finders;
  private final StateStore store;
  private final List<NoticeFeed> feeds;
  private final SteadyClock clock;
  private final NameMapFile nameMap;
  private final KeyBackOff backOff;
  private final FabricNamer namer;
  private final AttachmentBinder binder;
  private final LocalWatch local;
  private final AbsentHosts absentHosts;
  private final NavigableMap<String, FabricMonitor> fabrics = new ConcurrentSkipListMap<>();
  private final List<FabricListener> listeners = new CopyOnWriteArrayList<>();
  private final List<Supplier<ComponentHealth>> components = new CopyOnWriteArrayList<>();
  private final CoalescingTask scanning = new CoalescingTask("fabric-scan", this::scan);
  private final HistoryFile history;
  private final CoalescingTask judging =
      new CoalescingTask(
          "fabric-checks", () -> fabrics.values().forEach(FabricMonitor::watchChecks));
  private volatile MonitorSettings settings;
  private volatile List<LocalPort> localPorts = List.of();
  private volatile List<String> problems = List.of();
  private volatile boolean starting = true;
  private volatile Instant scannedAt = Instant.EPOCH;
  private volatile boolean live = true;
  private volatile boolean byHand;
  private boolean closed;

  /** Throws if the node-name-map cannot be read. */
  public Fabrics(
      MonitorSettings settings,
      List<AttachmentFinder> finders,
      StateStore store,
      List<NoticeFeed> feeds,
      HistoryFile history,
      InstantSource clock)
      throws FormatException {
    this.settings = settings;
    this.history = history;
    this.finders = List.copyOf(finders);
    this.store = store;
    this.feeds = List.copyOf(feeds);
    this.clock = SteadyClock.of(clock);
    this.nameMap = new NameMapFile(settings.nodeNameMap());
    this.backOff = new KeyBackOff(this.clock);
    this.namer = new FabricNamer(settings.fabricNames(), store, backOff);
    this.binder = new AttachmentBinder(namer, backOff, fabrics, this::add);
    this.local = new LocalWatch(() -> this.settings, this.finders, this::all, this.clock);
    this.absentHosts = new AbsentHosts(store, this::absent);
    components.addAll(
        List.of(
            store::health,
            nameMap::health,
            scanning::health,
            judging::health,
            history::health,
            () -> UnmatchedRules.health(this.settings.thresholds(), this)));
  }

  /** Keeps no history. */
  public Fabrics(
      MonitorSettings settings,
      List<AttachmentFinder> finders,
      StateStore store,
      List<NoticeFeed> feeds,
      InstantSource clock)
      throws FormatException {
    this(settings, finders, store, feeds, HistoryFile.OFF, clock);
  }

  /** Keeps nothing over a restart, and takes traps from the fabrics alone. */
  public Fabrics(MonitorSettings settings, List<AttachmentFinder> finders, InstantSource clock)
      throws FormatException {
    this(settings, finders, new MemoryStore(), List.of(), clock);
  }

  /**
   * Just this fabric, under a clock that stands at its date. It needs no ticks, and refuses
   * changes.
   */
  public static Fabrics showing(SavedFabric saved) {
    Fabrics one;
    try {
      one =
          new Fabrics(
              MonitorSettings.DEFAULTS,
              List.of(),
              new MemoryStore(),
              List.of(),
              HistoryFile.OF_SAVED_FABRIC,
              SteadyClock.stopped(saved.situation().now(), saved.clockOffset()));
    } catch (FormatException e) {
      throw new AssertionError("the default settings name no node-name-map", e);
    }
    FabricMonitor fabric =
        one.monitor(
            new FabricMonitor.Identity(saved.name(), saved.technology(), saved.simulated()),
            saved.situation().traits());
    fabric.show(saved);
    one.fabrics.put(saved.name(), fabric);
    one.starting = false;
    one.live = false;
    return one;
  }

  /** False if these are {@linkplain #showing a saved fabric}. */
  public boolean live() {
    return live;
  }

  /** Starts whatever is due, and returns at once. */
  public void tick() {
    if (!live) {
      return;
    }
    Instant now = clock.instant();
    if (SweepSchedule.passed(scannedAt, SCAN_INTERVAL, now)) {
      scannedAt = now;
      scanning.request();
      // Findings also come and go with time alone, as when a silence ends.
      judging.request();
    }
    local.tick(now);
    fabrics.values().forEach(FabricMonitor::tick);
  }

  /** In place of ticks, for a caller that sweeps by hand: finds the fabrics and discovers each. */
  public void discoverOnce() {
    byHand = true;
    scan();
    fabrics.values().forEach(FabricMonitor::awaitFirstAttempt);
  }

  /** Has findings tracked in the background. A caller that sweeps by hand says when. */
  public void trackFindings() {
    judging.request();
  }

  /** In order of name. */
  public List<FabricMonitor> all() {
    return List.copyOf(fabrics.values());
  }

  public Optional<FabricMonitor> named(String name) {
    return Optional.ofNullable(fabrics.get(name));
  }

  public List<LocalPort> localPorts() {
    return localPorts;
  }

  public StateStore store() {
    return store;
  }

  public LocalWatch local() {
    return local;
  }

  /** What ages are measured by, and what labels a time for people. */
  public SteadyClock clock() {
    return clock;
  }

  /** By the {@linkplain #clock steady clock}, like every time in a snapshot. */
  public Instant now() {
    return clock.instant();
  }

  /** Whether the first look for fabrics, with its discoveries, is still under way. */
  public boolean starting() {
    return starting;
  }

  /** Whether the threads of every fabric still run. If not, only a restart helps. */
  public boolean alive() {
    return fabrics.values().stream().allMatch(FabricMonitor::alive);
  }

  /** Why fabrics cannot be reached, one line each. */
  public List<String> problems() {
    return problems;
  }

  /** The {@code monitor} check, over these fabrics and the daemon's own parts. */
  public Verdict judge(List<FabricMonitor> covered, Limits given) {
    return judge(covered, given, part -> true);
  }

  /** The same, over just the parts that {@code shown} lets through. */
  public Verdict judge(
      List<FabricMonitor> covered, Limits given, Predicate<ComponentHealth> shown) {
    return judge(covered, given, shown, FabricMonitor::situation);
  }

  /** The {@code monitor} check as if nothing were silenced. */
  public Verdict judgeIgnoringSilences(List<FabricMonitor> covered, Limits given) {
    return judge(covered, given, part -> true, fabric -> fabric.situation().ignoringSilences());
  }

  private Verdict judge(
      List<FabricMonitor> covered,
      Limits given,
      Predicate<ComponentHealth> shown,
      Function<FabricMonitor, Situation> view) {
    Map<String, Situation> situations = new LinkedHashMap<>();
    covered.forEach(fabric -> situations.put(fabric.name(), view.apply(fabric)));
    List<String> lacking = new ArrayList<>(problems);
    Stream.ofNullable(local.staleness()).forEach(lacking::add);
    // With no fabric at all, a problem already says why.
    if (covered.size() == fabrics.size() && (lacking.isEmpty() || !covered.isEmpty())) {
      lacking.addAll(new AbsentFabrics(absent(), fabrics.keySet()).problems());
    }
    return MonitorCheck.judge(
            situations,
            lacking,
            Stream.concat(
                    components.stream().map(Supplier::get),
                    covered.stream().flatMap(fabric -> fabric.planesHealth().stream()))
                .filter(shown)
                .toList(),
            starting && fabrics.isEmpty(),
            local.coverage(),
            given)
        .noting(
            covered.stream()
                .flatMap(
                    fabric -> fabric.limits().stream().map(limit -> fabric.name() + ": " + limit))
                .toList())
        .shifted(clock.offset());
  }

  /** The stored fabrics to which no port has led since the start, in order of name. */
  public List<String> absent() {
    return starting
        ? List.of()
        : namer.remembered().stream().filter(name -> !fabrics.containsKey(name)).toList();
  }

  /** Those of them on which this host has an adapter. */
  public List<String> absentOf(String host) {
    return absentHosts.fabricsOf(host);
  }

  /**
   * Drops what is stored of an {@linkplain #absent absent} fabric, but for its events, and says so.
   */
  public synchronized String forget(String name, String who) {
    all().forEach(FabricMonitor::requireLive);
    return new AbsentFabrics(absent(), fabrics.keySet()).forget(name, who, namer, store, clock);
  }

  /** Makes a part of the daemon, such as a sender, show in the {@code monitor} check. */
  public void watch(Supplier<ComponentHealth> component) {
    components.add(component);
  }

  public void unwatch(Supplier<ComponentHealth> component) {
    components.remove(component);
  }

  /** Judges everything by these from now on. Open findings keep their start. */
  public synchronized void judgeBy(Thresholds thresholds) {
    settings = settings.withThresholds(thresholds);
    judging.request();
  }

  public void addListener(FabricListener listener) {
    listeners.add(listener);
  }

  public void removeListener(FabricListener listener) {
    listeners.remove(listener);
  }

  @Override
  public void close() {
    synchronized (this) {
      closed = true;
    }
    try {
      scanning.close();
      judging.close();
      local.close();
      for (FabricMonitor fabric : live ? all() : List.<FabricMonitor>of()) {
        fabric.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void scan() {
    if (nameMap.reread()) {
      fabrics.values().forEach(fabric -> fabric.rename(nameMap.names()));
    }
    List<AttachmentFinder.Scan> scans = finders.stream().map(AttachmentFinder::scan).toList();
    localPorts = scans.stream().flatMap(scan -> scan.ports().stream()).toList();
    local.scanned(localPorts);
    tell(listener -> listener.scanned(localPorts));
    List<String> found = binder.bind(scans, localPorts);
    found.stream()
        .filter(problem -> !problems.contains(problem))
        .forEach(problem -> LOG.log(Level.WARNING, () -> problem));
    problems = List.copyOf(found);
    starting = false;
  }

  private synchronized boolean add(
      FabricMonitor.Identity identity, SourceTraits traits, Consumer<FabricMonitor> prepare) {
    if (closed || fabrics.containsKey(identity.name())) {
      return false;
    }
    FabricMonitor fabric = monitor(identity, traits);
    fabric.connection().openWith(backOff::open);
    fabric.askOfAbsentFabrics(this::absentOf);
    prepare.accept(fabric);
    fabrics.put(identity.name(), fabric);
    fabric.rename(nameMap.names());
    fabric.start(feeds);
    return true;
  }

  private FabricMonitor monitor(FabricMonitor.Identity identity, SourceTraits traits) {
    return new FabricMonitor(
        identity,
        traits,
        () -> settings,
        store,
        clock,
        new Relay(),
        new HistoryRecorder(history, identity.name()));
  }

  private void tell(Consumer<FabricListener> news) {
    for (FabricListener listener : listeners) {
      try {
        news.accept(listener);
      } catch (RuntimeException e) {
        LOG.log(Level.ERROR, "a listener failed", e);
      }
    }
  }

  private final class Relay implements FabricListener {
    @Override
    public void published(FabricMonitor fabric) {
      tell(listener -> listener.published(fabric));
      if (!byHand) {
        trackFindings();
      }
    }

    @Override
    public void happened(FabricMonitor fabric, FabricEvent event) {
      tell(listener -> listener.happened(fabric, event));
    }
  }
}
