package io.fabricbeans.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The widths and speeds that one end of a link supports, or has enabled. */
public record LinkModes(Set<Width> widths, Set<Speed> speeds) {
  /** For a port that does not tell, as one that is down. */
  public static final LinkModes NONE = new LinkModes(Set.of(), Set.of());

  public LinkModes {
    widths = Set.copyOf(widths);
    speeds = Set.copyOf(speeds);
  }

  /** The widest width and fastest speed that both ends share, or null if they share none. */
  public @Nullable LinkRate bestWith(LinkModes other) {
    Width width = bestShared(widths, other.widths);
    Speed speed = bestShared(speeds, other.speeds);
    return width == null || speed == null ? null : new LinkRate(width, speed);
  }

  private static <T extends Comparable<T>> @Nullable T bestShared(Set<T> ours, Set<T> theirs) {
    T best = null;
    for (T each : ours) {
      if (theirs.contains(each) && (best == null || each.compareTo(best) > 0)) {
        best = each;
      }
    }
    return best;
  }
}
