package io.fabricbeans.model;

import java.util.List;
import java.util.Optional;

/** How many lanes a link uses. A code that we do not know has its number as label, and no lanes. */
public record Width(String label, int lanes) implements Comparable<Width> {
  public static final Width X1 = new Width("1X", 1);
  public static final Width X2 = new Width("2X", 2);
  public static final Width X3 = new Width("3X", 3);
  public static final Width X4 = new Width("4X", 4);
  public static final Width X8 = new Width("8X", 8);
  public static final Width X12 = new Width("12X", 12);

  /** Narrowest first. */
  public static final List<Width> KNOWN = List.of(X1, X2, X3, X4, X8, X12);

  public static Width unknown(int code) {
    return new Width(Integer.toString(code), 0);
  }

  /** The width with this label, in any letter case. */
  public static Optional<Width> parse(String label) {
    return KNOWN.stream().filter(width -> width.label.equalsIgnoreCase(label)).findFirst();
  }

  public boolean known() {
    return lanes > 0;
  }

  @Override
  public int compareTo(Width other) {
    return Integer.compare(lanes, other.lanes);
  }

  @Override
  public String toString() {
    return label;
  }
}
