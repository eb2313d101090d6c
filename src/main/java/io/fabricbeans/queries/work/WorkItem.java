package io.fabricbeans.queries.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One cable or part to touch. What is not known is null.
 *
 * @param rank from 1 for the worst
 * @param status that of its worst open finding, or {@code PAST} if only the history blames it
 * @param item cable, port, switch, host or adapter
 * @param target what commands take for it
 * @param end a switch's end of a cable, or else the node itself
 * @param peer the cable's other end
 * @param since the start of its first fault, in ISO 8601, UTC
 * @param hostsCutOff those that would have no link left, as a host list
 */
public record WorkItem(
    int rank,
    String status,
    String item,
    String target,
    String action,
    Spot end,
    @Nullable Spot peer,
    List<String> evidence,
    @Nullable String since,
    boolean silenced,
    String ifPulled,
    String hostsCutOff) {
  /** The status of what has no open finding. */
  public static final String PAST = "PAST";

  /**
   * Where to go, and what is there: the cable or module in a port, or else the node.
   *
   * @param label where the port is on a switch's face, such as {@code cage 11/1}
   */
  public record Spot(
      String name,
      @Nullable String rack,
      @Nullable String height,
      @Nullable String label,
      @Nullable String type,
      @Nullable String partNumber,
      @Nullable Double lengthMeters,
      @Nullable String serialNumber) {}
}
