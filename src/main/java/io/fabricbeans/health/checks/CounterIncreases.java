package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The last hour's increases of the counters that {@code errors} or {@code congestion} judges, held
 * against their limits.
 */
final class CounterIncreases {
  static final int PORTS_NOTED = 5;

  /** One counter of one port, with its increase over the hour. */
  private record Reading(PortId port, Counter counter, long increase, boolean full) {}

  private final Situation situation;
  private final CounterTable table;
  private final Limits given;
  private final boolean congestion;
  private final List<Reading> readings = new ArrayList<>();
  private final long worst;
  private @Nullable List<Reading> noted;

  /** {@code given} holds the caller's ranges. */
  CounterIncreases(Situation situation, Limits given, boolean congestion) {
    this.situation = situation;
    this.table = situation.snapshot().counters();
    this.given = given;
    this.congestion = congestion;
    Counter.ALL.stream().filter(this::isWatched).forEach(this::read);
    long most = 0;
    for (Reading reading : readings) {
      if (reading.increase() > most && isJudged(reading) && !isSilenced(reading)) {
        most = reading.increase();
      }
    }
    this.worst = most;
  }

  /**
   * A cable's errors still count after it goes down, since they may be why it did. Its discards do
   * not.
   */
  private void read(Counter counter) {
    for (PortId port : table.noteworthy(counter)) {
      Reading reading = reading(port, counter);
      if (isUp(port)
          ? reading.increase() > 0 || reading.full()
          : reading.increase() > 0 && !congestion && isExpectedBack(port)) {
        readings.add(reading);
      }
    }
  }

  /**
   * Whether the counter's increase has a limit on any link. The caller's ranges are a limit on
   * every counter of congestion.
   */
  boolean isJudged(Counter counter) {
    return isLimitedAnywhere(counter) || (congestion && counter.congestion() && !given.isEmpty());
  }

  /** The same at one port, since a rule may give a counter a limit on some links only. */
  private boolean isJudged(Reading reading) {
    return isJudged(reading.counter())
        && (isLimited(reading.port(), reading.counter()) || (congestion && !given.isEmpty()));
  }

  private boolean isWatched(Counter counter) {
    return isJudged(counter) || (covers(counter) && counter == Counter.LINK_DOWNED);
  }

  /** Whether it is a finding that this counter is stuck at its maximum. */
  private boolean mustCount(PortId port, Counter counter) {
    return (covers(counter) && counter == Counter.LINK_DOWNED)
        || (isLimitedAnywhere(counter)
            && (counter == Counter.LINK_DOWNED || isLimited(port, counter)));
  }

  private boolean covers(Counter counter) {
    return congestion ? counter.congestion() : counter.error();
  }

  private boolean isLimitedAnywhere(Counter counter) {
    return (covers(counter) || (!congestion && counter.routineDrop()))
        && situation.thresholds().limitsAnywhere(counter);
  }

  private boolean isLimited(PortId port, Counter counter) {
    return !situation.thresholdsAt(port).of(counter).isEmpty();
  }

  /**
   * The largest increase that is judged and not silenced. The caller's ranges apply to this figure.
   */
  long worst() {
    return worst;
  }

  long worstWait() {
    return noted().stream()
        .filter(each -> each.counter() == Counter.XMIT_WAIT)
        .mapToLong(Reading::increase)
        .max()
        .orElse(0);
  }

  /** One finding for each cable with a counter over its limit. */
  List<Finding> overLimit(Kind kind) {
    Map<Subject, List<Reading>> byCable = new HashMap<>();
    for (Reading reading : readings) {
      if (alerts(reading)) {
        Link cable = situation.inventory().baseline().lastCable(reading.port());
        byCable
            .computeIfAbsent(
                cable == null ? Subject.of(reading.port()) : Subject.of(cable),
                unused -> new ArrayList<>())
            .add(reading);
      }
    }
    List<Finding> findings = new ArrayList<>();
    byCable.forEach((cable, faults) -> findings.add(overLimit(kind, cable, faults)));
    if (worst == 0 && given.judge(0) != Status.OK) {
      findings.add(
          Finding.of(
              kind,
              Subject.FABRIC,
              given.judge(0),
              "no counter has grown, and the given range alerts on an increase of 0"));
    }
    return findings;
  }

  private Finding overLimit(Kind kind, Subject cable, List<Reading> faults) {
    faults.sort(
        Comparator.comparingLong(Reading::increase)
            .reversed()
            .thenComparing(each -> situation.names().show(each.port())));
    Status status = faults.stream().map(this::status).reduce(Status.OK, Status::worse);
    Instant since =
        faults.stream()
            .flatMap(
                each ->
                    Stream.of(
                        counters(each.port()).window().since(each.counter(), situation.now()),
                        filledAt(each)))
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null);
    return Finding.of(kind, cable, status, Text.some(faults, this::show))
        .startedAt(since)
        .weighing((double) faults.get(0).increase());
  }

  /** One finding for each port with a counter that was stuck at its maximum before we watched. */
  List<Finding> stuck(Kind kind, Set<PortId> reportedElsewhere) {
    return readings.stream()
        .filter(each -> each.full() && mustCount(each.port(), each.counter()) && !alerts(each))
        .map(Reading::port)
        .filter(port -> isUp(port) && !reportedElsewhere.contains(port))
        .distinct()
        .sorted()
        .map(port -> stuck(kind, port))
        .toList();
  }

  private Finding stuck(Kind kind, PortId port) {
    String counters =
        counters(port).saturated().stream()
            .filter(counter -> mustCount(port, counter))
            .map(Counter::label)
            .collect(Collectors.joining(" "));
    return Finding.of(
            kind,
            Subject.of(port),
            Status.WARNING,
            counters + " stuck at the maximum, which hides new errors")
        .relatedTo(Stream.ofNullable(situation.inventory().farEnd(port)).toList())
        .startedAt(situation.snapshot().sweeps().watchedSince())
        .weighing(-1);
  }

  /** The largest increases that are no finding, and the stuck counters that are none. */
  List<String> notes() {
    Comparator<Reading> bySize =
        Comparator.comparingLong(Reading::increase)
            .thenComparing(Reading::port)
            .thenComparing(Reading::counter, Comparator.reverseOrder());
    Queue<Reading> largest = new PriorityQueue<>(bySize);
    Map<Counter, List<PortId>> stuck = new EnumMap<>(Counter.class);
    for (Reading reading : noted()) {
      if (reading.full() && !mustCount(reading.port(), reading.counter())) {
        stuck.computeIfAbsent(reading.counter(), unused -> new ArrayList<>()).add(reading.port());
      } else if (reading.increase() > 0
          && (largest.size() < PORTS_NOTED || bySize.compare(reading, largest.element()) > 0)
          && status(reading) == Status.OK) {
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
            each -> notes.add(situation.inventory().showCable(each.port()) + ": " + show(each)));
    stuck.forEach(
        (counter, ports) ->
            notes.add(
                counter.label()
                    + " is stuck at its maximum, so its growth cannot be seen, at "
                    + Text.some(ports, situation.names()::show)));
    return notes;
  }

  /**
   * The readings, and of each counter that has no limit, such as the waits, the stuck ones and the
   * largest few.
   */
  private List<Reading> noted() {
    if (noted == null) {
      List<Reading> all = new ArrayList<>(readings);
      for (Counter counter : Counter.ALL) {
        if (covers(counter) && !isWatched(counter)) {
          Predicate<PortId> counting = port -> isUp(port) && !table.saturated(port, counter);
          Stream.concat(
                  table.saturated(counter).stream().filter(this::isUp),
                  table.largest(counter, situation.now(), PORTS_NOTED, counting).stream())
              .forEach(port -> all.add(reading(port, counter)));
        }
      }
      noted = all;
    }
    return noted;
  }

  /**
   * The caller's ranges are about the worst port. If that port passes, no other increase alerts.
   */
  private boolean alerts(Reading reading) {
    boolean excused =
        given.warning() != null && given.judge(worst) == Status.OK && !isSilenced(reading);
    return excused ? hasFilled(reading) : status(reading) != Status.OK;
  }

  private Status status(Reading reading) {
    if (hasFilled(reading)) {
      return Status.CRITICAL;
    }
    return reading.increase() == 0 || !isJudged(reading)
        ? Status.OK
        : given.judge(
            BigDecimal.valueOf(reading.increase()),
            situation.thresholdsAt(reading.port()).of(reading.counter()));
  }

  private boolean hasFilled(Reading reading) {
    return filledAt(reading) != null && mustCount(reading.port(), reading.counter());
  }

  private @Nullable Instant filledAt(Reading reading) {
    return reading.full()
        ? counters(reading.port()).filledWhileWatched().get(reading.counter())
        : null;
  }

  private String show(Reading reading) {
    return reading.counter().label()
        + " +"
        + reading.increase()
        + (reading.full() ? " and stuck at its maximum" : "")
        + " at "
        + situation.names().show(reading.port())
        + (reading.counter() == Counter.XMIT_WAIT ? waited(reading) : "");
  }

  private String waited(Reading reading) {
    Double seconds = situation.snapshot().waits().seconds(reading.port(), reading.increase());
    Wait now = situation.waitOf(reading.port());
    return seconds == null
        ? " (" + Waits.UNKNOWN_TICK + ")"
        : ", or " + Wait.time(seconds) + (now == null ? "" : ", now " + now.show());
  }

  private Reading reading(PortId port, Counter counter) {
    return new Reading(
        port,
        counter,
        table.increase(port, counter, situation.now()),
        table.saturated(port, counter));
  }

  private PortCounters counters(PortId port) {
    return requireNonNull(table.get(port));
  }

  private boolean isSilenced(Reading reading) {
    return situation.silenced(situation.cableOf(reading.port()));
  }

  /** False once the cable has been accepted as gone, or its node has been replaced. */
  private boolean isExpectedBack(PortId port) {
    Inventory inventory = situation.inventory();
    return inventory.baseline().lastCable(port) != null
        && !inventory.replacements().successors().containsKey(port.node());
  }

  private boolean isUp(PortId id) {
    return situation.snapshot().topology().isUp(id);
  }
}
