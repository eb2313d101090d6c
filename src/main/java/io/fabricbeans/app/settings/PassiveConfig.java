package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Where passive results go, and what Nagios and Icinga call our services. */
@ConfigMapping(prefix = "fabricbeans.passive")
public interface PassiveConfig {
  @WithDefault("fabricbeans")
  String host();

  @WithDefault("fabric-node")
  String nodeService();

  @WithDefault("1m")
  Duration interval();

  @WithDefault("false")
  boolean eachHost();

  @WithDefault("15m")
  Duration hostInterval();

  /** The checks that are sent only when named here. */
  Optional<List<String>> extraChecks();

  Local local();

  Nsca nsca();

  Icinga icinga();

  interface Local {
    /** Unless given, as {@code local-only}. */
    Optional<Boolean> enabled();

    OptionalInt minActive();

    /** In Gb/s. */
    OptionalInt minRate();

    @WithDefault("false")
    boolean ethernet();
  }

  interface Nsca {
    Optional<String> host();

    @WithDefault("5667")
    int port();

    @WithDefault("xor")
    String cipher();

    Optional<Path> passwordFile();

    @WithDefault("true")
    boolean largePackets();

    @WithDefault("false")
    boolean longOutput();
  }

  interface Icinga {
    Optional<String> url();

    Optional<Path> loginFile();

    Optional<Path> caFile();
  }
}
