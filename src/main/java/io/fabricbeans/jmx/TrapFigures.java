package io.fabricbeans.jmx;

import io.fabricbeans.traps.TrapStatistics;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads {@link TrapAttributes} from the ledger. */
interface TrapFigures extends TrapAttributes {
  /** Empty while no source can see the traps in question. */
  Optional<TrapStatistics> traps();

  @Override
  default @Nullable Long getTrapCount() {
    return traps().map(TrapStatistics::count).orElse(null);
  }

  @Override
  default @Nullable Long getSuppressedTrapCount() {
    return traps().map(TrapStatistics::suppressed).orElse(null);
  }

  @Override
  default @Nullable Boolean getTrapLogSuppressed() {
    return traps().map(TrapStatistics::logSuppressed).orElse(null);
  }

  @Override
  default @Nullable Integer getTrapSummaryThreshold() {
    return traps().map(TrapStatistics::summaryThreshold).orElse(null);
  }

  @Override
  default @Nullable Boolean getTrapThresholdExceeded() {
    return traps().map(TrapStatistics::thresholdExceeded).orElse(null);
  }
}
