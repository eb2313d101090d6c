package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives findings their life. A fault that comes and goes stays one finding, with its first start,
 * until it has stayed away or an operator has dealt with it.
 */
final class Tracking {
  /** How long a fault must stay away the first time, unless {@code checks.link-grace} is less. */
  private static final Duration FIRST_HOLD = Duration.ofMinutes(1);

  /**
   * How long a measured figure must stay within its limit. It may be read only four times an hour.
   */
  private static final Duration MEASURED_HOLD = Duration.ofMinutes(30);

  /** How long a fault must stay away if it has come back before. */
  private static final Duration RELAPSE_HOLD = Duration.ofMinutes(15);

  /**
   * An outage that ends sooner than this was not repaired, so the finding keeps its status for a
   * while.
   */
  private static final Duration BRIEF = Duration.ofSeconds(30);

  private final Situation situation;
  private final Inventory inventory;
  private final Instant now;

  Tracking(Situation situation) {
    this.situation = situation;
    this.inventory = situation.inventory();
    this.now = situation.now();
  }

  /**
   * One check's open findings after a look.
   *
   * @param awaited the findings that the check cannot judge yet, which stand
   */
  Map<String, OpenFinding> next(
      Map<String, OpenFinding> before, List<Finding> found, Predicate<Finding> awaited) {
    Map<String, OpenFinding> next = new LinkedHashMap<>();
    for (Finding finding : found) {
      String id = finding.id();
      OpenFinding known = before.get(id);
      next.putIfAbsent(
          id, known == null ? OpenFinding.opened(finding, now) : again(known, finding));
    }
    before.forEach(
        (id, known) ->
            next.computeIfAbsent(
                id, unused -> awaited.test(known.finding()) ? known : notFound(known)));
    return next;
  }

  private OpenFinding again(OpenFinding known, Finding found) {
    Finding last = known.finding();
    Instant start = requireNonNullElse(found.since(), now);
    boolean sameFault = isSameFault(last.kind(), found.kind());
    Finding dated =
        found.startedAt(sameFault && known.since().isBefore(start) ? known.since() : start);
    Instant began = known.lasts() && found.kind() == last.kind() ? known.began() : start;
    Status peak = known.peak().worse(found.status());
    int worse = found.status().compareTo(last.status());
    Instant easedAt = requireNonNullElse(known.easedAt(), now);
    if (worse < 0 && known.lasts() && keepsItsStatus(known, easedAt)) {
      return new OpenFinding(
          dated.as(last.status()),
          OpenFinding.Presence.FOUND,
          began,
          peak,
          easedAt,
          known.relapsed());
    }
    boolean relapse =
        (worse >= 0 && known.easedAt() != null) || (worse > 0 && peak == known.peak());
    return new OpenFinding(
        dated, OpenFinding.Presence.FOUND, began, peak, null, known.relapsed() || relapse);
  }

  /**
   * Whether a finding that changes its kind keeps its start. A node that loses many packets is at
   * times taken for missing.
   */
  private static boolean isSameFault(Kind last, Kind found) {
    return last == found
        || (last.effect().isDrop() && found.effect().isDrop())
        || last == Kind.LOSSY
        || found == Kind.LOSSY;
  }

  /** Whether a finding that has grown milder is still shown as bad as it was. */
  private boolean keepsItsStatus(OpenFinding known, Instant easedAt) {
    boolean brief =
        known.finding().kind().effect() == Effect.OUTAGE && known.began().plus(BRIEF).isAfter(now);
    return (brief || known.easedAt() != null || known.relapsed())
        && mayStayShown(known.finding())
        && waits(known, easedAt);
  }

  /** Null once it has closed. */
  private @Nullable OpenFinding notFound(OpenFinding known) {
    Finding last = known.finding();
    if (last.subject().ports().stream().anyMatch(port -> isRetired(port.node()))) {
      return null;
    }
    if (known.lasts() && !inSight(last.subject())) {
      return known.with(OpenFinding.Presence.UNSEEN, null);
    }
    Instant easedAt = known.lasts() ? now : requireNonNull(known.easedAt());
    boolean shown = known.relapsed() && known.shown() && mayStayShown(last);
    return !last.kind().effect().lingers() && waits(known, easedAt)
        ? known.with(shown ? OpenFinding.Presence.HELD : OpenFinding.Presence.FADING, easedAt)
        : null;
  }

  /** Whether the fault has yet to stay away for long enough. */
  private boolean waits(OpenFinding known, Instant easedAt) {
    Finding last = known.finding();
    Duration hold =
        last.kind().effect() == Effect.OVER_LIMIT
            ? MEASURED_HOLD
            : known.relapsed() && mayStayShown(last)
                ? RELAPSE_HOLD
                : Collections.min(List.of(FIRST_HOLD, situation.thresholds().linkGrace()));
    return easedAt.plus(hold).isAfter(now)
        && !situation.snapshot().interventions().mended(last.ports().toList(), known.began(), now);
  }

  /**
   * Whether a fault that has gone may still be shown for a while. A host's link comes and goes in
   * every boot, so a host that is back is shown as well at once. Flapping and restarts have their
   * own rules for how long they are shown.
   */
  private boolean mayStayShown(Finding last) {
    Effect effect = last.kind().effect();
    return effect != Effect.FLAPPING
        && effect != Effect.RESTART
        && !(effect.stopsHost() && last.ports().anyMatch(port -> !inventory.isSwitch(port.node())));
  }

  private boolean isRetired(Guid node) {
    return !inventory.baseline().nodes().containsKey(node)
        || inventory.replacements().successors().containsKey(node);
  }

  /**
   * Whether the subject can be seen. A finding does not close just because its cable is down or out
   * of reach.
   */
  private boolean inSight(Subject subject) {
    List<PortId> ports = subject.ports();
    if (subject instanceof Subject.OfCable cable) {
      return ports.stream()
          .anyMatch(end -> inventory.hasPeer(end) || !cable.link().equals(inventory.linkAt(end)));
    }
    return ports.stream().allMatch(port -> inventory.topology().node(port.node()) != null);
  }
}
