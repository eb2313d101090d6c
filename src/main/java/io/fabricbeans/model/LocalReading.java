package io.fabricbeans.model;

import java.math.BigInteger;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the host's own driver tells of a local port at a poll.
 *
 * @param sample the counters that could be read; null if none could
 * @param unreadable the counters that the driver lists, but gave no number for
 * @param driverCounters those of the driver's own, by name; a value is null if it is no number
 */
public record LocalReading(
    @Nullable Lid lid,
    @Nullable Integer lmc,
    @Nullable CounterSample sample,
    Set<Counter> unreadable,
    Map<String, @Nullable BigInteger> driverCounters) {}
