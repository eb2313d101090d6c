package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Status;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A finding between its opening and its closing.
 *
 * @param finding as it was last seen, with its first start and the status that it is shown with
 * @param began the start of its present spell
 * @param peak the worst status that it has had
 * @param easedAt when it went away or grew milder, until that has lasted or is undone
 * @param relapsed whether it has ever come back from that
 */
public record OpenFinding(
    Finding finding,
    Presence presence,
    Instant began,
    Status peak,
    @Nullable Instant easedAt,
    boolean relapsed) {

  /** What the last look showed of it. The names are stored. */
  public enum Presence {
    /** It was found. */
    FOUND,
    /** It was not found, and is still shown because it has come back before. */
    HELD,
    /** It was not found, and will close unless it comes back. */
    FADING,
    /** Its subject could not be seen, as when the switch in front of it is missing. */
    UNSEEN
  }

  static OpenFinding opened(Finding found, Instant now) {
    Instant start = requireNonNullElse(found.since(), now);
    return new OpenFinding(
        found.startedAt(start), Presence.FOUND, start, found.status(), null, false);
  }

  /** Whether checks show it. */
  public boolean shown() {
    return presence != Presence.FADING && presence != Presence.UNSEEN;
  }

  /** Whether the fault is there, as far as anyone has seen. */
  public boolean lasts() {
    return presence != Presence.FADING && presence != Presence.HELD;
  }

  public Instant since() {
    return requireNonNull(finding.since());
  }

  /** The finding as checks show it. */
  public Finding told() {
    boolean onAndOff =
        presence == Presence.HELD
            || (finding.kind().effect() == Effect.OUTAGE && began.isAfter(since()));
    return onAndOff ? finding.detailed(finding.detail() + ", on and off") : finding;
  }

  /**
   * Whether the two differ only in their words and figures, which change at every poll and are not
   * worth storing. The words of a flapping cable do count, because they say whether the cable is
   * down.
   */
  boolean livesAs(OpenFinding other) {
    return finding.kind() == other.finding.kind()
        && finding.status() == other.finding.status()
        && finding.sufferers().equals(other.finding.sufferers())
        && (finding.kind() != Kind.FLAPPING || finding.detail().equals(other.finding.detail()))
        && since().equals(other.since())
        && with(other.finding).equals(other);
  }

  OpenFinding with(Finding other) {
    return new OpenFinding(other, presence, began, peak, easedAt, relapsed);
  }

  OpenFinding with(Presence other, @Nullable Instant eased) {
    return new OpenFinding(finding, other, began, peak, eased, relapsed);
  }

  OpenFinding shifted(Duration by) {
    return new OpenFinding(
        finding.shifted(by),
        presence,
        began.plus(by),
        peak,
        easedAt == null ? null : easedAt.plus(by),
        relapsed);
  }
}
