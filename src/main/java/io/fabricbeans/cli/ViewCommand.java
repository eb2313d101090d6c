package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.app.Daemon;
import io.fabricbeans.app.DaemonPlan;
import io.fabricbeans.app.Listening;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "view",
    description = "Serve the status page, MBeans and checks for a fabric that is in a file.")
final class ViewCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PATH",
      description =
          "A snapshot, a folder or archive of ibdiagnet's files, or the output of "
              + "ibnetdiscover.")
  private Path path = Path.of("");

  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException {
    SavedFabric saved = SavedFabrics.open(path, settings.load());
    // The installed daemon's addresses are its own. Its thresholds and names still apply.
    Configuration configuration = settings.loadForDemo();

    return Daemon.run(
        configuration,
        new DaemonPlan(
            DaemonPlan.trialDirectory(configuration),
            false,
            unused -> List.of(),
            List.of(),
            (listening, fabrics) -> welcome(saved, listening)),
        saved);
  }

  private static void welcome(SavedFabric saved, Listening listening) {
    FileOrigin file = requireNonNull(saved.snapshot().sweeps().file());
    System.out.printf(
        "%nThis is %s, at %s/. Ctrl-C stops it.%n", file.label(), listening.httpUrl());
    file.notes().forEach(note -> System.out.println(Text.oneLine(note)));
  }
}
