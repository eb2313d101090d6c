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
    description = "Put a backup in place of the state, which is kept aside. Stop the daemon first.")
final class RestoreCommand implements Callable<Integer> {

  @Parameters(paramLabel = "FILE", description = "What 'fabricbeans backup' wrote.")
  private Path file = Path.of("");

  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException, RefusedException {
    Path directory = StateDirectory.of(settings.load());
    Restore done = Restore.of(file, directory);
    BackupManifest backup = done.backup();
    System.out.println(
        Text.oneLine(
            "Restored %s into %s, as %s had them at %s."
                .formatted(
                    String.join(", ", backup.files()),
                    directory,
                    backup.host(),
                    Listing.localTime(backup.date()))));
    if (done.replaced() != null) {
      System.out.println(Text.oneLine("What was there is in " + done.replaced() + "."));
    }
    return 0;
  }
}
