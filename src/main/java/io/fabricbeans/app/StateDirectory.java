package io.fabricbeans.app;

import java.nio.file.Path;

/** Where the database and the users file are. */
public final class StateDirectory {
  private StateDirectory() {}

  /** The configured directory, or else the user's own by the XDG rules. It need not exist. */
  public static Path of(Configuration configuration) {
    return configuration.get(ServerConfig.class).stateDir().orElseGet(StateDirectory::usersOwn);
  }

  private static Path usersOwn() {
    String base = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    if (base.startsWith("/")) {
      return Path.of(base, "fabricbeans");
    }
    String home = System.getenv().getOrDefault("HOME", "");
    return Path.of(
        home.isEmpty() ? System.getProperty("user.home") : home, ".local", "state", "fabricbeans");
  }
}
