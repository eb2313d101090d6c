package io.fabricbeans.jmx;

import io.fabricbeans.model.Counter;
import org.jspecify.annotations.Nullable;

/** A bean with one further attribute for the total of each {@link Counter}. */
interface CounterTotals {
  @Nullable Long total(Counter counter);
}
