package io.fabricbeans.state.history;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;

/**
 * How much an error counter grew.
 *
 * @param span from the last reading before the growth to the reading that saw the end of it
 */
public record ErrorIncrease(PortId port, Counter counter, long amount, TimeSpan span) {
  ErrorIncrease followedBy(ErrorIncrease later) {
    return new ErrorIncrease(
        port, counter, amount + later.amount, new TimeSpan(span.from(), later.span.to()));
  }
}
