package io.fabricbeans.model;

/**
 * What policy has to know of a source.
 *
 * @param forwardsPortTraps whether its subscription is known to deliver traps 129 to 131
 * @param clearsItsOwnCounters whether a manager clears the hardware by itself, and lets nobody else
 * @param ratesLinks whether its ports tell their link's quality
 * @param countsRetriesAsErrors whether LocalLinkIntegrityErrors rises on healthy links
 * @param undatedCounts whether it is one look, such as a file, and no lasting watch. What the
 *     counters held at their first reading is then judged too, though nobody knows its age.
 */
public record SourceTraits(
    boolean forwardsPortTraps,
    boolean clearsItsOwnCounters,
    boolean ratesLinks,
    boolean countsRetriesAsErrors,
    boolean undatedCounts) {
  /** What is assumed of a source that does not say, and of a port with no source behind it. */
  public static SourceTraits usualFor(Technology technology) {
    boolean omniPath = technology == Technology.OMNI_PATH;
    return new SourceTraits(omniPath, omniPath, omniPath, omniPath, false);
  }

  /** The same source, used for one look. */
  public SourceTraits withUndatedCounts() {
    return new SourceTraits(
        forwardsPortTraps, clearsItsOwnCounters, ratesLinks, countsRetriesAsErrors, true);
  }
}
