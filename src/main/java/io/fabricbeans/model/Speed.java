package io.fabricbeans.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How fast each lane of a link runs. A code that we do not know has its number as label, and rates
 * of 0.
 *
 * @param nominalGbps what the lane is sold as
 * @param dataGbps what is left for data after the line encoding
 */
public record Speed(String label, double nominalGbps, double dataGbps)
    implements Comparable<Speed> {
  public static final Speed SDR = new Speed("SDR", 2.5, 2);
  public static final Speed DDR = new Speed("DDR", 5, 4);
  public static final Speed QDR = new Speed("QDR", 10, 8);
  public static final Speed FDR10 = new Speed("FDR10", 10, 10);
  public static final Speed FDR = new Speed("FDR", 14, 14.0625 * 64 / 66);
  public static final Speed EDR = new Speed("EDR", 25, 25);
  public static final Speed HDR = new Speed("HDR", 50, 50);
  public static final Speed NDR = new Speed("NDR", 100, 100);
  public static final Speed XDR = new Speed("XDR", 200, 200);

  public static final Speed OPA_12G = new Speed("12.5G", 12.5, 12.5);
  public static final Speed OPA_25G = new Speed("25G", 25, 25);

  /** InfiniBand's, slowest first. */
  public static final List<Speed> KNOWN = List.of(SDR, DDR, QDR, FDR10, FDR, EDR, HDR, NDR, XDR);

  public static Speed unknown(int code) {
    return new Speed(Integer.toString(code), 0, 0);
  }

  /** The speed with this label, in any letter case. */
  public static Optional<Speed> parse(String label) {
    return Stream.concat(KNOWN.stream(), Stream.of(OPA_12G, OPA_25G))
        .filter(speed -> speed.label.equalsIgnoreCase(label))
        .findFirst();
  }

  public boolean known() {
    return dataGbps > 0;
  }

  @Override
  public int compareTo(Speed other) {
    return Double.compare(dataGbps, other.dataGbps);
  }

  @Override
  public String toString() {
    return label;
  }
}
