package io.fabricbeans.jmx;

import org.jspecify.annotations.Nullable;

/** The trap statistics of a port, or those of a node's traps that name no port. */
public interface TrapAttributes {
  @Described(
      value = "Traps received; null while no source can see them",
      units = "traps",
      counter = true)
  @Nullable Long getTrapCount();

  @Described(value = "Traps that were counted but not logged", units = "traps", counter = true)
  @Nullable Long getSuppressedTrapCount();

  @Described("Whether its traps are being thinned in the log now")
  @Nullable Boolean getTrapLogSuppressed();

  @Described(value = "How many traps the next summary line stands for", units = "traps")
  @Nullable Integer getTrapSummaryThreshold();

  @Described("Whether traps 129 to 131 came at the threshold rate in the last 15 minutes")
  @Nullable Boolean getTrapThresholdExceeded();
}
