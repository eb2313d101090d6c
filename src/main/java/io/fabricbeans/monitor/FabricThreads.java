package io.fabricbeans.monitor;

import io.fabricbeans.runtime.DaemonThreads;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The threads of one fabric. */
final class FabricThreads {
  private static final Duration CLOSE_WAIT = Duration.ofSeconds(10);

  private final Thread sweeps;
  private final Thread traps;
  private final List<Thread> passes;

  FabricThreads(
      String fabric, Runnable sweeps, Runnable traps, Runnable diagnostics, Runnable routes) {
    this.sweeps = DaemonThreads.create(fabric + "-sweeps", sweeps);
    this.traps = DaemonThreads.create(fabric + "-traps", traps);
    this.passes =
        List.of(
            DaemonThreads.create(fabric + "-diagnostics", diagnostics),
            DaemonThreads.create(fabric + "-routes", routes));
  }

  void start() {
    all().forEach(Thread::start);
  }

  boolean alive() {
    return all().noneMatch(thread -> thread.getState() == Thread.State.TERMINATED);
  }

  /** Lets a sweep under way end, since a port must not be closed with requests in flight. */
  void stop() throws InterruptedException {
    traps.interrupt();
    sweeps.join(CLOSE_WAIT.toMillis());
    sweeps.interrupt();
    sweeps.join(CLOSE_WAIT.toMillis());
    for (Thread pass : passes) {
      pass.join(CLOSE_WAIT.toMillis());
    }
  }

  private Stream<Thread> all() {
    return Stream.concat(Stream.of(sweeps, traps), passes.stream());
  }
}
