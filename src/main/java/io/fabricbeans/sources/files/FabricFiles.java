package io.fabricbeans.sources.files;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.DumpFolder;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.RunFiles;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.formats.ibdiagnet.Ibdiagnet;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.RoutingTables.Origin;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.planes.FoldedReadings;
import io.fabricbeans.model.planes.PlaneFold;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.RoutingState;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The one place that tells what a path holds, and has it read. */
public final class FabricFiles {
  private FabricFiles() {}

  /**
   * Opens a snapshot, a run of ibdiagnet, dumps of forwarding tables or a topology file. Another
   * tool's file has no settings of its own, and is judged by {@code thresholds} and named by {@code
   * nameMap}.
   */
  public static SavedFabric open(Path path, Thresholds thresholds, Map<Guid, String> nameMap)
      throws IOException, FormatException {
    // An archive that is cut or damaged is best told by its own reader.
    return SnapshotFile.isOne(path, !RunFiles.holdsFiles(path))
        ? SnapshotFile.read(path)
        : ofAnotherTool(path).judgedBy(thresholds, nameMap);
  }

  private static SavedFabric ofAnotherTool(Path path) throws IOException, FormatException {
    if (Ibdiagnet.recognizes(path)) {
      return IbdiagnetFabric.open(path);
    }
    if (RunFiles.holdsFiles(path)) {
      return of(path, DumpFolder.read(path));
    }
    if (DumpFolder.isTables(path)) {
      Path run = path.toAbsolutePath();
      return Files.exists(Path.of(run.toString().replaceFirst("(\\.fdbs)?$", ".db_csv")))
          ? IbdiagnetFabric.open(requireNonNull(run.getParent()))
          : of(path, DumpFolder.beside(path));
    }
    Topology topology = TopologyFile.read(path);
    Instant date = Files.getLastModifiedTime(path).toInstant();
    return of(path, new DumpFolder.Contents(date, topology, Map.of(), false, List.of()));
  }

  /** Its date is that of the topology file's last change. */
  private static SavedFabric of(Path path, DumpFolder.Contents read) {
    Instant date = read.date().truncatedTo(ChronoUnit.SECONDS);
    Origin origin = read.ofManager() ? Origin.MANAGER : Origin.FILE;
    PlaneFold fold = PlaneFold.of(read.topology());
    return SavedFabric.read(
        new FileOrigin(path.toString(), date, EnumSet.allOf(FileOrigin.Part.class), read.notes()),
        Technology.INFINIBAND,
        new Survey(fold.topology(), Map.of(), Management.NONE, 0, null, Set.of(), List.of()),
        PhysicalTable.EMPTY,
        routing(fold, origin, date, read.tables(), Map.of()));
  }

  /** Folds tables and keys that are listed by chip and plane, as the devices report them. */
  static RoutingState routing(
      PlaneFold fold,
      Origin origin,
      Instant date,
      Map<Guid, SwitchTables> tables,
      Map<PortId, PKeyTable> keys) {
    FoldedReadings folded = new FoldedReadings(fold);
    return tables.isEmpty() && keys.isEmpty()
        ? RoutingState.NOT_IN_FILE
        : RoutingState.of(
            new RoutingTables(
                fold.topology(),
                origin,
                date,
                folded.tables(tables),
                folded.keys(keys),
                Map.of(),
                Map.of()));
  }
}
