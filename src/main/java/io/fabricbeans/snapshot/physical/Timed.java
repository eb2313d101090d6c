package io.fabricbeans.snapshot.physical;

import org.jspecify.annotations.Nullable;

/** A value, and when it was read by the steady clock. */
public record Timed<T>(T value, long atMillis) {
  /** The value just read, or else the one known before, which goes on ageing. */
  static <T> @Nullable Timed<T> latest(@Nullable Timed<T> known, @Nullable T read, long atMillis) {
    return read == null ? known : new Timed<>(read, atMillis);
  }
}
