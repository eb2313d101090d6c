package io.fabricbeans.app;

import io.fabricbeans.monitor.Fabrics;
import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;

/** Ready once the first look for fabrics is over, whatever it found: checks can then say what. */
@Singleton
@org.eclipse.microprofile.health.Readiness
final class Readiness implements HealthCheck {
  private final Fabrics fabrics;

  Readiness(Fabrics fabrics) {
    this.fabrics = fabrics;
  }

  @Override
  public HealthCheckResponse call() {
    boolean looked =
        !fabrics.starting()
            && fabrics.all().stream()
                .map(fabric -> fabric.snapshot().sweeps())
                .allMatch(sweeps -> sweeps.discoveredAt() != null || sweeps.failure() != null);
    return HealthCheckResponse.named("first-discovery").status(looked).build();
  }
}
