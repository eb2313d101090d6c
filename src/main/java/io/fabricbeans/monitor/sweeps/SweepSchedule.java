package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides when polls, discoveries and follow-up refreshes are due. */
public final class SweepSchedule {
  private static final Duration RETRY = Duration.ofSeconds(3);
  private static final Duration DISCOVERY_GAP = Duration.ofSeconds(10);
  private static final Duration FIRST_FOLLOW_UP = Duration.ofMillis(500);

  private final Duration pollInterval;
  private final Duration discoveryInterval;

  private Instant lastPoll = Instant.EPOCH;
  private Instant lastDiscovery = Instant.EPOCH;
  private Instant lastFollowUp = Instant.EPOCH;
  private Duration discoveryGap = DISCOVERY_GAP;
  private Duration followUpGap = FIRST_FOLLOW_UP;
  private boolean discoveryWanted;

  public SweepSchedule(Duration pollInterval, Duration discoveryInterval) {
    this.pollInterval = pollInterval;
    this.discoveryInterval = discoveryInterval;
  }

  Duration pollInterval() {
    return pollInterval;
  }

  /** Asks for a discovery as soon as the rate limit allows. */
  public synchronized void wantDiscovery() {
    discoveryWanted = true;
  }

  synchronized void starting(Sweeps.Kind kind, Instant now) {
    if (kind != Sweeps.Kind.REFRESH) {
      lastPoll = now;
    }
    if (kind == Sweeps.Kind.DISCOVERY) {
      // Discoveries that keep being asked for come ever more rarely; a quiet spell ends that.
      boolean hurried = !passed(lastDiscovery, discoveryGap.multipliedBy(2), now);
      discoveryGap =
          hurried && discoveryWanted
              ? min(discoveryGap.multipliedBy(2), discoveryInterval)
              : DISCOVERY_GAP;
      lastDiscovery = now;
      discoveryWanted = false;
    }
  }

  synchronized void ended(RecordedSweep sweep) {

    Managers after = sweep.after().managers();
    boolean newMaster = sweep.newMaster();
    if (newMaster && !sweep.firstSight()) {
      discoveryGap = DISCOVERY_GAP;
    }
    discoveryWanted |= (newMaster && !sweep.firstSight()) || !after.hasMaster();
    if (newMaster
        || sweep.change().ports().stream()
            .anyMatch(
                port -> port.newPeer() != null && (port.oldPeer() == null || port.wentDown()))) {
      followUpGap = FIRST_FOLLOW_UP;
    }
  }

  /** The sweep that is due, or null if none is. */
  public synchronized Sweeps.@Nullable Kind due(Snapshot snapshot, Instant now) {
    if (snapshot.sweeps().failure() != null || snapshot.sweeps().discoveredAt() == null) {
      return passed(lastPoll, RETRY, now) ? Sweeps.Kind.DISCOVERY : null;
    }
    if (passed(lastDiscovery, discoveryInterval, now)
        || (discoveryWanted && passed(lastDiscovery, discoveryGap, now))) {
      return Sweeps.Kind.DISCOVERY;
    }
    return passed(lastPoll, pollInterval, now) ? Sweeps.Kind.POLL : null;
  }

  /** The nodes whose new links are to be read again now, to see whether they have become Active. */
  public synchronized Set<Guid> followUps(Snapshot snapshot, Thresholds thresholds, Instant now) {
    if (!snapshot.managers().hasMaster()
        || snapshot.sweeps().failure() != null
        || !passed(lastFollowUp, followUpGap, now)) {
      return Set.of();
    }
    // One more look after the grace period keeps a link that made it from being called stuck.

    Set<Guid> nodes =
        snapshot.inventory().differences().inactive().stream()
            .filter(
                link ->
                    link.ends().anyMatch(end -> snapshot.history().of(end) != null)
                        && snapshot
                            .since(link)
                            .plus(thresholds.at(snapshot.inventory(), link.first()).linkGrace())
                            .isAfter(lastFollowUp))
            .flatMap(Link::ends)
            .map(PortId::node)
            .collect(Collectors.toSet());
    if (!nodes.isEmpty()) {
      lastFollowUp = now;
      followUpGap = min(followUpGap.multipliedBy(2), DISCOVERY_GAP);
    }
    return nodes;
  }

  public static boolean passed(Instant then, Duration span, Instant now) {
    // Ticks jitter, and one that comes a moment early should not cost a whole second.
    return Duration.between(then, now).plusMillis(100).compareTo(span) >= 0;
  }

  private static Duration min(Duration a, Duration b) {
    return a.compareTo(b) <= 0 ? a : b;
  }
}
