package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where the daemon listens and keeps its state, and how much it lets its readers ask. */
@ConfigMapping(prefix = "fabricbeans")
public interface ServerConfig {
  @WithDefault("127.0.0.1")
  String listen();

  @WithDefault("false")
  boolean requireLogin();

  Optional<Path> stateDir();

  @WithDefault("info")
  LogLevel logLevel();

  Http http();

  Jmx jmx();

  Jolokia jolokia();

  Tls tls();

  @WithDefault("2")
  int maxLargeReads();

  enum LogLevel {
    ERROR,
    WARN,
    INFO,
    DEBUG
  }

  interface Http {
    @WithDefault("8778")
    int port();

    Optional<List<String>> allowedHosts();
  }

  interface Jmx {
    @WithDefault("true")
    boolean enabled();

    @WithDefault("9010")
    int port();

    Optional<String> hostname();

    @WithDefault("32")
    int maxClients();
  }

  interface Jolokia {
    @WithDefault("250000")
    int maxValues();

    @WithDefault("5000000")
    int maxStreamedValues();
  }

  interface Tls {
    Optional<Path> certificateFile();

    Optional<Path> keyFile();
  }
}
