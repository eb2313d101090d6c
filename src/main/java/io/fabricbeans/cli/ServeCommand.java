package io.fabricbeans.cli;

import io.fabricbeans.app.Daemon;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.LocalConfig;
import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.app.wiring.Wiring;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Run the daemon on this host's fabrics.")
final class ServeCommand implements Callable<Integer> {
  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException {
    Configuration configuration = settings.load();
    return Daemon.run(
        configuration,
        new Daemon.Plan(
            StateDirectory.of(configuration),
            // The database holds only fabrics, and its driver is a native library.
            !configuration.get(LocalConfig.class).localOnly(),
            Wiring.finders(configuration),
            List.of(),
            (listening, fabrics) -> {},
            () -> {}));
  }
}
