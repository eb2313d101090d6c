package io.fabricbeans.state.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far back a fabric's history really goes. A time is null while there is none.
 *
 * @param since the start of anything: hourly steps, errors and findings
 * @param fineSince the start of the short steps
 */
public record HistoryExtent(@Nullable Instant since, @Nullable Instant fineSince) {
  static final HistoryExtent NONE = new HistoryExtent(null, null);
}
