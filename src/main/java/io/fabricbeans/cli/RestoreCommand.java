package io.fabricbeans.cli;

import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import io.fabricbeans.state.backup.BackupManifest;
import io.fabricbeans.state.backup.Restore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = {
      "Replace the daemon's state, history and logins with a backup.",
      "Stop the daemon first. The files that are replaced are moved to a folder, "
          + "whose name is printed."
    })
final class RestoreCommand implements Callable<Integer> {

  @Parameters(paramLabel = "FILE", description = "A file that 'fabricbeans backup' wrote.")
  private Path file = Path.of("");

  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException, RefusedException {
    Path directory = StateDirectory.of(settings.load());
    Restore done = Restore.of(file, directory);
    BackupManifest backup = done.backup();
    System.out.println(
        Text.oneLine(
            "Restored %s into %s, from a backup that was taken on %s at %s."
                .formatted(
                    String.join(", ", backup.files()),
                    directory,
                    backup.host(),
                    Listing.localTime(backup.date()))));
    if (done.replaced() != null) {
      System.out.println(Text.oneLine("The former files are now in " + done.replaced() + "."));
    }
    return 0;
  }
}
