package io.fabricbeans.diagnose;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterImage;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one link did between the first reading and the last. What was not read both times is null.
 *
 * @param bytesFromFirst sent by the link's first end
 * @param secondsWaited by the end that waited longer, of those whose tick is known
 * @param errors of both ends
 * @param earlierErrors what both ends' counters held at the first reading
 * @param drops how often it lost its link
 */
public record LinkSoak(
    Link link,
    @Nullable Long bytesFromFirst,
    @Nullable Long bytesFromSecond,
    @Nullable Double secondsWaited,
    @Nullable Long errors,
    @Nullable Long earlierErrors,
    long drops) {

  /**
   * LinkDownedCounter is left out, since drops are reported separately and every reboot of a host
   * counts one.
   */
  private static final List<Counter> ERRORS =
      Counter.ERRORS.stream().filter(counter -> counter != Counter.LINK_DOWNED).toList();

  /** An end that was read both times. */
  private record End(PortCounters before, PortCounters after) {
    static @Nullable End of(PortId port, Snapshot first, Snapshot last) {
      PortCounters before = first.counters().get(port);
      PortCounters after = last.counters().get(port);
      return before == null || after == null || !last.countersLive(port) || isOneImage(first, last)
          ? null
          : new End(before, after);
    }

    long gain(Counter counter) {
      return after.gainSince(before, counter);
    }

    /**
     * What the counter gained, or null if it is stuck at its maximum. A counter of 32 bits is so
     * after a second of traffic or waits.
     */
    static @Nullable Long counted(@Nullable End end, Counter counter) {
      return end == null || end.after.total(counter) == null || end.after.raw().saturated(counter)
          ? null
          : end.gain(counter);
    }
  }

  static LinkSoak of(Link link, Snapshot first, Snapshot last) {
    End one = End.of(link.first(), first, last);
    End other = End.of(link.second(), first, last);
    long errors = 0;
    long earlier = 0;
    long drops = link.ends().mapToLong(last.history()::dropCount).max().orElse(0);
    for (End end : Stream.of(one, other).filter(Objects::nonNull).toList()) {
      drops = Math.max(drops, end.gain(Counter.LINK_DOWNED));
      for (Counter counter : ERRORS) {
        errors += end.gain(counter);
        earlier += Objects.requireNonNullElse(end.before.total(counter), 0L);
      }
    }
    boolean whole = one != null && other != null;
    return new LinkSoak(
        link,
        bytes(one, other),
        bytes(other, one),
        Stream.concat(waited(last, link.first(), one), waited(last, link.second(), other))
            .max(Comparator.naturalOrder())
            .orElse(null),
        whole ? errors : null,
        whole ? earlier : null,
        drops);
  }

  /** Whether a manager's counters are still those that it had at the first reading. */
  static boolean isOneImage(Snapshot first, Snapshot last) {
    CounterImage before = first.sweeps().image();
    CounterImage after = last.sweeps().image();
    return before != null && after != null && Objects.equals(before.takenAt(), after.takenAt());
  }

  private static @Nullable Long bytes(@Nullable End sender, @Nullable End receiver) {
    Long sent = End.counted(sender, Counter.XMIT_DATA);
    return sent != null ? sent : End.counted(receiver, Counter.RCV_DATA);
  }

  private static Stream<Double> waited(Snapshot last, PortId port, @Nullable End end) {
    return Stream.ofNullable(last.waits().seconds(port, End.counted(end, Counter.XMIT_WAIT)));
  }

  /** Whether the counters of both ends were read both times. */
  public boolean watched() {
    return errors != null;
  }

  public @Nullable Long bytesFrom(PortId end) {
    return end.equals(link.first()) ? bytesFromFirst : bytesFromSecond;
  }
}
