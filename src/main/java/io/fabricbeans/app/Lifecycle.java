package io.fabricbeans.app;

import io.fabricbeans.runtime.DaemonThreads;
import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/**
 * The daemon's life inside Quarkus. It is alive as long as its pulse beats and its fabrics' threads
 * run.
 */
@Singleton
@Liveness
public final class Lifecycle implements QuarkusApplication, HealthCheck {
  private static final Logger LOG = System.getLogger(Lifecycle.class.getName());
  private static final Duration STALLED = Duration.ofMinutes(1);

  private final Daemon daemon = Daemon.running();
  private final ScheduledExecutorService pulse =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("pulse"));
  private volatile long lastTick = System.nanoTime();

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // a pulse that ends shows in liveness
  public int run(String... arguments) {
    // Quarkus's scheduler follows the wall clock, and stops for as long as that is set back.
    pulse.scheduleWithFixedDelay(this::tick, 0, 1, TimeUnit.SECONDS);
    daemon.announce();
    Quarkus.waitForExit();
    return daemon.fabrics().store().takenOver() ? 1 : 0;
  }

  private void tick() {
    if (daemon.fabrics().store().takenOver()) {
      LOG.log(Level.ERROR, "Stopping, since another daemon has taken over the state directory");
      pulse.shutdown();
      Quarkus.asyncExit(1);
      return;
    }
    try {
      daemon.fabrics().tick();
      lastTick = System.nanoTime();
    } catch (RuntimeException | Error e) {
      LOG.log(Level.ERROR, "the daemon could not start what is due", e);
    }
  }

  void stop(@Observes ShutdownEvent event) {
    pulse.shutdownNow();
    daemon.stop();
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("scheduler")
        .status(System.nanoTime() - lastTick < STALLED.toNanos() && daemon.fabrics().alive())
        .build();
  }
}
