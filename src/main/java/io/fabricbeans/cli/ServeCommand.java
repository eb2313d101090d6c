package io.fabricbeans.cli;

import io.fabricbeans.app.Daemon;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "serve",
    description = {
      "Run the daemon on this host's fabrics.",
      "SIGHUP reloads the settings, as 'fabricbeans config reload' does."
    })
final class ServeCommand implements Callable<Integer> {
  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException {
    return Daemon.serve(settings.load());
  }
}
