package io.fabricbeans.snapshot.links;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The drops of one link or switch in the last hour, oldest first, and what follows from them. */
public final class Drops {
  public static final Duration MEMORY = Duration.ofHours(1);
  public static final Duration FLAP_WINDOW = Duration.ofMinutes(15);
  public static final int FLAP_DROPS = 3;

  static final int MOST_KEPT = 32;

  private final List<Drop> drops;
  private final List<Cause> causes = new ArrayList<>();
  private final Instant now;

  Drops(List<Drop> recorded, Instant now) {
    this.drops = recorded.stream().filter(drop -> drop.within(MEMORY, now)).toList();
    this.now = now;
    drops.forEach(drop -> causes.add(Cause.of(drop, causes)));
  }

  public List<Drop> all() {
    return drops;
  }

  /** Whether there may have been more than are kept. */
  public boolean full() {
    return drops.size() >= MOST_KEPT;
  }

  /** The times of those with such a cause. */
  public List<Instant> times(Predicate<Cause> wanted) {
    return withCause(wanted).stream().map(Drop::at).toList();
  }

  /** Whether the last began no longer ago than a short drop lasts. */
  public boolean justNow() {
    return drops.stream().anyMatch(drop -> drop.within(Drop.SHORT, now));
  }

  /**
   * Whether the link went down three times in a quarter of an hour, and has not been calm for one.
   */
  public boolean flapping() {
    List<Drop> blamed = withCause(Cause::blamesTheLink);
    Instant later = now;
    for (int i = blamed.size() - 1; i >= 0 && blamed.get(i).within(FLAP_WINDOW, later); i--) {
      Drop drop = blamed.get(i);
      int first = i + 1 - FLAP_DROPS;
      if (drop.shows(Drop.Evidence.WHILE_FLAPPING)
          || (first >= 0 && blamed.get(first).within(FLAP_WINDOW, drop.at()))) {
        return true;
      }
      later = drop.at();
    }
    return false;
  }

  /** When it was last gone for a moment, unless a reboot or a long drop has followed. */
  public @Nullable Instant interruptedAt() {
    for (int i = drops.size() - 1; i >= 0; i--) {
      if (causes.get(i) == Cause.INTERRUPTION) {
        return drops.get(i).at();
      }
      if (causes.get(i) == Cause.REBOOT || drops.get(i).isLong(now)) {
        break;
      }
    }
    return null;
  }

  /**
   * Whether the last retraining is no sign of a bad cable: it is the hour's first, or the link had
   * been off for long, as in a reboot.
   */
  boolean retrainedInnocently() {
    List<Drop> faults = withCause(Cause::isFault);
    return faults.size() <= 1 || (!flapping() && faults.get(faults.size() - 1).isLong(now));
  }

  private List<Drop> withCause(Predicate<Cause> wanted) {
    return IntStream.range(0, drops.size())
        .filter(i -> wanted.test(causes.get(i)))
        .mapToObj(drops::get)
        .toList();
  }
}
