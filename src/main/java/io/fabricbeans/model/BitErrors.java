package io.fabricbeans.model;

/**
 * What a port has received since the device last cleared these counts. They are unsigned, and
 * {@code bits} wraps after 17 months at 400 Gb/s.
 *
 * @param millisSinceClear falls when the counts are cleared
 * @param raw errors before forward error correction (FEC)
 * @param effective errors left after FEC, or {@link #NOT_COUNTED} on old firmware
 * @param symbol errors left after both FEC and retransmission
 */
public record BitErrors(long millisSinceClear, long bits, long raw, long effective, long symbol) {
  public static final long NOT_COUNTED = -1;
}
