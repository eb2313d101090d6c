package io.fabricbeans.infiniband;

import io.fabricbeans.model.Notice;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells a Report that was sent again, because our answer was lost, from a new one. */
final class RecentReports {
  /** Longer than a manager goes on resending, and short because a restart repeats its IDs. */
  private static final long MEMORY_NANOS = Duration.ofSeconds(5).toNanos();

  private static final int MOST = 16_384;

  private record Key(int sender, long transactionId, Notice notice) {}

  private final Map<Key, Long> seenAt = new LinkedHashMap<>();

  boolean isNew(int senderLid, long transactionId, Notice notice, long nowNanos) {
    Iterator<Long> oldest = seenAt.values().iterator();
    while (oldest.hasNext()) {
      if (nowNanos - oldest.next() < MEMORY_NANOS && seenAt.size() < MOST) {
        break;
      }
      oldest.remove();
    }
    return seenAt.putIfAbsent(new Key(senderLid, transactionId, notice), nowNanos) == null;
  }

  void clear() {
    seenAt.clear();
  }
}
