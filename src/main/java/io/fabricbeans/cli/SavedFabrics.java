package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.NodeNames;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.sources.files.FabricFiles;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.nio.file.Path;

/** Opens the path that a user names, under the user's settings. */
final class SavedFabrics {
  private SavedFabrics() {}

  static SavedFabric open(Path path, Configuration configuration) throws IOException {

    try {
      return FabricFiles.open(
          path, MonitorWiring.settings(configuration).thresholds(), NodeNames.read(configuration));
    } catch (FormatException e) {
      throw new SetupException("" + e.getMessage());
    }
  }

  /** Its MBeans. */
  static BeanClient client(Path path, Configuration configuration) throws IOException {
    return new InProcessClient(Fabrics.showing(announced(path, configuration)));
  }

  /** Standard error gets the file's date and notes, so that no answer passes for today's. */
  static SavedFabric announced(Path path, Configuration configuration) throws IOException {
    SavedFabric saved = open(path, configuration);
    FileOrigin file = requireNonNull(saved.snapshot().sweeps().file());
    Stderr.say("from " + file.label());
    file.notes().forEach(Stderr::say);
    return saved;
  }
}
