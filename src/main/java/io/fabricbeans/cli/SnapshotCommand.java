package io.fabricbeans.cli;

import io.fabricbeans.app.Version;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.Text;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "snapshot",
    description = {
      "Save all that the daemon knows of a fabric in a file.",
      "'fabricbeans view' opens the file, and so does --snapshot in other commands."
    })
final class SnapshotCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "The file to write, such as fabric0.snapshot.")
  private Path file = Path.of("");

  @Option(
      names = "--anonymize",
      description = "Replace names, GUIDs and serial numbers with made-up ones.")
  private boolean anonymize;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException, FormatException {
    FabricOptions.Remote fabric = fabrics.one();
    if (anonymize) {
      SavedFabric saved = SnapshotFile.read(fetch(fabric), "the snapshot of " + fabric.name());
      SnapshotFile.save(new Anonymizer(List.of(saved)).of(saved), Version.current(), file);
    } else {
      SnapshotFile.save(out -> out.write(fetch(fabric)), file);
    }
    System.out.println(Text.oneLine("Saved " + fabric.name() + " in " + file + "."));
    return 0;
  }

  private byte[] fetch(FabricOptions.Remote fabric) throws IOException {
    return fabrics
        .gather("Saving", unused -> List.of(fabric.daemon().snapshot(fabric.name())))
        .get(0);
  }
}
