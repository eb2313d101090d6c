package io.fabricbeans.cli;

import io.fabricbeans.app.Version;
import io.fabricbeans.app.wiring.StateDirectory;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import io.fabricbeans.state.backup.Backup;
import io.fabricbeans.state.backup.BackupManifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "backup",
    description = {
      "Copy the daemon's state, history and logins into one file.",
      "Run this on the daemon's host. The daemon may be running."
    })
final class BackupCommand implements Callable<Integer> {

  @Parameters(
      paramLabel = "FILE",
      description =
          "The file to write. An existing file is overwritten only if it is a backup too.")
  private Path file = Path.of("");

  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException, RefusedException {
    Path directory = StateDirectory.of(settings.load());
    BackupManifest taken = Backup.take(directory, file, Version.current());
    System.out.println(
        Text.oneLine(
            "Saved "
                + String.join(", ", taken.files())
                + " of "
                + directory
                + " in "
                + file
                + "."));
    return 0;
  }
}
