package io.fabricbeans.snapshot.links;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One time that a link went down, or a whole switch went away. {@link Cause} says what it was.
 *
 * @param at when it was noticed
 * @param endedAt when the link was Active or the switch in reach again; null until then
 */
public record Drop(Instant at, @Nullable Instant endedAt, Set<Evidence> evidence) {
  /** No host boots as quickly as this, and a check that runs every minute may miss such a drop. */
  public static final Duration SHORT = Duration.ofSeconds(30);

  /** What was seen along with a drop. Some of it comes to light only in a later sweep. */
  public enum Evidence {
    /** We had disabled the port, or it was seen to be disabled. */
    DISABLED,
    /** A switch at one end went out of reach. */
    SWITCH_LOST,
    /** Every link of one switch went down and came back between two sweeps. */
    WHOLE_SWITCH,
    /** The link was seen only to have fallen back from Active, as when a manager resets it. */
    FELL_BACK,
    /**
     * Several links of one switch were unsteady, and it or a neighbour loses management packets.
     */
    LOSSY_SWITCH,
    /** The link led to an adapter, and had run at the speed of boot firmware. */
    FROM_BOOT_SPEED,
    /** The link came back at that speed. */
    TO_BOOT_SPEED,
    /** The adapter came back without its counters. */
    COUNTERS_CLEARED,
    /** The adapter came back with another description. */
    NEW_DESCRIPTION,
    /** All the other adapters of its host dropped too. */
    WHOLE_HOST,
    /** The link was not Active, had changed in the last minutes, or only changed its rate. */
    UNSETTLED,
    /** Only a counter tells of it, which had not been read for minutes. */
    UNTIMED,
    /** The link was flapping, perhaps through drops that are forgotten by now. */
    WHILE_FLAPPING
  }

  public Drop {
    evidence = Set.copyOf(evidence);
  }

  /** Whether it has ended, and soon. */
  public boolean wasShort() {
    return endedAt != null && within(SHORT, endedAt);
  }

  /** Whether it has gone on for longer than a short drop does, ended or not. */
  boolean isLong(Instant now) {
    return !within(SHORT, requireNonNullElse(endedAt, now));
  }

  boolean within(Duration span, Instant now) {
    return at.plus(span).isAfter(now);
  }

  boolean shows(Evidence... any) {
    return Stream.of(any).anyMatch(evidence::contains);
  }

  Drop with(Evidence more) {
    Set<Evidence> all = EnumSet.of(more);
    all.addAll(evidence);
    return new Drop(at, endedAt, all);
  }

  Drop ended(Instant now) {
    return new Drop(at, now, evidence);
  }

  Drop shifted(Duration by) {
    return new Drop(at.plus(by), endedAt == null ? null : endedAt.plus(by), evidence);
  }
}
