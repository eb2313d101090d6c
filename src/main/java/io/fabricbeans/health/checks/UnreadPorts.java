package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Active ports whose counters are missing for longer than a reroute could explain. */
final class UnreadPorts {
  private static final Duration TIME_FOR_TABLES = Duration.ofMinutes(1);

  private UnreadPorts() {}

  /** One finding for each such port, unless another check has found the cause. */
  static List<Finding> findings(Situation situation, Kind kind, Status status) {
    Snapshot snapshot = situation.snapshot();
    List<Finding> findings = new ArrayList<>();
    UnreadCauses causes = new UnreadCauses(situation);
    for (PortId id : snapshot.sweeps().unread()) {
      Port port = snapshot.topology().port(id);
      Long takenAt = snapshot.counters().takenAtMillis(id);
      Instant last = takenAt == null ? null : Instant.ofEpochMilli(takenAt);
      if (port != null
          && port.peer() != null
          && (last == null || (situation.countersStale(last) && !justStarted(situation)))
          && !situation.inGrace(id)
          && !awaitsTables(situation, last)
          && mustAnswer(situation, id, port.peer())) {
        UnreadCauses.Cause cause = causes.of(id);
        if (cause.found()) {
          continue;
        }
        findings.add(
            Finding.of(kind, Subject.of(id), status, "counters cannot be read" + cause.words())
                .relatedTo(List.of(port.peer()))
                .startedAt(last == null ? snapshot.since(id) : last)
                .weighing(-1));
      }
    }
    return findings;
  }

  /** What a check of counters says of its coverage, where another check has found the cause. */
  static @Nullable String partial(Situation situation) {
    return new UnreadCauses(situation).summary(situation.snapshot().sweeps().unread());
  }

  /**
   * Whether more than {@code read} ports are unread because of a fault that another check has
   * found.
   */
  static boolean outnumber(Situation situation, int read) {
    Set<PortId> unread = situation.snapshot().sweeps().unread();
    return unread.size() > read && new UnreadCauses(situation).accountedFor(unread).size() > read;
  }

  /** Just after a start, a stored finding stands while its port stays unread for no known cause. */
  static boolean stands(Situation situation, Finding earlier) {
    List<PortId> ports = earlier.subject().ports();
    return justStarted(situation)
        && situation.snapshot().sweeps().unread().containsAll(ports)
        && new UnreadCauses(situation).accountedFor(ports).isEmpty();
  }

  /** Whether the tables, which are read when a port falls silent, may yet show the cause. */
  private static boolean awaitsTables(Situation situation, @Nullable Instant last) {
    RoutingState routing = situation.snapshot().routing();
    Instant since = last == null ? situation.snapshot().sweeps().watchedSince() : last;
    return routing.interval() != null
        && !situation.traits().undatedCounts()
        && (last != null || routing.analysis() == null)
        && since.plus(TIME_FOR_TABLES).isAfter(situation.now());
  }

  /**
   * Whether the daemon has only just started. Stored counters bear the time of their last change,
   * so at first their age says nothing.
   */
  static boolean justStarted(Situation situation) {
    return !situation.countersStale(situation.snapshot().sweeps().watchedSince());
  }

  /** A switch's SHARP node need not answer, and a lossy switch has a finding of its own. */
  private static boolean mustAnswer(Situation situation, PortId port, PortId peer) {
    KnownNode node = situation.inventory().baseline().nodes().get(port.node());
    Set<Guid> lossy = situation.snapshot().sweeps().lossy();
    return (node == null || !node.aggregationNode())
        && !lossy.contains(port.node())
        && !lossy.contains(peer.node());
  }
}
