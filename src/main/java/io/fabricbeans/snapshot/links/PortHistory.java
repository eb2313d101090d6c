package io.fabricbeans.snapshot.links;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has lately become of the link in one port.
 *
 * @param linked whether it had a peer when last seen
 * @param changedAt when its peer or rate last changed, or it stopped being Active
 * @param drops how often it went down in the last hour, oldest first
 * @param dropCount how often it ever went down while we watched
 * @param uncounted drops that we know of, but have not yet seen in this port's LinkDownedCounter
 * @param flappingSince when it began to flap; it has stopped once it was stable for long enough
 * @param interruptedAt when it dropped after being stable, unless that turned out to be a reboot
 */
public record PortHistory(
    boolean linked,
    Instant changedAt,
    List<Drop> drops,
    long dropCount,
    int uncounted,
    @Nullable Instant flappingSince,
    @Nullable Instant interruptedAt) {

  public static final Duration MEMORY = Duration.ofHours(1);
  public static final Duration FLAP_WINDOW = Duration.ofMinutes(15);

  /** No host boots as quickly as this, and a check that runs every minute may miss such a drop. */
  public static final Duration SHORT_DROP = Duration.ofSeconds(30);

  /** A link that came up more lately than this may belong to a host that is still booting. */
  static final Duration STABLE_AFTER = Duration.ofMinutes(5);

  public static final int FLAP_DROPS = 3;
  public static final int MOST_DROPS_KEPT = 32;

  /** Why a link went down. */
  public enum Cause {
    /** The cable, or the adapter on it. */
    CABLE,
    /** A switch at one end was lost; or, of a whole switch, it was. */
    SWITCH_LOST,
    /** Every link of this port's switch went down and came back between two sweeps. */
    OWN_SWITCH_RESTARTED,
    /** The same happened to the switch at the other end. */
    PEER_SWITCH_RESTARTED,
    /** An adapter's driver took the link over from its boot firmware. */
    BOOT
  }

  /** One time that a link went down. */
  public record Drop(Instant at, Cause cause) {}

  public PortHistory {
    drops = List.copyOf(drops);
  }

  /** Of a link with no short drop. */
  public PortHistory(
      boolean linked,
      Instant changedAt,
      List<Drop> drops,
      long dropCount,
      int uncounted,
      @Nullable Instant flappingSince) {
    this(linked, changedAt, drops, dropCount, uncounted, flappingSince, null);
  }

  PortHistory shifted(Duration by) {
    return new PortHistory(
        linked,
        changedAt.plus(by),
        drops.stream().map(drop -> new Drop(drop.at().plus(by), drop.cause())).toList(),
        dropCount,
        uncounted,
        flappingSince == null ? null : flappingSince.plus(by),
        interruptedAt == null ? null : interruptedAt.plus(by));
  }

  static PortHistory quiet(boolean linked, Instant since) {
    return new PortHistory(linked, since, List.of(), 0, 0, null);
  }

  /** The times in the last hour that the link went down for this cause. */
  public List<Instant> drops(Cause cause, Instant now) {
    return dropsWithin(MEMORY, now).filter(drop -> drop.cause() == cause).map(Drop::at).toList();
  }

  public boolean flapping(Instant now) {
    return flappingSince != null
        && dropsWithin(FLAP_WINDOW, now).anyMatch(drop -> drop.cause() == Cause.CABLE);
  }

  public boolean droppedLately(Instant now) {
    return droppedWithin(MEMORY, now);
  }

  /**
   * Whether the link has retrained since the port was last read, and that is no sign of a bad
   * cable: it is the hour's first time, or the link had been off for long, as in a reboot.
   */
  boolean retrainedInnocently(Instant now) {
    List<Drop> faults =
        dropsWithin(MEMORY, now).filter(drop -> drop.cause() != Cause.BOOT).toList();
    return uncounted > 0
        && (faults.size() <= 1
            || (!flapping(now) && !within(faults.get(faults.size() - 1), SHORT_DROP, changedAt)));
  }

  PortHistory changed(boolean nowLinked, Instant now) {
    return new PortHistory(
        nowLinked, now, drops, dropCount, uncounted, flappingSince, interruptedAt);
  }

  PortHistory interrupted(@Nullable Instant at) {
    return new PortHistory(linked, changedAt, drops, dropCount, uncounted, flappingSince, at);
  }

  /** When it last dropped after being stable, if that was in the last hour and no reboot. */
  public @Nullable Instant shortDrop(Instant now) {
    return interruptedAt != null && interruptedAt.plus(MEMORY).isAfter(now) ? interruptedAt : null;
  }

  public boolean droppedWithin(Duration span, Instant now) {
    return !drops.isEmpty() && within(drops.get(drops.size() - 1), span, now);
  }

  PortHistory dropped(long times, Cause cause, Instant now) {
    List<Drop> next = new ArrayList<>(dropsWithin(MEMORY, now).toList());
    int kept = (int) Math.min(times, MOST_DROPS_KEPT);
    next.addAll(Collections.nCopies(kept, new Drop(now, cause)));
    long quick =
        next.stream()
            .filter(drop -> drop.cause() == Cause.CABLE && within(drop, FLAP_WINDOW, now))
            .count();
    Instant flapping = flapping(now) ? flappingSince : quick >= FLAP_DROPS ? now : null;
    return new PortHistory(
        linked,
        changedAt,
        next.subList(Math.max(0, next.size() - MOST_DROPS_KEPT), next.size()),
        dropCount + times,
        uncounted + kept,
        flapping,
        interruptedAt);
  }

  PortHistory pardoned() {
    return new PortHistory(linked, changedAt, List.of(), dropCount, uncounted, null);
  }

  PortHistory counted() {
    return new PortHistory(linked, changedAt, drops, dropCount, 0, flappingSince, interruptedAt);
  }

  private Stream<Drop> dropsWithin(Duration span, Instant now) {
    return drops.stream().filter(drop -> within(drop, span, now));
  }

  private static boolean within(Drop drop, Duration span, Instant now) {
    return drop.at().plus(span).isAfter(now);
  }
}
