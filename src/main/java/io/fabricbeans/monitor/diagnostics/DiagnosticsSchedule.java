package io.fabricbeans.monitor.diagnostics;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which nodes and ports are due for a reading of their physical layer. */
final class DiagnosticsSchedule {
  /** About as many ports as are read between one look at what is urgent and the next. */
  static final int BATCH = 2048;

  /** The first pass goes at least this fast, so that a small fabric is soon known. */
  private static final double FIRST_PASS_PORTS_PER_SECOND = 256;

  /** Scatters GUIDs, so that switches are spread over a pass and each keeps its place in it. */
  private static final long SCATTER = 0x9E3779B97F4A7C15L;

  /**
   * What to read next.
   *
   * @param endsPass whether every node has had its turn after this
   */
  record Batch(Set<PortId> targets, Set<PortId> changed, boolean endsPass) {}

  private final Duration interval;
  private final Set<PortId> changed = new LinkedHashSet<>();

  /** Changed ports that told nothing. The path to a new node is known only after a poll. */
  private final Set<PortId> afterNextPoll = new HashSet<>();

  private final Set<PortId> secondTries = new LinkedHashSet<>();
  private final Deque<Guid> remaining = new ArrayDeque<>();
  private OpenFindings findings = OpenFindings.NONE;
  private @Nullable Instant passStart;
  private double portsPerSecond;
  private long portsTaken;

  DiagnosticsSchedule(Duration interval) {
    this.interval = interval;
  }

  synchronized void swept(RecordedSweep sweep, boolean polled) {
    if (polled) {
      secondTries.addAll(afterNextPoll);
      afterNextPoll.clear();
    }
    if (!sweep.firstSight()) {
      sweep.change().ports().stream()
          .filter(port -> port.after() != null)
          .forEach(port -> changed.add(port.id()));
      changed.addAll(sweep.downed());
    }
  }

  /** Has both ends read of each cable whose finding is new, or has changed its kind. */
  synchronized void judged(OpenFindings open, Topology topology) {
    OpenFindings before = findings;
    findings = open;
    if (open.equals(before)) {
      return;
    }
    open.all()
        .map(OpenFinding::finding)
        // A poor signal has just been read. Reading it again would give a rate over mere seconds.
        .filter(
            each -> each.cable() != null && each.kind() != Kind.POOR_SIGNAL && !before.has(each))
        .flatMap(Finding::ports)
        .flatMap(end -> Stream.ofNullable(topology.port(end)))
        .forEach(port -> changed.addAll(ends(port)));
  }

  synchronized void read(Batch batch, Readings readings) {
    batch.changed().stream()
        .filter(id -> !readings.ports().containsKey(id))
        .forEach(afterNextPoll::add);
  }

  /** What is due, or null if nothing is. What has changed takes at most half of a batch. */
  synchronized @Nullable Batch next(Topology topology, Instant now) {
    Set<PortId> fresh = take(changed);
    Set<PortId> targets = take(secondTries);
    targets.addAll(fresh);
    // Links change when their node restarts, too.
    targets.addAll(targets.stream().map(id -> PortId.ofNode(id.node())).toList());
    if (remaining.isEmpty() && (passStart == null || !now.isBefore(passStart.plus(interval)))) {
      beginPass(topology, now);
    }
    boolean underWay = !remaining.isEmpty();
    // A turn comes each second, and takes what falls due before the next.
    double seconds = Duration.between(requireNonNull(passStart), now).toMillis() / 1e3 + 1;
    int limit = targets.size() + BATCH;
    while (!remaining.isEmpty()
        && portsTaken < seconds * portsPerSecond
        && targets.size() < limit) {
      Node node = topology.node(remaining.remove());
      if (node != null) {
        targets.addAll(whole(node));
        portsTaken += node.ports().size();
      }
    }
    boolean endsPass = underWay && remaining.isEmpty();
    return targets.isEmpty() && !endsPass ? null : new Batch(targets, fresh, endsPass);
  }

  private void beginPass(Topology topology, Instant now) {
    topology.nodes().keySet().stream()
        .sorted(Comparator.comparingLong(guid -> guid.value() * SCATTER))
        .forEach(remaining::add);
    double even = topology.ports().count() * 1e3 / interval.toMillis();
    portsPerSecond = passStart == null ? Math.max(even, FIRST_PASS_PORTS_PER_SECOND) : even;
    portsTaken = 0;
    passStart = now;
  }

  private static Set<PortId> take(Set<PortId> from) {
    Set<PortId> taken =
        from.stream().limit(BATCH / 4).collect(Collectors.toCollection(HashSet::new));
    taken.forEach(from::remove);
    return taken;
  }

  /** The node and all its ports. */
  static List<PortId> whole(Node node) {
    return Stream.concat(Stream.of(PortId.ofNode(node.guid())), node.ports().stream().map(Port::id))
        .toList();
  }

  static List<PortId> ends(Port port) {
    return port.peer() == null ? List.of(port.id()) : List.of(port.id(), port.peer());
  }
}
