package io.fabricbeans.sources.files;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.ibdiagnet.Ibdiagnet;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.planes.FoldedReadings;
import io.fabricbeans.model.planes.PlaneCounters;
import io.fabricbeans.model.planes.PlaneFold;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.FileOrigin.Part;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.snapshot.physical.PhysicalUpdate;
import io.fabricbeans.state.saved.SavedFabric;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;

/** Makes a saved fabric of a run of ibdiagnet, and says what the run lacks. */
final class IbdiagnetFabric {
  private IbdiagnetFabric() {}

  static SavedFabric open(Path path) throws FormatException {
    Ibdiagnet.Run run = Ibdiagnet.read(path);
    PlaneFold fold = PlaneFold.of(run.survey().topology());
    FoldedReadings folded = new FoldedReadings(fold);
    Survey survey = folded.of(run.survey(), new PlaneCounters());
    PhysicalTable physical =
        PhysicalUpdate.of(
                PhysicalTable.EMPTY, folded.of(run.readings()), survey.topology(), port -> null)
            .table()
            .readEvery(Duration.ZERO)
            .afterPass();
    Set<Part> lacks = EnumSet.of(Part.TRAPS, Part.BASELINE, Part.SA_LATENCY);
    if (survey.samples().isEmpty()) {
      lacks.add(Part.COUNTERS);
    }
    if (!run.askedManagers()) {
      lacks.add(Part.MANAGERS);
    }
    if (physical.measuredPorts() == 0) {
      lacks.add(Part.SIGNAL);
    }
    if (physical.measuredSwitches().stream().noneMatch(guid -> physical.node(guid).hasSensors())) {
      lacks.add(Part.SENSORS);
    }
    return SavedFabric.read(
        new FileOrigin(path.toString(), run.takenAt(), lacks, run.notes()),
        Technology.INFINIBAND,
        survey,
        physical,
        FabricFiles.routing(
            fold, RoutingTables.Origin.FILE, run.takenAt(), run.tables(), run.keys()));
  }
}
