package io.fabricbeans.monitor;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.LocalState;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.runtime.CoalescingTask;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This host's own ports. Each scan renews their states. Their counters are polled on a thread of
 * their own, since each read is a command to the adapter's firmware, which may hang.
 */
public final class LocalWatch {

  /** A scan that meets a new fabric waits for its discovery. */
  private static final Duration LONGEST_SCAN = Duration.ofSeconds(30);

  private final Supplier<MonitorSettings> settings;
  private final List<AttachmentFinder> finders;
  private final Supplier<List<FabricMonitor>> fabrics;
  private final SteadyClock clock;
  private final CoalescingTask polling = new CoalescingTask("local-ports", this::poll);
  private final LocalCommands commands;

  /** Every port since the start, but for those whose loss has been accepted. */
  private volatile List<WatchedPort> watched = List.of();

  private volatile @Nullable Instant scannedAt;
  private volatile @Nullable Instant polledAt;
  private volatile Instant pollAskedAt = Instant.EPOCH;

  LocalWatch(
      Supplier<MonitorSettings> settings,
      List<AttachmentFinder> finders,
      Supplier<List<FabricMonitor>> fabrics,
      SteadyClock clock) {
    this.settings = settings;
    this.finders = finders;
    this.fabrics = fabrics;
    this.clock = clock;
    this.commands = new LocalCommands(this, clock);
  }

  /** Operators' commands about these ports. */
  public LocalCommands commands() {
    return commands;
  }

  /** What is known of the port that a scan has listed under this one's label. */
  public LocalState state(LocalPort seen) {
    return state(
        watched.stream()
            .filter(each -> each.hasLabelOf(seen))
            .max(Comparator.comparing(WatchedPort::present))
            .orElseGet(() -> new WatchedPort(seen)));
  }

  LocalState state(WatchedPort subject) {
    LocalPort port = subject.port();
    String name = subject.name();
    boolean here = subject.present();
    WatchedPort.Polled own = subject.polled();
    if (own != null) {
      CounterSample sample = own.reading().sample();
      boolean live =
          here
              && sample != null
              && !older(Instant.ofEpochMilli(sample.takenAtMillis()), freshFor());
      return new LocalState(
          name,
          port,
          here,
          here ? port.link() : null,
          sample == null ? null : own.counters(),
          live,
          own.reading(),
          subject.bestRate());
    }
    PortId id = port.id();
    Situation situation = fabricOf(port).map(FabricMonitor::situation).orElse(null);
    if (id == null || situation == null) {
      return new LocalState(name, port, here, port.link(), null, false, null, null);
    }
    Snapshot snapshot = situation.snapshot();
    PortCounters counters = snapshot.counters().get(id);
    Port swept = snapshot.topology().port(id);
    return new LocalState(
        name,
        port,
        here,
        port.link() != null || swept == null ? port.link() : swept.link(),
        counters,
        counters != null && situation.countersCurrent(id, counters.raw().takenAtMillis()),
        null,
        null);
  }

  /** A rule can cover a port only if its fabric is watched. */
  private Thresholds thresholdsOf(LocalPort port) {
    return fabricOf(port)
        .map(fabric -> fabric.situation().thresholdsAt(requireNonNull(port.id())))
        .orElseGet(() -> settings.get().thresholds().on(port.technology()));
  }

  /** The watched fabric that has this port. */
  public Optional<FabricMonitor> fabricOf(LocalPort port) {
    PortId id = port.id();
    return fabrics.get().stream()
        .filter(
            fabric -> {
              Topology topology = fabric.snapshot().topology();
              return id != null && (topology.port(id) != null || id.equals(topology.origin()));
            })
        .findFirst();
  }

  /**
   * The {@code local} check. A port that has disappeared is held against the host until that is
   * accepted.
   */
  public Verdict judge(LocalCheck.Demands demands, Limits given) {
    String doubt = scannedAt == null ? "this host's ports have not been listed yet" : staleness();
    if (doubt != null) {
      return Verdict.unknown(LocalCheck.NAME, doubt);
    }
    if (watched.isEmpty() && demands.minActive() == null) {
      return Verdict.unknown(LocalCheck.NAME, "this host has no port to watch");
    }
    Verdict verdict =
        LocalCheck.judge(
            watched.stream().map(this::state).toList(),
            this::thresholdsOf,
            demands,
            commands.silenced(),
            given,
            clock.instant());
    return fabrics.get().stream().anyMatch(fabric -> fabric.identity().simulated())
        ? verdict.simulated()
        : verdict;
  }

  /** The ports whose state is known, of those that are watched. */
  Coverage coverage() {
    List<WatchedPort> all = watched;
    return new Coverage(
        (int) all.stream().filter(each -> each.present() && each.port().link() != null).count(),
        all.size(),
        "port");
  }

  /** Why the figures of this host's ports are too old, or null if they are not. */
  @Nullable String staleness() {
    Instant oldest =
        Stream.of(scannedAt, polledAt)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return oldest != null
            && watched.stream().anyMatch(WatchedPort::present)
            && older(oldest, freshFor().plus(LONGEST_SCAN))
        ? "this host's ports were last read at "
            + clock.label(oldest).truncatedTo(ChronoUnit.SECONDS)
            + ": check the kernel's log for a hung adapter"
        : null;
  }

  /**
   * A port is known by its GUID, since a device can be renamed. Failing that it is known by its
   * label, as one with no GUID is, and a new adapter in the place of an old one.
   */
  synchronized void scanned(List<LocalPort> ports) {
    List<WatchedPort> unmatched = new ArrayList<>(watched);
    Map<LocalPort, WatchedPort> matches = new HashMap<>();
    BiPredicate<WatchedPort, LocalPort> byGuid = WatchedPort::hasGuidOf;
    BiPredicate<WatchedPort, LocalPort> byLabel = WatchedPort::hasLabelOf;
    for (BiPredicate<WatchedPort, LocalPort> same : List.of(byGuid.and(byLabel), byGuid, byLabel)) {
      for (LocalPort port : ports) {
        unmatched.stream()
            .filter(known -> !matches.containsKey(port) && same.test(known, port))
            .findFirst()
            .ifPresent(known -> matches.put(port, known));
        unmatched.remove(matches.get(port));
      }
    }
    boolean news = false;
    for (LocalPort port : ports) {
      WatchedPort known = matches.get(port);
      news |=
          known == null
              || !known.present()
              || !known.hasLabelOf(port)
              || (port.id() != null && !known.hasGuidOf(port));
      matches.computeIfAbsent(port, WatchedPort::new).listed(port);
    }
    unmatched.forEach(lost -> lost.missing(ports.stream().anyMatch(lost::hasLabelOf)));
    watched =
        Text.sorted(
            Stream.concat(matches.values().stream(), unmatched.stream()), WatchedPort::name);
    scannedAt = clock.instant();
    if (news) {
      polledAt = scannedAt;
      polling.request();
    }
  }

  List<WatchedPort> watched() {
    return watched;
  }

  synchronized void forgetIfMissing(WatchedPort port) {
    watched = watched.stream().filter(each -> each.present() || !each.equals(port)).toList();
  }

  void pollSoon() {
    polling.request();
  }

  void tick(Instant now) {
    if (SweepSchedule.passed(pollAskedAt, settings.get().pollInterval(), now)) {
      pollAskedAt = now;
      polling.request();
    }
  }

  void close() throws InterruptedException {
    polling.close();
  }

  private void poll() {
    for (WatchedPort each : watched) {
      LocalPort port = each.port();
      if (each.present()) {
        finders.stream()
            .flatMap(finder -> finder.read(port, clock.instant()).stream())
            .findFirst()
            .ifPresent(reading -> each.read(port, reading));
      }
    }
    polledAt = clock.instant();
  }

  private Duration freshFor() {
    return settings.get().pollInterval().multipliedBy(Situation.POLLS_UNTIL_STALE);
  }

  private boolean older(Instant then, Duration span) {
    return then.plus(span).isBefore(clock.instant());
  }
}
