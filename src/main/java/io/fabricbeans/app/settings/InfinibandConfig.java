package io.fabricbeans.app.settings;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import io.smallrye.config.WithName;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Which local ports to use, and how hard to press the fabric behind them. */
@ConfigMapping(prefix = "fabricbeans")
public interface InfinibandConfig {
  Optional<List<String>> ports();

  OptionalInt maxHops();

  @WithDefault("auto")
  String discovery();

  Mads mad();

  interface Mads {
    @WithDefault("8")
    int smpWindow();

    @WithDefault("64")
    int counterWindow();

    @WithDefault("2")
    int perNode();

    @WithDefault("500ms")
    Duration timeout();

    @WithDefault("2")
    int retries();

    Optional<List<Path>> keyDirectory();

    @WithName("m-key-file")
    Optional<Path> managementKeyFile();

    @WithName("vs-key-file")
    Optional<Path> vendorKeyFile();

    @WithName("p-key")
    @WithDefault("0xffff")
    String partitionKey();

    OptionalInt sl();
  }
}
