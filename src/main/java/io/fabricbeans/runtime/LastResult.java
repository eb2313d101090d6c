package io.fabricbeans.runtime;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The result of costly work on two immutable inputs, kept until either is another object. */
public final class LastResult<A, B, R> {
  private final BiFunction<A, B, R> work;
  private @Nullable A first;
  private @Nullable B second;
  private @Nullable R result;

  public LastResult(BiFunction<A, B, R> work) {
    this.work = work;
  }

  public synchronized R of(A one, B other) {
    if (result == null || one != first || other != second) {
      result = work.apply(one, other);
      first = one;
      second = other;
    }
    return result;
  }
}
