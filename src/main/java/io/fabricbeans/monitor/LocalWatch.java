package io.fabricbeans.monitor;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.LocalCheck;
import io.fabricbeans.health.LocalState;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.runtime.SteadyClock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * This host's own ports. Each scan renews their states. Their counters are polled on a thread of
 * their own, since each read is a command to the adapter's firmware, which may hang.
 */
public final class LocalWatch {

  /** A scan that meets a new fabric waits for its discovery. */
  private static final Duration LONGEST_SCAN = Duration.ofSeconds(30);

  /** A new port brings a poll forward, and rates over so short a time would be noise. */
  private static final long SHORTEST_GAP_MILLIS = 500;

  private record Polled(LocalReading reading, @Nullable PortCounters counters) {}

  private final MonitorSettings settings;
  private final List<AttachmentFinder> finders;
  private final Supplier<List<FabricMonitor>> fabrics;
  private final InstantSource clock;
  private final CoalescingTask polling = new CoalescingTask("local-ports", this::poll);
  private final Map<String, LocalPort> everSeen = new ConcurrentSkipListMap<>(Text.NATURAL_ORDER);
  private final Map<String, Polled> polled = new ConcurrentHashMap<>();
  private final Map<String, LinkRate> bestRates = new ConcurrentHashMap<>();
  private volatile Set<String> present = Set.of();
  private volatile @Nullable Instant scannedAt;
  private volatile @Nullable Instant polledAt;
  private volatile Instant pollAskedAt = Instant.EPOCH;

  LocalWatch(
      MonitorSettings settings,
      List<AttachmentFinder> finders,
      Supplier<List<FabricMonitor>> fabrics,
      InstantSource clock) {
    this.settings = settings;
    this.finders = finders;
    this.fabrics = fabrics;
    this.clock = clock;
  }

  /** What is known of a port that a scan has listed. */
  public LocalState state(LocalPort seen) {
    LocalPort port = everSeen.getOrDefault(seen.label(), seen);
    boolean here = present.contains(port.label());
    Polled own = polled.get(port.label());
    if (own != null) {
      CounterSample sample = own.reading().sample();
      boolean live =
          here
              && sample != null
              && !older(Instant.ofEpochMilli(sample.takenAtMillis()), freshFor());
      return new LocalState(
          port,
          here,
          here ? port.link() : null,
          sample == null ? null : own.counters(),
          live,
          own.reading(),
          bestRates.get(port.label()));
    }
    PortId id = port.id();
    Situation situation = fabricOf(port).map(FabricMonitor::situation).orElse(null);
    if (id == null || situation == null) {
      return new LocalState(port, here, port.link(), null, false, null);
    }
    Snapshot snapshot = situation.snapshot();
    PortCounters counters = snapshot.counters().get(id);
    Port swept = snapshot.topology().port(id);
    return new LocalState(
        port,
        here,
        port.link() != null || swept == null ? port.link() : swept.link(),
        counters,
        counters != null && situation.countersCurrent(id, counters.raw().takenAtMillis()),
        null);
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
   * The {@code local} check. A port that has disappeared is held against the host until a restart.
   */
  public Verdict judge(LocalCheck.Demands demands, Limits given) {
    String doubt = scannedAt == null ? "this host's ports have not been listed yet" : staleness();
    if (doubt != null) {
      return Verdict.unknown(LocalCheck.NAME, doubt);
    }
    if (everSeen.isEmpty() && demands.minActive() == null) {
      return Verdict.unknown(LocalCheck.NAME, "this host has no port to watch");
    }
    Verdict verdict =
        LocalCheck.judge(
            everSeen.values().stream().map(this::state).toList(),
            settings.thresholds(),
            demands,
            given,
            clock.instant());
    return fabrics.get().stream().anyMatch(fabric -> fabric.identity().simulated())
        ? verdict.simulated()
        : verdict;
  }

  /** Why the figures of this host's ports are too old, or null if they are not. */
  @Nullable String staleness() {
    Instant oldest =
        Stream.of(scannedAt, polledAt)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return oldest != null && !present.isEmpty() && older(oldest, freshFor().plus(LONGEST_SCAN))
        ? "this host's ports were last read at "
            + SteadyClock.of(clock).label(oldest).truncatedTo(ChronoUnit.SECONDS)
            + ": check the kernel's log for a hung adapter"
        : null;
  }

  void scanned(List<LocalPort> ports) {
    Set<String> before = present;
    for (LocalPort port : ports) {
      LinkStatus link = port.link();
      if (link != null && link.active() && link.rate() != null) {
        bestRates.merge(
            port.label(),
            link.rate(),
            BinaryOperator.maxBy(Comparator.comparingDouble(LinkRate::dataGbps)));
      }
      everSeen.put(port.label(), port);
    }
    present = ports.stream().map(LocalPort::label).collect(Collectors.toUnmodifiableSet());
    scannedAt = clock.instant();
    if (!before.containsAll(present)) {
      polledAt = scannedAt;
      polling.request();
    }
  }

  void tick(Instant now) {
    if (SweepSchedule.passed(pollAskedAt, settings.pollInterval(), now)) {
      pollAskedAt = now;
      polling.request();
    }
  }

  void close() throws InterruptedException {
    polling.close();
  }

  private void poll() {
    for (String label : present) {
      LocalPort port = requireNonNull(everSeen.get(label));
      finders.stream()
          .flatMap(finder -> finder.read(port, clock.instant()).stream())
          .findFirst()
          .ifPresent(reading -> polled.put(label, next(polled.get(label), reading)));
    }
    polledAt = clock.instant();
  }

  private static Polled next(@Nullable Polled last, LocalReading reading) {
    PortCounters known = last == null ? null : last.counters();
    CounterSample sample = reading.sample();
    if (sample == null
        || (known != null
            && sample.takenAtMillis() - known.raw().takenAtMillis() < SHORTEST_GAP_MILLIS)) {
      return new Polled(reading, known);
    }
    return new Polled(
        reading, known == null ? PortCounters.first(sample) : known.next(sample, true));
  }

  private Duration freshFor() {
    return settings.pollInterval().multipliedBy(Situation.POLLS_UNTIL_STALE);
  }

  private boolean older(Instant then, Duration span) {
    return then.plus(span).isBefore(clock.instant());
  }
}
