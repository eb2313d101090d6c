package io.fabricbeans.traps;

import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Counts a trap once although both the subscription and the manager's log deliver it. Neither copy
 * carries anything that is unique to the trap, so each one that is counted lets one like it from
 * the other source pass as its echo. Not thread-safe.
 */
public final class EchoFilter {
  /** The manager forwards at once or never. */
  private static final Duration FORWARDING_DELAY = Duration.ofSeconds(5);

  /** A buffered log may be written long after the fact. */
  private static final Duration LOG_DELAY = Duration.ofHours(1);

  private static final int MOST_REMEMBERED = 65_536;

  private record Key(int number, @Nullable Lid lid, @Nullable Integer port) {}

  private record Unmatched(NoticeSource.Reach source, long count, Instant last) {}

  private final Map<Key, Unmatched> unmatched = new LinkedHashMap<>();

  /** Whether this trap was already counted from the other source. */
  public boolean isEcho(Notice notice, NoticeSource.Reach source, Instant at) {
    Key key =
        new Key(notice.number(), notice.lid(), notice.kind().portFault() ? notice.port() : null);
    Unmatched known = unmatched.remove(key);
    if (known != null
        && known
            .last()
            .plus(known.source() == NoticeSource.Reach.ALL ? FORWARDING_DELAY : LOG_DELAY)
            .isBefore(at)) {
      known = null;
    }
    if (known != null && known.source() != source) {
      if (known.count() > 1) {
        unmatched.put(key, new Unmatched(known.source(), known.count() - 1, known.last()));
      }
      return true;
    }
    unmatched.put(key, new Unmatched(source, known == null ? 1 : known.count() + 1, at));
    if (unmatched.size() > MOST_REMEMBERED) {
      unmatched.remove(unmatched.keySet().iterator().next());
    }
    return false;
  }
}
