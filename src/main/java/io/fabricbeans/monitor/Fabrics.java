package io.fabricbeans.monitor;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.NoticeFeed;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.sweeps.Connection;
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
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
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
    scan();
    fabrics.values().forEach(FabricMonitor::awaitFirstAttempt);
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
    List<String> found =
        new ArrayList<>(
            scans.stream().flatMap(scan -> scan.problems().stream()).distinct().toList());
    localPorts = scans.stream().flatMap(scan -> scan.ports().stream()).toList();
    local.scanned(localPorts);
    tell(listener -> listener.scanned(localPorts));
    Map<String, List<Attachment>> byFabric = new HashMap<>();
    List<Attachment> usable = inOrder(scans.stream().flatMap(scan -> scan.usable().stream()));
    backOff.retain(usable);
    for (Attachment attachment : usable) {
      try {
        attach(attachment, byFabric);
      } catch (FabricException e) {
        found.add(String.valueOf(e.getMessage()));
      }
    }
    Map<String, String> whyDown = downPorts();
    fabrics.forEach(
        (name, fabric) -> {
          String why =
              found.isEmpty()
                  ? whyDown.getOrDefault(name, "no port of this host leads to it any more")
                  : found.get(0);
          fabric.offer(byFabric.getOrDefault(name, List.of()), why);
        });
    found.stream()
        .filter(problem -> !problems.contains(problem))
        .forEach(problem -> LOG.log(Level.WARNING, () -> problem));
    problems = List.copyOf(found);
    starting = false;
  }

  /** Named ports go first, so that an unnamed one on the same subnet joins them. */
  private List<Attachment> inOrder(Stream<Attachment> attachments) {
    return attachments
        .sorted(
            Comparator.comparing((Attachment each) -> namer.known(each.key(), each.label()) == null)
                .thenComparing(Attachment::label, Text.NATURAL_ORDER))
        .toList();
  }

  private void attach(Attachment attachment, Map<String, List<Attachment>> byFabric)
      throws FabricException {
    if (namer.known(attachment.key(), attachment.label()) == null) {
      // Only a fabric that has been discovered can tell whether this port is on it.
      fabrics.values().stream()
          .filter(fabric -> fabric.identity().technology() == attachment.technology())
          .forEach(FabricMonitor::awaitFirstAttempt);
    }
    FabricNamer.Binding binding = namer.bind(attachment, fabrics.values());
    byFabric.computeIfAbsent(binding.fabric(), unused -> new ArrayList<>()).add(attachment);
    FabricMonitor.Identity identity =
        new FabricMonitor.Identity(
            binding.fabric(), attachment.technology(), attachment.simulated());
    Connection.Opened opened = binding.opened();
    boolean added =
        add(
            identity,
            attachment.traits(),
            fabric -> {
              fabric.offer(List.of(attachment), "");
              if (opened != null) {
                fabric.connection().adopt(opened);
              }
            });
    if (!added && opened != null) {
      opened.source().close();
    }
  }

  /** A fabric whose ports are down at the start is still a fabric, and must not go unnoticed. */
  private Map<String, String> downPorts() {
    Map<String, String> whyDown = new HashMap<>();
    for (LocalPort port : localPorts) {
      Address address = port.address();
      LinkStatus link = port.link();
      String name =
          address == null || link == null || link.up()
              ? null
              : namer.known(address.portGuid().toString(), port.label());
      if (name != null) {
        String why =
            port.label()
                + " is skipped: "
                + Objects.requireNonNullElse(port.skipReason(), "it is down");
        whyDown.put(name, why);
        add(
            new FabricMonitor.Identity(name, port.technology(), false),
            SourceTraits.usualFor(port.technology()),
            fabric -> fabric.offer(List.of(), why));
      }
    }
    return whyDown;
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
      judging.request();
    }

    @Override
    public void happened(FabricMonitor fabric, FabricEvent event) {
      tell(listener -> listener.happened(fabric, event));
    }
  }
}
