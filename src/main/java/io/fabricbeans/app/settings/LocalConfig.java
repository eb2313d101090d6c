package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where this host's own ports are read, and whether they are all that is watched. */
@ConfigMapping(prefix = "fabricbeans")
public interface LocalConfig {
  @WithDefault("false")
  boolean localOnly();

  @WithDefault("/sys")
  Path sysfsRoot();

  @WithName("local.exclude")
  Optional<List<String>> exclude();
}
