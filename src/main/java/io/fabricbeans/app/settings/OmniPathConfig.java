package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/** How to reach an Omni-Path fabric's manager. */
@ConfigMapping(prefix = "fabricbeans")
public interface OmniPathConfig {
  Access omniPath();

  interface Access {
    Optional<String> fe();

    @WithDefault("true")
    boolean inBand();

    @WithDefault("15s")
    Duration timeout();

    Tls tls();
  }

  interface Tls {
    Optional<Path> certificateFile();

    Optional<Path> keyFile();

    Optional<Path> caFile();

    @WithDefault("true")
    boolean checkHostName();
  }
}
