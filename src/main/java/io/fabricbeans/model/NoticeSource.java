package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/** Something that delivers traps: a subscription, or a subnet manager's log. */
public interface NoticeSource {
  /** Which traps a source can deliver while it works. */
  enum Reach {
    /** Every trap that the manager receives. */
    ALL,
    /** Those that the manager forwards, which may leave out 129 to 131 and quick repeats. */
    FORWARDED,
    /** Just hints that something changed. They are acted on, but not counted as traps. */
    HINTS
  }

  Reach reach();

  /** False for a feed that turns out to be another fabric's, which is then not listed here. */
  default boolean concernsThisFabric() {
    return true;
  }

  /** What the master's log tells of its last routing, if that fell back. Any thread may ask. */
  default @Nullable EngineFallback fallback() {
    return null;
  }

  /** Whether the master's log proves that no switch routes adaptively. Any thread may ask. */
  default boolean provesStaticRouting() {
    return false;
  }

  /** How the source is doing. Any thread may ask. */
  ComponentHealth health();
}
