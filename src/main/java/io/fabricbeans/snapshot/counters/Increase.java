package io.fabricbeans.snapshot.counters;

import io.fabricbeans.model.Counter;

/**
 * How much a counter grew in one stretch of time.
 *
 * @param fromMillis when the first growth of the stretch was seen
 */
public record Increase(Counter counter, long fromMillis, long amount) {}
