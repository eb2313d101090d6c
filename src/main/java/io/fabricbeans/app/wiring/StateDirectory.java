package io.fabricbeans.app.wiring;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import java.nio.file.Path;

/** Where the database and the users file are. */
public final class StateDirectory {
  private StateDirectory() {}

  /** The configured directory, else the service's, else the user's own. It need not exist. */
  public static Path of(Configuration configuration) {
    return configuration.get(ServerConfig.class).stateDir().orElseGet(StateDirectory::byDefault);
  }

  private static Path byDefault() {
    String service = System.getenv().getOrDefault("STATE_DIRECTORY", "");
    if (!service.isEmpty()) {
      return Path.of(service.split(":", 2)[0]);
    }
    String base = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    if (base.startsWith("/")) {
      return Path.of(base, "fabricbeans");
    }
    String home = System.getenv().getOrDefault("HOME", "");
    return Path.of(
        home.isEmpty() ? System.getProperty("user.home") : home, ".local", "state", "fabricbeans");
  }
}
