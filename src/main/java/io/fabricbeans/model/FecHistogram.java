package io.fabricbeans.model;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many codewords needed no correction, how many a little, and so on, since the device's last
 * clear. Only the bins up to the last that is used take memory.
 */
public final class FecHistogram {
  private final long[] used;
  private final int bins;

  public FecHistogram(long... counts) {
    int length = counts.length;
    while (length > 0 && counts[length - 1] == 0) {
      length--;
    }
    used = Arrays.copyOf(counts, length);
    bins = counts.length;
  }

  /** One count for each bin. */
  public List<Long> counts() {
    return Arrays.stream(Arrays.copyOf(used, bins)).boxed().toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FecHistogram that
        && bins == that.bins
        && Arrays.equals(used, that.used);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(used);
  }

  @Override
  public String toString() {
    return counts().toString();
  }
}
