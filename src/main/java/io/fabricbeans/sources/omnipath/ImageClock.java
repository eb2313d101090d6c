package io.fabricbeans.sources.omnipath;

import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells when an image was made, by our clock.
 *
 * <p>Only the manager's own timestamps give true rates, so we keep their spacing and shift them all
 * by one offset. That is zero until the manager's clock proves wrong: by an image from the future,
 * or by an old one that was not there when we last looked.
 */
final class ImageClock {
  private static final int INTERVALS_UNTIL_STALLED = 3;

  /** Timestamps are cut to whole seconds. */
  private static final Duration ROUNDING = Duration.ofSeconds(2);

  private static final long LATEST_STAMP = 0xFFFF_FFFFL;

  private Duration offset = Duration.ZERO;
  private Duration interval = Duration.ZERO;
  private @Nullable Instant lastStamp;
  private Instant lastLook = Instant.EPOCH;

  /** When the sweep behind this {@link ImageRecord} began. Give it each image seen, in order. */
  Instant takenAt(Struct image, Instant now) {
    Instant stamp = Instant.ofEpochSecond(image.getLong(ImageRecord.SWEEP_START) & LATEST_STAMP);
    Duration sweep = Duration.ofMillis(image.getLong(ImageRecord.SWEEP_MICROS) / 1000);
    interval =
        Collections.max(
            List.of(Duration.ofSeconds(image.getLong(ImageRecord.INTERVAL_SECONDS)), sweep));
    Instant shifted = stamp.plus(offset);
    boolean renewed = lastStamp != null && !lastStamp.equals(stamp);
    if (shifted.isAfter(now)
        || (renewed && shifted.isBefore(lastLook.minus(sweep).minus(interval).minus(ROUNDING)))) {
      // The earliest that it can have begun, so that no later image seems to come from the future.
      Instant published =
          Collections.max(List.of(now.minus(interval), renewed ? lastLook : Instant.EPOCH));
      offset = Duration.between(stamp, published.minus(sweep));
    }
    lastStamp = stamp;
    lastLook = now;
    return stamp.plus(offset);
  }

  /** How long the manager takes from one image to the next. */
  Duration interval() {
    return interval;
  }

  /** Whether a working manager would have replaced an image of this time long ago. */
  boolean overdue(Instant takenAt, Instant now) {
    return takenAt
        .plus(interval.multipliedBy(INTERVALS_UNTIL_STALLED))
        .plus(ROUNDING)
        .isBefore(now);
  }
}
