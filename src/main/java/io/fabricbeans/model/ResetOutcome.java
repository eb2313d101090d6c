package io.fabricbeans.model;

/** What became of a request to clear one port's counters. */
public sealed interface ResetOutcome {
  /** The counters were cleared; the samples are from just before and just after. */
  record Cleared(CounterSample before, CounterSample after) implements ResetOutcome {}

  /** Nothing is known to have been cleared. */
  record Failed(String reason) implements ResetOutcome {}
}
