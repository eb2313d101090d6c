package io.fabricbeans.cli;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.Stderr;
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
      description =
          "The properties file with the settings. The default is $FABRICBEANS_CONFIG, if "
              + "that is set.")
  private @Nullable Path file;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description =
          "One setting, such as http.port=8779, which overrides the file and the "
              + "environment. May be repeated.")
  private List<String> assignments = new ArrayList<>();

  Configuration load() {
    return Configuration.load(chosen(), System.getenv(), assignments);
  }

  /**
   * Enough to find the daemon. A mistake elsewhere in the file is only a warning: the daemon may be
   * running.
   */
  Configuration loadToConnect() {
    try {
      return load();
    } catch (SetupException mistake) {
      Configuration address = Configuration.loadAddress(chosen(), System.getenv(), assignments);
      Stderr.say("warning: " + mistake.getMessage());
      return address;
    }
  }

  boolean given() {
    return file != null || !assignments.isEmpty();
  }

  private @Nullable Path chosen() {
    String installed = System.getenv().getOrDefault("FABRICBEANS_CONFIG", "");
    return file != null || installed.isEmpty() ? file : Path.of(installed);
  }

  /**
   * Without the installed daemon's file, whose state directory and receivers are not for a demo.
   */
  Configuration loadForDemo() {
    return Configuration.load(file, System.getenv(), assignments);
  }
}
