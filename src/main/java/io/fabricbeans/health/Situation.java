package io.fabricbeans.health;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.CounterImage;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Speed;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.links.Drops;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.traps.TrapAlarms;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that the checks of one fabric judge.
 *
 * @param trapSources each source of traps, and how it is doing
 * @param seesPortTraps whether one of them can deliver traps 129 to 131 now
 * @param traits those of the fabric's source
 */
public record Situation(
    Snapshot snapshot,
    TrapAlarms traps,
    List<ComponentHealth> trapSources,
    boolean seesPortTraps,
    Thresholds thresholds,
    Duration pollInterval,
    Instant now,
    SourceTraits traits) {

  /** How many poll intervals old any reading may be. */
  public static final int POLLS_UNTIL_STALE = 3;

  /** Takes the place of the interval for what an operator inspects while no pass runs. */
  private static final Duration INSPECTION_INTERVAL = Duration.ofMinutes(15);

  public Situation with(Snapshot other) {
    return new Situation(
        other, traps, trapSources, seesPortTraps, thresholds, pollInterval, now, traits);
  }

  /** This situation as if nothing were silenced. */
  public Situation ignoringSilences() {
    return new Situation(
        snapshot.with(snapshot.interventions().withSilences(List.of())),
        traps.ignoringSilences(),
        trapSources,
        seesPortTraps,
        thresholds,
        pollInterval,
        now,
        traits);
  }

  /** Whether a reading of this port's counters is recent enough for its rates to be shown. */
  public boolean countersCurrent(PortId port, long takenAtMillis) {
    return snapshot.countersLive(port) && !countersStale(Instant.ofEpochMilli(takenAtMillis));
  }

  /**
   * How much the port waited between its last two readings; null if that is not known or not
   * recent.
   */
  public @Nullable Wait waitOf(PortId port) {
    Long takenAt = snapshot.counters().takenAtMillis(port);
    return takenAt != null && countersCurrent(port, takenAt)
        ? snapshot.waits().of(port, snapshot.counters().waitTicksPerSecond(port))
        : null;
  }

  /** Whether a reading of the physical layer is recent enough to stand for the present. */
  public boolean diagnosticsCurrent(long takenAtMillis) {
    return takenAtMillis >= diagnosticsCurrentFrom();
  }

  /**
   * The time of the oldest reading of the physical layer that is still current. The pass gives way
   * to polls, so it never has less time than they have.
   */
  public long diagnosticsCurrentFrom() {
    Duration interval =
        Objects.requireNonNullElse(snapshot.physical().interval(), INSPECTION_INTERVAL);
    Duration longer = interval.compareTo(pollInterval) < 0 ? pollInterval : interval;
    return now.minus(longer.multipliedBy(POLLS_UNTIL_STALE)).toEpochMilli();
  }

  public Inventory inventory() {
    return snapshot.inventory();
  }

  /** The thresholds of the link in this port, or of a whole switch for port 0. */
  public Thresholds thresholdsAt(PortId port) {
    return thresholds.at(inventory(), port);
  }

  public Names names() {
    return snapshot.names();
  }

  /** How old data may be. */
  Duration freshFor() {
    return pollInterval.multipliedBy(POLLS_UNTIL_STALE);
  }

  public boolean stale(Instant readAt) {
    return readAt.plus(freshFor()).isBefore(now);
  }

  /**
   * How old counters may be. A fabric manager's copy of them is already up to two of its own
   * intervals old when we read it.
   */
  public Duration countersFreshFor() {
    CounterImage image = snapshot.sweeps().image();
    return image == null ? freshFor() : freshFor().plus(image.interval().multipliedBy(2));
  }

  public boolean countersStale(Instant takenAt) {
    return takenAt.plus(countersFreshFor()).isBefore(now);
  }

  public long secondsSince(Instant then) {
    return Math.max(0, Duration.between(then, now).toSeconds());
  }

  /** Why nothing can be said about the fabric, or null if the snapshot can be trusted. */
  public @Nullable String doubt() {
    Sweeps sweeps = snapshot.sweeps();
    if (sweeps.failure() != null) {
      return sweeps.failure();
    }
    if (sweeps.polledAt() == null) {
      return "the first discovery has not finished";
    }
    return stale(sweeps.polledAt())
        ? "the data is stale: the last poll ended " + secondsSince(sweeps.polledAt()) + " s ago"
        : null;
  }

  /** Why no counters can be read, or null if there are fresh ones. */
  public @Nullable String counterDoubt() {
    if (snapshot.sweeps().lacks(FileOrigin.Part.COUNTERS)) {
      return FileOrigin.Part.COUNTERS.absence();
    }
    Instant readAt = snapshot.sweeps().countersAt();
    if (readAt != null && !countersStale(readAt)) {
      return null;
    }
    CounterImage image = snapshot.sweeps().image();
    if (image != null) {
      return image.whyNoNewer();
    }
    return snapshot.managers().hasMaster()
        ? "no counters could be read: check the P_Key and SL settings"
        : "no counters: there is no master subnet manager to give the ports their LIDs and routes";
  }

  public Drops dropsOf(Link link) {
    return snapshot.history().dropsOf(link, now);
  }

  /** Whether the link in this port changed so lately that it may still be settling. */
  public boolean inGrace(PortId port) {
    PortHistory history = snapshot.history().of(port);
    return history != null
        && history.linked()
        && history.changedAt().plus(thresholdsAt(port).linkGrace()).isAfter(now);
  }

  public boolean inGrace(Link link) {
    return link.ends().anyMatch(this::inGrace);
  }

  /** Whether this port has link, and still has time to become Active. */
  public boolean comingUp(PortId id) {
    Port port = snapshot.topology().port(id);
    return port != null && !port.link().active() && cableOf(id).stream().anyMatch(this::inGrace);
  }

  /** An adapter's boot firmware runs its link at SDR until the driver takes over. */
  public boolean booting(Link link) {
    Port port = snapshot.topology().port(link.first());
    LinkRate rate = port == null ? null : port.link().rate();
    return rate != null
        && rate.speed().equals(Speed.SDR)
        && !inventory().betweenSwitches(link)
        && inGrace(link);
  }

  /** The port and the other end of its cable. */
  public List<PortId> cableOf(PortId port) {
    Link link = inventory().linkAt(port);
    return link == null ? List.of(port) : link.ends().toList();
  }

  /** Whether this port is Active, or still has time to become so. */
  public boolean serves(PortId id) {
    Port port = snapshot.topology().port(id);
    return port != null && (port.link().active() || comingUp(id));
  }

  /**
   * Whether a silence covers any of these ports, or a port that one of them has replaced. An empty
   * list is covered only by a silence of everything.
   */
  public boolean silenced(List<PortId> subject) {
    for (Silence silence : snapshot.interventions().silences()) {
      if (silence.holds(now)
          && (silence.selection().all()
              || subject.stream()
                  .flatMap(inventory().replacements()::withPredecessors)
                  .anyMatch(silence.selection()::covers))) {
        return true;
      }
    }
    return false;
  }
}
