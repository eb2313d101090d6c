package io.fabricbeans.cli;

import io.fabricbeans.app.settings.Configuration;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --config} and {@code --set}, for every command that has settings. */
final class SettingsOptions {
  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Properties file with settings (default: $FABRICBEANS_CONFIG, if set).")
  private @Nullable Path file;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "One setting, such as http.port=8779. Overrides the file and the environment.")
  private List<String> assignments = new ArrayList<>();

  Configuration load() {
    String installed = System.getenv().getOrDefault("FABRICBEANS_CONFIG", "");
    Path chosen = file != null || installed.isEmpty() ? file : Path.of(installed);
    return Configuration.load(chosen, System.getenv(), assignments);
  }

  /**
   * Without the installed daemon's file, whose state directory and receivers are not for a demo.
   */
  Configuration loadForDemo() {
    return Configuration.load(file, System.getenv(), assignments);
  }
}
