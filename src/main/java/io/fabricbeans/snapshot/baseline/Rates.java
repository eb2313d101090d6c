package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.LinkRate;
import org.jspecify.annotations.Nullable;

/** Compares what a link runs at with what it could. */
public final class Rates {
  private Rates() {}

  /** Whether both rates are known, and the first carries less data. */
  public static boolean below(@Nullable LinkRate rate, @Nullable LinkRate wanted) {
    return rate != null && wanted != null && rate.known() && rate.dataGbps() < wanted.dataGbps();
  }
}
