package io.fabricbeans.app;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

/** How often to sweep, and what to call the nodes. */
@ConfigMapping(prefix = "fabricbeans")
public interface MonitorConfig {
  @WithDefault("30s")
  Duration pollInterval();

  @WithDefault("5m")
  Duration discoveryInterval();

  Optional<Path> nodeNameMap();

  Counters counters();

  interface Counters {
    OptionalInt autoResetPercent();
  }
}
