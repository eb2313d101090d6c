package io.fabricbeans.model;

/**
 * Running counts of management traffic.
 *
 * @param sent requests, retries included
 * @param timeouts requests that got no reply in time
 * @param dropped replies that came late or twice, or were too short or made no sense
 */
public record MadStatistics(long sent, long timeouts, long dropped) {
  public static final MadStatistics NONE = new MadStatistics(0, 0, 0);

  public MadStatistics plus(MadStatistics other) {
    return new MadStatistics(sent + other.sent, timeouts + other.timeouts, dropped + other.dropped);
  }
}
