package io.fabricbeans.faults;

import java.time.Duration;
import java.util.Locale;

/** Elapsed time, with the process's CPU time beside it to show what other load has added. */
final class Stopwatch {
  private final long startNanos = System.nanoTime();
  private final Duration startCpu = cpu();

  private static Duration cpu() {
    return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
  }

  double seconds() {
    return (System.nanoTime() - startNanos) / 1e9;
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "%.2f s (CPU %.2f s)", seconds(), cpu().minus(startCpu).toMillis() / 1e3);
  }
}
