package io.fabricbeans.traps;

/**
 * The traps of one port, or those of a node that name no port.
 *
 * @param logSuppressed whether its log lines are being thinned now
 * @param summaryThreshold how many traps a summary line stands for next
 */
public record TrapStatistics(
    long count,
    long suppressed,
    boolean logSuppressed,
    int summaryThreshold,
    boolean thresholdExceeded) {}
