package io.fabricbeans.monitor.routing;

import io.fabricbeans.health.partitions.PartitionFault;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of the tables that findings rest on, which are watched for a repair. */
record FaultyParts(Set<TableQuery.Entry> entries, Set<PortId> ports) {
  /** If more blocks or ports than this are faulty, each look for a repair reads a random sample. */
  private static final int MOST_AT_A_GLANCE = 256;

  static FaultyParts of(RouteAnalysis analysis, Inventory inventory) {
    return new FaultyParts(
        analysis.faults().isEmpty() && analysis.creditLoops().isEmpty()
            ? Set.of()
            : analysis.suspects().entries(),
        inventory.partitions(analysis.tables().keys()).faults().stream()
            .map(PartitionFault::port)
            .collect(Collectors.toSet()));
  }

  /**
   * Rereads a sample, with one wrong entry of each fault, and tells whether any of it has changed.
   */
  boolean changedSince(RouteAnalysis analysis, RoutingDraft.Reader reader)
      throws FabricException, RefusedException {
    if (entries.isEmpty() && ports.isEmpty()) {
      return false;
    }
    Set<TableQuery.Entry> blocks = sample(entries.stream());
    blocks.addAll(
        sample(
            analysis.faults().stream()
                .map(
                    fault ->
                        new TableQuery.Entry(
                            fault.node(),
                            fault.example().lid()
                                / LinearTable.BLOCK_SIZE
                                * LinearTable.BLOCK_SIZE))));
    RoutingTables known = analysis.tables();
    TableReadings now =
        reader.read(
            new TableQuery(Set.of(), blocks, Set.of(), sample(ports.stream()), Set.of(), Set.of()),
            known.switches());
    return !known.switches().entrySet().containsAll(now.switches().entrySet())
        || !known.keys().entrySet().containsAll(now.keys().entrySet());
  }

  private static <T> Set<T> sample(Stream<T> parts) {
    List<T> all = new ArrayList<>(parts.toList());
    Collections.shuffle(all);
    return new HashSet<>(all.subList(0, Math.min(all.size(), MOST_AT_A_GLANCE)));
  }
}
