package io.fabricbeans.model;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A fabric manager's copy of all counters, which it renews at a pace of its own.
 *
 * @param takenAt when it was made, by our clock; null if none could be read
 * @param interval how long the manager takes from one to the next
 * @param whyNoNewer one line with the cause and the remedy, for when the counters grow too old
 */
public record CounterImage(@Nullable Instant takenAt, Duration interval, String whyNoNewer) {}
