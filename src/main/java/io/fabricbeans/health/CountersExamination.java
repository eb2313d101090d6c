package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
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
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code errors} and {@code congestion} checks, which judge the last hour's increases. */
enum CountersExamination implements Examination {
  ERRORS,
  CONGESTION;

  private static final String RISING = "rising";
  private static final String FULL = "full";
  private static final String UNREAD = "unread";
  private static final int PORTS_NOTED = 5;

  /** One counter of one port, with its increase over the hour. */
  private record Reading(PortId port, Counter counter, long increase, boolean full) {}

  private boolean covers(Counter counter) {
    return this == CONGESTION ? counter.congestion() : counter.error();
  }

  /**
   * Whether ranges apply to a counter. Those given to {@code congestion} apply to all of its own.
   */
  private boolean judges(Situation situation, Counter counter, Limits given) {
    return (covers(counter) || (this == ERRORS && counter.routineDrop()))
        && (!situation.thresholds().of(counter).isEmpty()
            || (this == CONGESTION && !given.isEmpty()));
  }

  /** Whether it is an alert that a counter is stuck at its maximum. */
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
    Map<List<PortId>, List<Reading>> byCable = new HashMap<>();
    Set<PortId> blind = new TreeSet<>();
    for (Reading reading : readings) {
      if (status(situation, reading, given, ceiling) != Status.OK) {
        byCable
            .computeIfAbsent(situation.cableOf(reading.port()), unused -> new ArrayList<>())
            .add(reading);
      } else if (reading.full() && needs(situation, reading.counter())) {
        blind.add(reading.port());
      }
    }
    List<Finding> findings = new ArrayList<>();
    byCable.forEach((cable, faults) -> findings.add(rising(situation, cable, faults, given)));
    if (worst == 0 && given.judge(0) != Status.OK) {
      findings.add(
          Finding.general(
              given.judge(0), RISING, "the worst increase, 0, is in the alert range", null));
    }
    together(situation, blind, ports -> full(situation, ports), findings);
    together(situation, unread(situation), ports -> unread(situation, ports), findings);
    return findings;
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return situation.counterDoubt();
  }

  @Override
  public List<Finding> shown(Situation situation, List<Finding> findings) {
    return LossySwitches.joined(situation, findings, RISING);
  }

  @Override
  public Status status(List<Finding> findings, Limits given) {
    return Verdict.worst(findings);
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean someSilenced) {
    List<Reading> readings =
        readings(
            situation, counter -> judges(situation, counter, given) || needs(situation, counter));
    for (Counter counter : Counter.ALL) {
      if (covers(counter) && !judges(situation, counter, given) && !needs(situation, counter)) {
        readings.addAll(worthANote(situation, counter));
      }
    }
    long rising = Examination.count(findings, RISING);
    long full = subjects(findings, FULL);
    long unread = subjects(findings, UNREAD);
    long ports = 2L * situation.inventory().census().links();
    StringJoiner text = new StringJoiner(", ");
    String over = this == ERRORS ? " taking errors" : " congested";
    if (rising > 0 || !someSilenced) {
      text.add((rising > 0 ? Text.count(rising, "cable") : "no cable") + over);
    }
    if (full > 0) {
      text.add(Text.count(full, "port") + " with a full counter");
    }
    text.add(unread > 0 ? unread + " of " + ports + " ports unread" : Text.count(ports, "port"));
    List<Metric> metrics = new ArrayList<>();
    metrics.add(Metric.count("cables", rising));
    metrics.add(Metric.count("worst_increase", worst(situation, readings, given), given));
    metrics.add(Metric.count("full", full));
    metrics.add(Metric.count("unread", unread));
    if (this == CONGESTION) {
      long wait =
          readings.stream()
              .filter(each -> each.counter() == Counter.XMIT_WAIT)
              .mapToLong(Reading::increase)
              .max()
              .orElse(0);
      metrics.add(Metric.count("worst_wait", wait));
    }
    return new Summary(text.toString(), metrics, notes(situation, readings, given));
  }

  /** The counters of ports that can be reached which grew in the last hour or are full. */
  private static List<Reading> readings(Situation situation, Predicate<Counter> wanted) {
    CounterTable table = situation.snapshot().counters();
    List<Reading> readings = new ArrayList<>();
    for (Counter counter : Counter.ALL.stream().filter(wanted).toList()) {
      for (PortId id : table.noteworthy(counter)) {
        Reading reading = reading(situation, id, counter);
        if ((reading.increase() > 0 || reading.full()) && linked(situation, id)) {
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

  private static PortCounters counters(Situation situation, Reading reading) {
    return requireNonNull(situation.snapshot().counters().get(reading.port()));
  }

  /** A cable that is down has a finding in another check, and takes no more errors. */
  private static boolean linked(Situation situation, PortId id) {
    Port port = situation.inventory().topology().port(id);
    return port != null && port.link().up();
  }

  private long worst(Situation situation, List<Reading> readings, Limits given) {
    long worst = 0;
    for (Reading reading : readings) {
      if (reading.increase() > worst
          && judges(situation, reading.counter(), given)
          && !situation.silenced(situation.cableOf(reading.port()))) {
        worst = reading.increase();
      }
    }
    return worst;
  }

  private Status status(Situation situation, Reading reading, Limits given, Status ceiling) {
    if (filledAt(situation, reading) != null && needs(situation, reading.counter())) {
      return Status.CRITICAL;
    }
    boolean capped = ceiling == Status.OK && !situation.silenced(situation.cableOf(reading.port()));
    return capped || reading.increase() == 0 || !judges(situation, reading.counter(), given)
        ? Status.OK
        : given.judge(
            BigDecimal.valueOf(reading.increase()), situation.thresholds().of(reading.counter()));
  }

  private static @Nullable Instant filledAt(Situation situation, Reading reading) {
    return reading.full()
        ? counters(situation, reading).filledWhileWatched().get(reading.counter())
        : null;
  }

  private Finding rising(
      Situation situation, List<PortId> cable, List<Reading> faults, Limits given) {
    faults.sort(
        Comparator.comparingLong(Reading::increase).reversed().thenComparing(Reading::port));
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
    String text =
        situation.inventory().showCable(cable.get(0))
            + ": "
            + Text.some(faults, each -> show(situation, each));
    return Finding.about(cable, status, RISING, text, since)
        .weighing((double) faults.get(0).increase());
  }

  private static String show(Situation situation, Reading reading) {
    String full = reading.full() ? " and stuck at its maximum" : "";
    return reading.counter().label()
        + " +"
        + reading.increase()
        + full
        + " at "
        + situation.names().show(reading.port());
  }

  /** Makes one finding of the silenced ports, and one of the rest. */
  private static void together(
      Situation situation,
      Collection<PortId> ports,
      Function<List<PortId>, Finding> describe,
      List<Finding> findings) {
    ports.stream()
        .collect(Collectors.groupingBy(port -> situation.silenced(situation.cableOf(port))))
        .values()
        .forEach(group -> findings.add(describe.apply(group)));
  }

  private Finding full(Situation situation, List<PortId> ports) {
    Function<PortId, String> show =
        port ->
            situation.names().show(port)
                + requireNonNull(situation.snapshot().counters().get(port)).saturated().stream()
                    .filter(counter -> needs(situation, counter))
                    .map(Counter::label)
                    .collect(Collectors.joining(" ", " ", ""));
    String text =
        "counters stuck at their maximum hide new errors, clear them with 'fabricbeans reset' or"
            + " resetErrorCounters: "
            + Text.some(ports, show);
    return ofPorts(
        situation, ports, Status.WARNING, FULL, text, situation.snapshot().sweeps().watchedSince());
  }

  /** Active ports whose counters are missing for longer than a reroute could explain. */
  static List<PortId> unread(Situation situation) {
    Snapshot snapshot = situation.snapshot();
    return snapshot.sweeps().unread().stream()
        .sorted()
        .filter(
            id -> {
              Port port = snapshot.topology().port(id);
              PortCounters counters = snapshot.counters().get(id);
              boolean old =
                  counters == null
                      || situation.countersStale(
                          Instant.ofEpochMilli(counters.raw().takenAtMillis()));
              return port != null
                  && port.peer() != null
                  && old
                  && !situation.inGrace(id)
                  && mustAnswer(situation, id, port.peer());
            })
        .toList();
  }

  /** A switch's SHARP node need not answer, and a lossy switch has a finding of its own. */
  private static boolean mustAnswer(Situation situation, PortId port, PortId peer) {
    KnownNode node = situation.inventory().baseline().nodes().get(port.node());
    Set<Guid> lossy = situation.snapshot().sweeps().lossy();
    return (node == null || !node.aggregationNode())
        && !lossy.contains(port.node())
        && !lossy.contains(peer.node());
  }

  private static Finding unread(Situation situation, List<PortId> ports) {
    String text = "no counters from " + Text.some(ports, situation.names()::show);
    PortCounters last = situation.snapshot().counters().get(ports.get(0));
    Instant since =
        last == null
            ? situation.snapshot().since(ports.get(0))
            : Instant.ofEpochMilli(last.raw().takenAtMillis());
    return ofPorts(situation, ports, Status.UNKNOWN, UNREAD, text, since);
  }

  private static Finding ofPorts(
      Situation situation,
      List<PortId> ports,
      Status status,
      String kind,
      String text,
      Instant since) {
    return new Finding(
        status,
        kind,
        text,
        since,
        ports.stream().map(situation::cableOf).toList(),
        Set.of(),
        -1,
        kind + (situation.silenced(situation.cableOf(ports.get(0))) ? " silenced" : ""));
  }

  private static long subjects(List<Finding> findings, String kind) {
    return findings.stream()
        .filter(finding -> finding.kind().equals(kind))
        .mapToLong(finding -> finding.subjects().size())
        .sum();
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
      if (reading.full() && !needs(situation, reading.counter())) {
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
                    + " is full, so unreadable, at "
                    + Text.some(ports, situation.names()::show)));
    return notes;
  }
}
