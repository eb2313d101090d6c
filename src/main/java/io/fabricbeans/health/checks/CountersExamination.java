package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code errors} and {@code congestion} checks, which judge the last hour's increases. In a
 * file or a diagnosis they also judge what the counters held before.
 */
enum CountersExamination implements Examination {
  ERRORS(Kind.ERRORS, Kind.ERRORS_UNDATED, Kind.ERRORS_FULL, Kind.ERRORS_UNREAD),
  CONGESTION(
      Kind.CONGESTION, Kind.CONGESTION_UNDATED, Kind.CONGESTION_FULL, Kind.CONGESTION_UNREAD);

  static final int PORTS_NOTED = 5;

  /** One counter of one port, with its increase over the hour. */
  private record Reading(PortId port, Counter counter, long increase, boolean full) {}

  private final Kind rising;
  private final Kind undated;
  private final Kind full;
  private final Kind unread;

  CountersExamination(Kind rising, Kind undated, Kind full, Kind unread) {
    this.undated = undated;
    this.rising = rising;
    this.full = full;
    this.unread = unread;
  }

  private boolean covers(Counter counter) {
    return this == CONGESTION ? counter.congestion() : counter.error();
  }

  /**
   * Whether ranges apply to a counter. Those given to {@code congestion} apply to all of its own.
   */
  private boolean judges(Situation situation, Counter counter, Limits given) {
    return (covers(counter) || (this == ERRORS && counter.routineDrop()))
        && (situation.thresholds().limitsAnywhere(counter)
            || (this == CONGESTION && !given.isEmpty()));
  }

  /** The same at one port, since a rule may give a counter a limit on some links only. */
  private boolean judges(Situation situation, Reading reading, Limits given) {
    return judges(situation, reading.counter(), given)
        && (limited(situation, reading.port(), reading.counter())
            || (this == CONGESTION && !given.isEmpty()));
  }

  private static boolean limited(Situation situation, PortId port, Counter counter) {
    return !situation.thresholdsAt(port).of(counter).isEmpty();
  }

  /** Whether it is an alert that a counter is stuck at its maximum. */
  private boolean needs(Situation situation, PortId port, Counter counter) {
    return needs(situation, counter)
        && (counter == Counter.LINK_DOWNED || limited(situation, port, counter));
  }

  /** The same at any port. */
  private boolean needs(Situation situation, Counter counter) {
    return judges(situation, counter, Limits.NONE)
        || (covers(counter) && counter == Counter.LINK_DOWNED);
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    List<Reading> readings =
        readings(
            situation, counter -> judges(situation, counter, given) || needs(situation, counter));
    long worst = worst(situation, readings, given);
    // The caller's ranges are about the worst port, so no other can count for more than it does.
    Status ceiling =
        given.isEmpty() || given.judge(worst) != Status.OK || given.warning() == null
            ? Status.CRITICAL
            : Status.OK;
    Map<Subject, List<Reading>> byCable = new HashMap<>();
    Set<PortId> blind = new TreeSet<>();
    for (Reading reading : readings) {
      if (status(situation, reading, given, ceiling) != Status.OK) {
        byCable
            .computeIfAbsent(cableOf(situation, reading), unused -> new ArrayList<>())
            .add(reading);
      } else if (reading.full()
          && needs(situation, reading.port(), reading.counter())
          && linked(situation, reading.port())) {
        blind.add(reading.port());
      }
    }
    List<Finding> findings = new ArrayList<>();
    byCable.forEach((cable, faults) -> findings.add(rising(situation, cable, faults, given)));
    if (worst == 0 && given.judge(0) != Status.OK) {
      findings.add(
          Finding.of(
              rising,
              Subject.FABRIC,
              given.judge(0),
              "no counter has grown, and the given range alerts on an increase of 0"));
    }
    UndatedFindings held =
        new UndatedFindings(situation, counter -> judges(situation, counter, given), given);
    held.ofCables(undated).forEach(findings::add);
    held.ofDoubtfulPorts(unread).forEach(findings::add);
    blind.removeAll(held.namedFull());
    blind.forEach(port -> findings.add(full(situation, port)));
    findings.addAll(UnreadPorts.findings(situation, unread, Status.UNKNOWN));
    if (this == CONGESTION) {
      findings.addAll(new TreeFindings(situation).findings());
    }
    return findings;
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return situation.counterDoubt();
  }

  @Override
  public Coverage coverage(Situation situation) {
    int ports = 2 * situation.inventory().census().links();
    return new Coverage(Math.min(ports, situation.snapshot().sweeps().read()), ports, "port");
  }

  @Override
  public @Nullable String partial(Situation situation) {
    String unread = UnreadPorts.partial(situation);
    return unread != null ? unread : Examination.super.partial(situation);
  }

  @Override
  public boolean mostlyBlind(Situation situation) {
    Set<PortId> silent = situation.snapshot().sweeps().unread();
    int read = coverage(situation).read();
    return silent.size() > read && new UnreadCauses(situation).accountedFor(silent).size() > read;
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    if (earlier.kind() == Kind.ERRORS && earlier.cable() != null) {
      return FormerCables.keepsItsErrors(situation, requireNonNull(earlier.cable()));
    }
    if (earlier.kind().isCongestionTree()) {
      return new TreeFindings(situation).awaits(earlier);
    }
    return earlier.kind() == unread
        && UnreadPorts.justStarted(situation)
        && situation.snapshot().sweeps().unread().containsAll(earlier.subject().ports())
        && new UnreadCauses(situation).accountedFor(earlier.subject().ports()).isEmpty();
  }

  @Override
  public boolean rangesDecideFindings() {
    return true;
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    List<Reading> readings =
        readings(
            situation, counter -> judges(situation, counter, given) || needs(situation, counter));
    for (Counter counter : Counter.ALL) {
      if (covers(counter) && !judges(situation, counter, given) && !needs(situation, counter)) {
        readings.addAll(worthANote(situation, counter));
      }
    }
    long cables = Examination.count(findings, rising);
    long stuck = Examination.count(findings, full);
    List<Metric> metrics = new ArrayList<>();
    metrics.add(Metric.count("cables", cables));
    metrics.add(Metric.count("worst_increase", worst(situation, readings, given), given));
    metrics.add(Metric.count("full", stuck));
    metrics.add(Metric.count("unread", Examination.count(findings, unread)));
    if (situation.traits().undatedCounts()) {
      metrics.add(Metric.count("undated", Examination.count(findings, undated)));
    }
    List<String> notes = notes(situation, readings, given);
    if (stuck > 0) {
      // Plugin output has no other place for advice.
      notes.add(full.advice());
    }
    if (this == CONGESTION) {
      long wait =
          readings.stream()
              .filter(each -> each.counter() == Counter.XMIT_WAIT)
              .mapToLong(Reading::increase)
              .max()
              .orElse(0);
      metrics.add(Metric.count("worst_wait", wait));
      metrics.add(Metric.count("trees", trees(findings)));
      notes.addAll(new TreeFindings(situation).notes());
    }
    return new Summary(text(situation, findings, allClear), metrics, notes)
        .alsoCounting(
            findings,
            kind ->
                kind.isCongestionTree() || Set.of(rising, undated, full, unread).contains(kind));
  }

  private static long trees(List<Finding> findings) {
    return findings.stream().filter(each -> each.kind().isCongestionTree()).count();
  }

  private String text(Situation situation, List<Finding> findings, boolean allClear) {
    long cables = Examination.count(findings, rising);
    long earlier = Examination.count(findings, undated);
    long stuck = Examination.count(findings, full);
    String growing = this == ERRORS ? " taking errors" : " congested";
    String held =
        (this == ERRORS ? " with errors" : " with discards") + " of unknown age over the limit";
    StringJoiner text = new StringJoiner(", ");
    if (trees(findings) > 0) {
      text.add(Text.count(trees(findings), "congestion tree"));
    }
    if (cables > 0) {
      text.add(Text.count(cables, "cable") + growing);
    }
    if (earlier > 0) {
      text.add(Text.count(earlier, "cable") + held);
    }
    if (cables + earlier == 0 && allClear) {
      text.add("no cable" + (situation.traits().undatedCounts() ? held : growing));
    }
    if (stuck > 0) {
      text.add(Text.count(stuck, "port") + " with a full counter");
    }
    return text.toString();
  }

  /**
   * The counters that grew in the last hour or are full. A cable's errors stay in sight when it
   * goes down, since they may be why. What it discarded does not.
   */
  private List<Reading> readings(Situation situation, Predicate<Counter> wanted) {
    CounterTable table = situation.snapshot().counters();
    List<Reading> readings = new ArrayList<>();
    for (Counter counter : Counter.ALL.stream().filter(wanted).toList()) {
      for (PortId id : table.noteworthy(counter)) {
        Reading reading = reading(situation, id, counter);
        if (linked(situation, id)
            ? reading.increase() > 0 || reading.full()
            : reading.increase() > 0 && this == ERRORS && isExpectedBack(situation, id)) {
          readings.add(reading);
        }
      }
    }
    return readings;
  }

  /** Of a counter that raises no alert, as waits do not: the full ones and the largest few. */
  private static List<Reading> worthANote(Situation situation, Counter counter) {
    CounterTable table = situation.snapshot().counters();
    return Stream.concat(
            table.saturated(counter).stream().filter(id -> linked(situation, id)),
            table
                .largest(
                    counter,
                    situation.now(),
                    PORTS_NOTED,
                    id -> linked(situation, id) && !table.saturated(id, counter))
                .stream())
        .map(id -> reading(situation, id, counter))
        .toList();
  }

  private static Reading reading(Situation situation, PortId id, Counter counter) {
    CounterTable table = situation.snapshot().counters();
    return new Reading(
        id, counter, table.increase(id, counter, situation.now()), table.saturated(id, counter));
  }

  private static Subject cableOf(Situation situation, Reading reading) {
    Link cable = situation.inventory().baseline().lastCable(reading.port());
    return cable == null ? Subject.of(reading.port()) : Subject.of(cable);
  }

  private static PortCounters counters(Situation situation, Reading reading) {
    return requireNonNull(situation.snapshot().counters().get(reading.port()));
  }

  /** Not once the cable has been accepted as gone, or its node has been replaced. */
  private static boolean isExpectedBack(Situation situation, PortId id) {
    Inventory inventory = situation.inventory();
    return inventory.baseline().lastCable(id) != null
        && !inventory.replacements().successors().containsKey(id.node());
  }

  private static boolean linked(Situation situation, PortId id) {
    Port port = situation.inventory().topology().port(id);
    return port != null && port.link().up();
  }

  private long worst(Situation situation, List<Reading> readings, Limits given) {
    long worst = 0;
    for (Reading reading : readings) {
      if (reading.increase() > worst
          && judges(situation, reading, given)
          && !situation.silenced(situation.cableOf(reading.port()))) {
        worst = reading.increase();
      }
    }
    return worst;
  }

  private Status status(Situation situation, Reading reading, Limits given, Status ceiling) {
    if (filledAt(situation, reading) != null
        && needs(situation, reading.port(), reading.counter())) {
      return Status.CRITICAL;
    }
    boolean capped = ceiling == Status.OK && !situation.silenced(situation.cableOf(reading.port()));
    return capped || reading.increase() == 0 || !judges(situation, reading, given)
        ? Status.OK
        : given.judge(
            BigDecimal.valueOf(reading.increase()),
            situation.thresholdsAt(reading.port()).of(reading.counter()));
  }

  private static @Nullable Instant filledAt(Situation situation, Reading reading) {
    return reading.full()
        ? counters(situation, reading).filledWhileWatched().get(reading.counter())
        : null;
  }

  private Finding rising(Situation situation, Subject cable, List<Reading> faults, Limits given) {
    faults.sort(
        Comparator.comparingLong(Reading::increase)
            .reversed()
            .thenComparing(each -> situation.names().show(each.port())));
    Status status =
        faults.stream()
            .map(each -> status(situation, each, given, Status.CRITICAL))
            .reduce(Status.OK, Status::worse);
    Instant since =
        faults.stream()
            .flatMap(
                each ->
                    Stream.of(
                        counters(situation, each).window().since(each.counter(), situation.now()),
                        filledAt(situation, each)))
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return Finding.of(rising, cable, status, Text.some(faults, each -> show(situation, each)))
        .startedAt(since)
        .weighing((double) faults.get(0).increase());
  }

  private static String show(Situation situation, Reading reading) {
    String full = reading.full() ? " and stuck at its maximum" : "";
    return reading.counter().label()
        + " +"
        + reading.increase()
        + full
        + " at "
        + situation.names().show(reading.port())
        + (reading.counter() == Counter.XMIT_WAIT ? waited(situation, reading) : "");
  }

  private static String waited(Situation situation, Reading reading) {
    Double seconds = situation.snapshot().waits().seconds(reading.port(), reading.increase());
    Wait now = situation.waitOf(reading.port());
    return seconds == null
        ? " (" + Waits.UNKNOWN_TICK + ")"
        : ", or " + Wait.time(seconds) + (now == null ? "" : ", now " + now.show());
  }

  private Finding full(Situation situation, PortId port) {
    String counters =
        requireNonNull(situation.snapshot().counters().get(port)).saturated().stream()
            .filter(counter -> needs(situation, port, counter))
            .map(Counter::label)
            .collect(Collectors.joining(" "));
    String text = counters + " stuck at the maximum, which hides new errors";
    return Finding.of(full, Subject.of(port), Status.WARNING, text)
        .relatedTo(Stream.ofNullable(situation.inventory().farEnd(port)).toList())
        .startedAt(situation.snapshot().sweeps().watchedSince())
        .weighing(-1);
  }

  /** The largest increases that are no finding, and the full counters that are none. */
  private List<String> notes(Situation situation, List<Reading> readings, Limits given) {
    Comparator<Reading> bySize =
        Comparator.comparingLong(Reading::increase)
            .thenComparing(Reading::port)
            .thenComparing(Reading::counter, Comparator.reverseOrder());
    Queue<Reading> largest = new PriorityQueue<>(bySize);
    Map<Counter, List<PortId>> unreadable = new EnumMap<>(Counter.class);
    for (Reading reading : readings) {
      if (reading.full() && !needs(situation, reading.port(), reading.counter())) {
        unreadable
            .computeIfAbsent(reading.counter(), unused -> new ArrayList<>())
            .add(reading.port());
      } else if (reading.increase() > 0
          && (largest.size() < PORTS_NOTED || bySize.compare(reading, largest.element()) > 0)
          && status(situation, reading, given, Status.CRITICAL) == Status.OK) {
        largest.add(reading);
        if (largest.size() > PORTS_NOTED) {
          largest.remove();
        }
      }
    }
    List<String> notes = new ArrayList<>();
    largest.stream()
        .sorted(bySize.reversed())
        .forEach(
            each ->
                notes.add(
                    situation.inventory().showCable(each.port()) + ": " + show(situation, each)));
    unreadable.forEach(
        (counter, ports) ->
            notes.add(
                counter.label()
                    + " is stuck at its maximum, so its growth cannot be seen, at "
                    + Text.some(ports, situation.names()::show)));
    return notes;
  }
}
