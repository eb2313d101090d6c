package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.sweeps.RecordedSweep;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Says when tables are due, whole or for some hosts, and against which topology they hold. */
final class RoutesSchedule {
  /** OpenSM notices a change within ten seconds even without a trap. */
  private static final Duration LEAST_SETTLING = Duration.ofSeconds(10);

  /** OpenSM takes longer to route a larger fabric. */
  private static final Duration SETTLING_PER_NODE = Duration.ofMillis(2);

  private static final Duration SHORTEST_REST = Duration.ofSeconds(30);
  private static final Duration LONGEST_REST = Duration.ofMinutes(10);

  /**
   * One reading.
   *
   * @param ports those whose entries and keys are read, unless all is
   * @param changes how often the routes had been outdated when it began
   */
  record Job(boolean whole, Set<PortId> ports, long changes) {}

  private final Duration interval;
  private final FlappingCables flapping = new FlappingCables();

  /** Adapters' ports that have come, moved or bounced since their entries were last read. */
  private final Set<PortId> hosts = new HashSet<>();

  /** Ports whose counters could not be read, since the last whole pass. A route may be why. */
  private final Set<PortId> silent = new HashSet<>();

  private final Set<PortId> newlySilent = new HashSet<>();

  private Topology topology = Topology.EMPTY;
  private long changes;
  private Instant changedAt = Instant.EPOCH;
  private boolean wholeOwed = true;
  private Instant wholeBegunAt = Instant.EPOCH;
  private Instant wholeEndedAt = Instant.EPOCH;
  private Duration rest = Duration.ZERO;
  private Instant hostsReadAt = Instant.EPOCH;
  private Instant faultsReadAt = Instant.EPOCH;
  private @Nullable Instant retryAt;

  RoutesSchedule(Duration interval) {
    this.interval = interval;
  }

  /** Says whether the sweep has outdated the tables. */
  synchronized boolean swept(RecordedSweep sweep, Instant now) {
    topology = sweep.after().topology();
    if (sweep.firstSight()) {
      return false;
    }
    Rerouting seen = Rerouting.of(sweep);
    TopologyChange change = sweep.change();
    boolean outdated = seen.management();
    hosts.addAll(seen.readdressed());
    sweep.after().sweeps().unread().stream().filter(silent::add).forEach(newlySilent::add);
    for (Link link : seen.cables()) {
      boolean heeded = flapping.heeds(link, change, now);
      outdated |= heeded && (joinsSwitches(change.before(), link) || joinsSwitches(topology, link));
      if (Rerouting.carries(topology, link)) {
        link.ends().filter(end -> !Rerouting.isSwitch(topology, end.node())).forEach(hosts::add);
      }
    }
    outdated |= flapping.calmed(now).stream().anyMatch(link -> joinsSwitches(topology, link));
    if (outdated) {
      changes++;
      changedAt = now;
      wholeOwed = true;
    }
    return outdated;
  }

  private static boolean joinsSwitches(Topology topology, Link link) {
    return link.ends().allMatch(end -> Rerouting.isSwitch(topology, end.node()));
  }

  /** How long a manager is given to reroute. */
  synchronized Duration settling() {
    return LEAST_SETTLING.plus(SETTLING_PER_NODE.multipliedBy(topology.nodes().size()));
  }

  synchronized Instant changedAt() {
    return changedAt;
  }

  /** Begins the reading that is due, if one is. */
  synchronized @Nullable Job next(Instant now) {
    if (topology.nodes().isEmpty() || !SweepSchedule.passed(changedAt, settling(), now)) {
      return null;
    }
    if (SweepSchedule.passed(wholeBegunAt, interval, now)) {
      rest = Duration.ZERO;
      return whole(now);
    }
    if (wholeOwed) {
      return SweepSchedule.passed(wholeEndedAt, rest, now) ? wholeAfterChange(now) : null;
    }
    if (!SweepSchedule.passed(hostsReadAt, SHORTEST_REST, now)) {
      return null;
    }
    Set<PortId> steady = hosts.stream().filter(id -> !flaps(id)).collect(Collectors.toSet());
    if (steady.isEmpty() && newlySilent.isEmpty() && (retryAt == null || now.isBefore(retryAt))) {
      return null;
    }
    hosts.removeAll(steady);
    if (!newlySilent.isEmpty() && topology.origin() != null) {
      steady.add(topology.origin());
      steady.addAll(newlySilent);
    }
    newlySilent.clear();
    return new Job(false, steady, changes);
  }

  /** Begins a glance at the faulty parts of the tables, if one is due. */
  synchronized @Nullable Job nextGlance(Instant now) {
    if (!SweepSchedule.passed(faultsReadAt, SHORTEST_REST, now)) {
      return null;
    }
    faultsReadAt = now;
    return new Job(false, Set.of(), changes);
  }

  /** A manager that has mended a fault may have rewritten much else. */
  synchronized void oweWhole() {
    wholeOwed = true;
  }

  /** While changes keep coming, the rest between whole passes doubles. A quiet spell resets it. */
  private Job wholeAfterChange(Instant now) {
    boolean quiet = SweepSchedule.passed(wholeEndedAt, rest.plus(LONGEST_REST), now);
    rest =
        quiet || rest.isZero()
            ? SHORTEST_REST
            : Collections.min(List.of(rest.multipliedBy(2), LONGEST_REST));
    return whole(now);
  }

  private boolean flaps(PortId host) {
    Port port = topology.port(host);
    return port == null || port.peer() == null || flapping.flaps(new Link(host, port.peer()));
  }

  /** Begins a whole pass, due or not. */
  synchronized Job whole(Instant now) {
    wholeBegunAt = now;
    wholeOwed = false;
    hosts.clear();
    silent.clear();
    newlySilent.clear();
    return new Job(true, Set.of(), changes);
  }

  /** Whether the manager has had cause to reroute since the job began. */
  synchronized boolean outdated(Job job) {
    return changes != job.changes;
  }

  /** Ends a job. What it has not published is owed again, and silent switches are tried later. */
  synchronized void ended(Job job, @Nullable RoutingTables published, Instant now) {
    if (job.whole) {
      wholeEndedAt = now;
    } else {
      hostsReadAt = now;
    }
    faultsReadAt = job.whole ? now : faultsReadAt;
    wholeOwed |= published == null;
    boolean partial =
        published != null
            && published.switches().size() < published.topology().count(NodeKind.SWITCH);
    retryAt = partial ? now.plus(job.whole ? SHORTEST_REST : LONGEST_REST) : null;
  }

  /**
   * The topology to judge the tables against: without changes too recent or frequent for them to
   * show.
   */
  synchronized Topology judged() {
    if (hosts.isEmpty() && flapping.whileUp().findAny().isEmpty()) {
      return topology;
    }
    JudgedTopology judged = new JudgedTopology(topology);
    hosts.forEach(judged::hide);
    flapping.whileUp().forEach(judged::mend);
    return judged.result();
  }
}
