package io.fabricbeans.traps;

import java.time.Instant;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts the last minute's traps, and tells since when they have been too many. */
final class StormMeter {
  private static final int MINUTE = 60;

  private final int limit;
  private final NavigableMap<Long, Long> bySecond = new TreeMap<>();
  private long lastMinute;
  private @Nullable Instant stormSince;

  StormMeter(int limit) {
    this.limit = limit;
  }

  void count(Instant at) {
    bySecond.merge(at.getEpochSecond(), 1L, Long::sum);
    lastMinute++;
    advance(at);
  }

  void advance(Instant now) {
    while (!bySecond.isEmpty() && bySecond.firstKey() <= now.getEpochSecond() - MINUTE) {
      lastMinute -= bySecond.pollFirstEntry().getValue();
    }
    if (lastMinute <= limit) {
      stormSince = null;
    } else if (stormSince == null) {
      stormSince = now;
    }
  }

  long lastMinute() {
    return lastMinute;
  }

  @Nullable Instant stormSince() {
    return stormSince;
  }
}
