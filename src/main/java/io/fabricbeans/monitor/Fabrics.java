package io.fabricbeans.monitor;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Thresholds;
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
import io.fabricbeans.state.saved.SavedFabric;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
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

  /** What makes the work happen. */
  private enum Drive {
    /** Calls of {@link #tick}. Findings are also tracked after each sweep. */
    TICKS,
    /** The caller sweeps, and says when findings are tracked. */
    BY_HAND,
    /** Nothing, since the one fabric is a saved one. */
    NONE
  }

  private final Drive drive;
  private final List<AttachmentFinder> finders;
  private final List<NoticeFeed> feeds;
  private final FabricMonitor.Shared shared;
  private final DaemonHealth health = new DaemonHealth(this);
  private final NameMapFile nameMap;
  private final AttachmentBinder binder;
  private final LocalWatch local;
  private final NavigableMap<String, FabricMonitor> fabrics = new ConcurrentSkipListMap<>();
  private final List<FabricListener> listeners = new CopyOnWriteArrayList<>();
  private final CoalescingTask scanning = new CoalescingTask("fabric-scan", this::scan);
  private final CoalescingTask judging =
      new CoalescingTask(
          "fabric-checks", () -> fabrics.values().forEach(FabricMonitor::watchChecks));
  private volatile MonitorSettings settings;
  private volatile List<LocalPort> localPorts = List.of();
  private volatile List<String> problems = List.of();
  private volatile boolean starting = true;
  private volatile Instant scannedAt = Instant.EPOCH;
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
    this(Drive.TICKS, settings, finders, store, feeds, history, SteadyClock.of(clock));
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

  private Fabrics(
      Drive drive,
      MonitorSettings settings,
      List<AttachmentFinder> finders,
      StateStore store,
      List<NoticeFeed> feeds,
      HistoryFile history,
      SteadyClock clock)
      throws FormatException {
    this.drive = drive;
    this.settings = settings;
    this.finders = List.copyOf(finders);
    this.feeds = List.copyOf(feeds);
    KeyBackOff backOff = new KeyBackOff(clock);
    FabricNamer namer = new FabricNamer(settings.fabricNames(), store, backOff);
    shared =
        new FabricMonitor.Shared(
            () -> this.settings,
            store,
            history,
            clock,
            new Relay(),
            backOff,
            new AbsentFabrics(this, namer));
    nameMap = new NameMapFile(settings.nodeNameMap());
    binder = new AttachmentBinder(namer, backOff, fabrics, this::add);
    local = new LocalWatch(shared.settings(), this.finders, this::all, clock);
    List.<Supplier<ComponentHealth>>of(
            store::health,
            nameMap::health,
            scanning::health,
            judging::health,
            history::health,
            () -> health.ofRules(this.settings.thresholds().rules()))
        .forEach(health::watch);
  }

  /** Fabrics that get no ticks and keep nothing. The caller begins with {@link #discoverOnce}. */
  public static Fabrics sweptByHand(
      MonitorSettings settings, List<AttachmentFinder> finders, List<NoticeFeed> feeds)
      throws FormatException {
    return new Fabrics(
        Drive.BY_HAND,
        settings,
        finders,
        new MemoryStore(),
        feeds,
        HistoryFile.OFF,
        SteadyClock.SYSTEM);
  }

  /** Just this fabric, under a clock that stands at its date. It refuses changes. */
  public static Fabrics showing(SavedFabric saved) {
    Fabrics one;
    try {
      one =
          new Fabrics(
              Drive.NONE,
              MonitorSettings.DEFAULTS,
              List.of(),
              new MemoryStore(),
              List.of(),
              HistoryFile.OF_SAVED_FABRIC,
              SteadyClock.stopped(saved.situation().now(), saved.clockOffset()));
    } catch (FormatException e) {
      throw new AssertionError("the default settings name no node-name-map", e);
    }
    var identity = new FabricMonitor.Identity(saved.name(), saved.technology(), saved.simulated());
    one.fabrics.put(
        saved.name(), new FabricMonitor(identity, saved.situation().traits(), one.shared, saved));
    one.starting = false;
    return one;
  }

  /** False if these are {@linkplain #showing a saved fabric}. */
  public boolean live() {
    return drive != Drive.NONE;
  }

  /** Starts whatever is due, and returns at once. */
  public void tick() {
    if (drive != Drive.TICKS) {
      return;
    }
    Instant now = now();
    if (SweepSchedule.passed(scannedAt, SCAN_INTERVAL, now)) {
      scannedAt = now;
      scanning.request();
      // Findings also come and go with time alone, as when a silence ends.
      judging.request();
    }
    local.tick(now);
    fabrics.values().forEach(fabric -> fabric.live().tick(settings.thresholds()));
  }

  /** In place of ticks, for a caller that sweeps by hand: finds the fabrics and discovers each. */
  public void discoverOnce() {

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
    return shared.store();
  }

  public LocalWatch local() {
    return local;
  }

  /** What ages are measured by, and what labels a time for people. */
  public SteadyClock clock() {
    return shared.clock();
  }

  /** By the {@linkplain #clock steady clock}, like every time in a snapshot. */
  public Instant now() {
    return clock().instant();
  }

  /** Whether the first look for fabrics, with its discoveries, is still under way. */
  public boolean starting() {
    return starting;
  }

  /** Whether the threads of every fabric still run. If not, only a restart helps. */
  public boolean alive() {
    return liveOnes().allMatch(FabricWorkers::alive);
  }

  /** Why fabrics cannot be reached, one line each. */
  public List<String> problems() {
    return problems;
  }

  /** The {@code monitor} check, over these fabrics and the daemon's own parts. */
  public Verdict judge(List<FabricMonitor> covered, Limits given) {
    return health.judge(covered, given, part -> true, false);
  }

  public AbsentFabrics absent() {
    return shared.absent();
  }

  /**
   * Drops what is stored of an {@linkplain #absent absent} fabric, but for its events, and says so.
   */
  public synchronized String forget(String name, String who) {
    all().forEach(FabricMonitor::live);
    return absent().forget(name, who);
  }

  public DaemonHealth health() {
    return health;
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
      for (FabricWorkers workers : liveOnes().toList()) {
        workers.close();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Stream<FabricWorkers> liveOnes() {
    return live() ? fabrics.values().stream().map(FabricMonitor::live) : Stream.empty();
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
      FabricMonitor.Identity identity, SourceTraits traits, Consumer<FabricWorkers> prepare) {
    if (closed || fabrics.containsKey(identity.name())) {
      return false;
    }
    FabricMonitor fabric = new FabricMonitor(identity, traits, shared, null);
    prepare.accept(fabric.live());
    fabrics.put(identity.name(), fabric);
    fabric.rename(nameMap.names());
    fabric.live().start(feeds);
    return true;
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
      if (drive == Drive.TICKS) {
        trackFindings();
      }
    }

    @Override
    public void happened(FabricMonitor fabric, FabricEvent event) {
      tell(listener -> listener.happened(fabric, event));
    }
  }
}
