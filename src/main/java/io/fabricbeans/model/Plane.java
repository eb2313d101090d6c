package io.fabricbeans.model;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the lanes of an XDR link, each of which is a link of its own to another switch chip.
 *
 * @param number from 1
 * @param rate null unless it is up
 */
public record Plane(int number, Condition condition, @Nullable LinkRate rate) {
  /** How many an XDR link has. */
  public static final int COUNT = 4;

  /** What has become of a plane, as one end of its link sees it. */
  public enum Condition {
    ACTIVE("is Active"),
    INACTIVE("is not Active"),
    DOWN("is down"),
    SILENT("shows link but carries no answer"),
    /** This end's switch lacks the plane's chip. */
    NO_CHIP("has lost its switch chip"),
    NO_FAR_CHIP("has lost its switch chip"),
    /** It does not end where the other planes do. */
    ASTRAY("leads elsewhere"),
    /** Nothing of this plane could be reached anywhere. */
    UNREAD("was not read");

    private final String predicate;

    Condition(String predicate) {
      this.predicate = predicate;
    }
  }

  /** What a link would run at if all these planes were as good as the best; null if none is up. */
  public static @Nullable LinkRate fullRate(List<Plane> planes) {
    return planes.stream()
        .flatMap(plane -> Stream.ofNullable(plane.rate))
        .max(Comparator.comparingDouble(LinkRate::dataGbps))
        .map(best -> together(best, planes.size()))
        .orElse(null);
  }

  /** The rate of so many planes that each run at this one. */
  public static LinkRate together(LinkRate each, int count) {
    int lanes = each.width().lanes() * count;
    return each.width().known() ? new LinkRate(new Width(lanes + "X", lanes), each.speed()) : each;
  }

  /** Whether it is known to carry nothing. */
  public boolean isDead() {
    return condition != Condition.ACTIVE
        && condition != Condition.ASTRAY
        && condition != Condition.UNREAD;
  }

  public boolean lacksAChip() {
    return condition == Condition.NO_CHIP || condition == Condition.NO_FAR_CHIP;
  }

  boolean isSlowerThan(Speed speed) {
    return rate != null && rate.speed().compareTo(speed) < 0;
  }

  /** For example {@code plane 3 is down}. */
  public String describe() {
    return "plane "
        + number
        + " "
        + (condition == Condition.ACTIVE ? "runs at " + rate : condition.predicate);
  }
}
