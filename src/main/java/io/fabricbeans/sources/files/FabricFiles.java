package io.fabricbeans.sources.files;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.formats.ibdiagnet.Ibdiagnet;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The one place that tells what a path holds, and has it read. */
public final class FabricFiles {
  private FabricFiles() {}

  /**
   * Opens a snapshot, a run of ibdiagnet or a topology file. Another tool's file has no settings of
   * its own, and is judged by {@code thresholds} and named by {@code nameMap}.
   */
  public static SavedFabric open(Path path, Thresholds thresholds, Map<Guid, String> nameMap)
      throws IOException, FormatException {
    return !Ibdiagnet.recognizes(path) && SnapshotFile.isOne(path)
        ? SnapshotFile.read(path)
        : ofAnotherTool(path).judgedBy(thresholds, nameMap);
  }

  private static SavedFabric ofAnotherTool(Path path) throws IOException, FormatException {
    return Ibdiagnet.recognizes(path) ? IbdiagnetFabric.open(path) : topology(path);
  }

  /** Its date is that of its last change. */
  private static SavedFabric topology(Path file) throws IOException, FormatException {
    Topology topology = TopologyFile.read(file);
    FileOrigin origin =
        new FileOrigin(
            file.toString(),
            Files.getLastModifiedTime(file).toInstant().truncatedTo(ChronoUnit.SECONDS),
            EnumSet.allOf(FileOrigin.Part.class),
            List.of());
    return SavedFabric.read(
        origin,
        Technology.INFINIBAND,
        new Survey(topology, Map.of(), Management.NONE, 0, null, Set.of(), List.of()),
        PhysicalTable.EMPTY);
  }
}
