package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** How much of the past to keep. */
@ConfigMapping(prefix = "fabricbeans")
public interface HistoryConfig {
  History history();

  interface History {
    @WithDefault("true")
    boolean enabled();

    @WithDefault("5m")
    Duration step();

    @WithDefault("7d")
    Duration keepSteps();

    @WithDefault("90d")
    Duration keep();

    @WithDefault("2GiB")
    String maxSize();
  }
}
