package io.fabricbeans.outputs.http.jolokia;

import io.fabricbeans.access.HeavyReads;
import java.util.Collection;
import java.util.Map;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jspecify.annotations.Nullable;

/** What is left of the {@link ReadLimits} for one HTTP request. */
final class ReadBudget implements AutoCloseable {
  /** About what describing an MBean, or an operation's result, weighs in plain values. */
  static final int DESCRIPTION = 250;

  static final String NARROW_PATTERN = "Narrow the pattern by type, fabric or guid.";
  static final String NARROW_READ =
      "Name fewer attributes, or narrow the pattern by type, fabric or guid.";

  /** A request that holds no more than this takes no turn, so it never waits for a large one. */
  private static final int LIGHT = 10_000;

  private static final int CHARACTERS_PER_VALUE = 100;

  /** Each pattern is matched against every name in its domain. */
  private static final int MAX_SCANS = 100;

  interface Command<T> {
    T run() throws BadRequestException, EmptyResponseException;
  }

  static final class TooLargeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooLargeException(String message) {
      super(message);
    }
  }

  private final ReadLimits limits;
  private final HeavyReads heavyReads;
  private HeavyReads.@Nullable Turn turn;
  private HeavyReads.@Nullable BusyException busy;
  private long held;
  private long streamed;
  private int scans;

  ReadBudget(ReadLimits limits, HeavyReads heavyReads) {
    this.limits = limits;
    this.heavyReads = heavyReads;
  }

  long mostStreamed() {
    return limits.streamedValues() - streamed;
  }

  void scan() {
    if (++scans > MAX_SCANS) {
      throw new TooLargeException(
          "A request may have " + MAX_SCANS + " patterns. Use one wider pattern, or exact names.");
    }
    takeTurn();
  }

  void stream(long values) {
    if (values > mostStreamed()) {
      throw tooLarge(limits.streamedValues(), "max-streamed-values", NARROW_READ);
    }
    streamed += values;
  }

  void hold(long values, String advice) {
    if (held + values > limits.heldValues()) {
      throw tooLarge(
          limits.heldValues(), "max-values", advice.isEmpty() ? "Split the bulk request." : advice);
    }
    if (held + values > LIGHT) {
      takeTurn();
    }
    held += values;
  }

  /** Counts a result whose size nobody could tell beforehand, against the commands after it. */
  void spent(@Nullable Object json) {
    if (json instanceof Map<?, ?> object) {
      object.values().forEach(this::spent);
    } else if (json instanceof Collection<?> array) {
      array.forEach(this::spent);
    } else {
      held += 1 + (json instanceof String text ? text.length() / CHARACTERS_PER_VALUE : 0);
    }
  }

  @Override
  public void close() {
    if (turn != null) {
      turn.close();
    }
  }

  /** Runs work that may wait on a fabric, and lets other large reads have the turn meanwhile. */
  <T> T outOfTurn(Command<T> work) throws BadRequestException, EmptyResponseException {
    if (turn == null) {
      return work.run();
    }
    turn.close();
    turn = null;
    try {
      return work.run();
    } finally {
      try {
        takeTurn();
      } catch (HeavyReads.BusyException e) {
        // What was done must be told. The commands after it that need a turn are refused.
        busy = e;
      }
    }
  }

  /** Waits in vain at most once, however many commands the request has. */
  void takeTurn() {
    if (busy != null) {
      throw busy;
    }
    try {
      turn = turn == null ? heavyReads.enter() : turn;
    } catch (HeavyReads.BusyException e) {
      busy = e;
      throw e;
    }
  }

  private static TooLargeException tooLarge(int limit, String key, String advice) {
    return new TooLargeException(
        "The answer would have more than %d values (fabricbeans.jolokia.%s). %s"
            .formatted(limit, key, advice));
  }
}
