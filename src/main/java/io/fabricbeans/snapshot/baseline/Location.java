package io.fabricbeans.snapshot.baseline;

/**
 * Where a cabling plan puts a node. Both parts are untrusted text on one line, and one may be
 * empty.
 *
 * @param height the rack unit, without a leading U
 */
public record Location(String rack, String height) {
  /** Such as {@code rack R01 U12}. */
  @Override
  public String toString() {
    String named = rack.isEmpty() || rack.regionMatches(true, 0, "rack", 0, 4) ? "" : "rack ";
    return (named + rack + (height.isEmpty() ? "" : " U" + height)).strip();
  }

  /** Whether the two say nothing different, though one may say more. */
  public boolean agreesWith(Location other) {
    return (rack.isEmpty() || other.rack.isEmpty() || rack.equalsIgnoreCase(other.rack))
        && (height.isEmpty() || other.height.isEmpty() || height.equalsIgnoreCase(other.height));
  }
}
