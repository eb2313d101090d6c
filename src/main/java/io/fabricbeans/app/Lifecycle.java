package io.fabricbeans.app;

import io.quarkus.runtime.Quarkus;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.ShutdownEvent;
import io.quarkus.scheduler.Scheduled;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;

/** The daemon's life inside Quarkus. It is alive as long as its clock ticks. */
@Singleton
@Liveness
public final class Lifecycle implements QuarkusApplication, HealthCheck {
  private static final Duration STALLED = Duration.ofMinutes(1);

  private final Daemon daemon = Daemon.running();
  private volatile long lastTick = System.nanoTime();

  @Override
  public int run(String... arguments) {
    daemon.announce();
    Quarkus.waitForExit();
    return 0;
  }

  @Scheduled(every = "1s", concurrentExecution = Scheduled.ConcurrentExecution.SKIP)
  void tick() {
    daemon.fabrics().tick();
    lastTick = System.nanoTime();
  }

  void stop(@Observes ShutdownEvent event) {
    daemon.stop();
  }

  @Override
  public HealthCheckResponse call() {
    return HealthCheckResponse.named("scheduler")
        .status(System.nanoTime() - lastTick < STALLED.toNanos())
        .build();
  }
}
