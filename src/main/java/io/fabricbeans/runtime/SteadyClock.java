package io.fabricbeans.runtime;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.function.LongSupplier;

/**
 * The clock of every schedule, age, rate and deadline. It starts at the wall clock's time and from
 * then on only counts what elapses, so setting the wall clock changes no verdict. A time that is
 * shown or stored goes through {@link #label} first.
 */
public final class SteadyClock implements InstantSource {
  public static final SteadyClock SYSTEM =
      new SteadyClock(InstantSource.system(), System::nanoTime);

  /**
   * A smaller difference is the time between reading the two clocks, and would make labels jitter.
   */
  private static final Duration SMALLEST_STEP = Duration.ofMillis(500);

  private final InstantSource wall;
  private final InstantSource steady;
  private volatile Duration offset = Duration.ZERO;

  /** {@code nanos} counts like {@link System#nanoTime}. */
  public SteadyClock(InstantSource wall, LongSupplier nanos) {
    Instant origin = wall.instant().minusNanos(nanos.getAsLong());
    this.wall = wall;
    this.steady = () -> origin.plusNanos(nanos.getAsLong());
  }

  private SteadyClock(InstantSource wall, InstantSource steady, Duration offset) {
    this.wall = wall;
    this.steady = steady;
    this.offset = offset;
  }

  /** A clock that stands at {@code now}, with a wall clock that is {@code offset} ahead of it. */
  public static SteadyClock stopped(Instant now, Duration offset) {
    return new SteadyClock(InstantSource.fixed(now.plus(offset)), InstantSource.fixed(now), offset);
  }

  /**
   * {@link #SYSTEM} for the system's clock. Any other is its caller's own, and is followed as it
   * is.
   */
  public static SteadyClock of(InstantSource clock) {
    if (clock instanceof SteadyClock already) {
      return already;
    }
    boolean system =
        clock.equals(InstantSource.system())
            || (clock instanceof Clock zoned && zoned.equals(Clock.system(zoned.getZone())));
    return system ? SYSTEM : new SteadyClock(clock, clock, Duration.ZERO);
  }

  @Override
  public Instant instant() {
    return steady.instant();
  }

  /** The wall clock's time now. */
  public Instant wall() {
    return label(instant());
  }

  /** What the wall clock, as it is set now, calls a time of this clock. */
  public Instant label(Instant time) {
    return time.plus(offset());
  }

  /** How far the wall clock has been set since this one started. */
  public Duration offset() {
    Instant before = instant();
    Instant unmoved = wall.instant().minus(offset);
    Instant after = instant();
    if (unmoved.isBefore(before.minus(SMALLEST_STEP))
        || unmoved.isAfter(after.plus(SMALLEST_STEP))) {
      offset = Duration.between(instant(), wall.instant());
    }
    return offset;
  }
}
