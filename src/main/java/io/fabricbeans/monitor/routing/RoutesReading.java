package io.fabricbeans.monitor.routing;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** One job: reads tables, and then reads again whatever looks wrong, until it can be believed. */
final class RoutesReading {
  private static final int MOST_REREADINGS = 4;
  private static final int MOST_KEY_REREADINGS = 3;
  private static final int ROUNDS_OF_LANES = 2;

  /** What a reading needs of the running fabric. A refusal ends the reading. */
  interface Surroundings extends RoutingDraft.Reader {
    /** The draft, held against the topology as it may be judged now. */
    RoutingTables tablesOf(RoutingDraft draft) throws RefusedException;

    /** Gives a manager that is writing tables the time to go on. */
    void pause() throws FabricException, RefusedException;

    /** The same, but briefly if somebody waits: no route is lost, so no manager is overdue. */
    void pauseBriefly() throws FabricException, RefusedException;

    /** Has the links of these switches read again, and waits for that. */
    void refresh(Set<Guid> switches) throws FabricException;
  }

  private final Surroundings fabric;
  private final RoutingDraft draft;
  private final Topology topology;
  private final List<Guid> switches;
  private final int blocksEach;
  private final Suspects suspects = new Suspects();

  RoutesReading(Surroundings fabric, RoutingDraft draft) throws RefusedException {
    this.fabric = fabric;
    this.draft = draft;
    this.topology = fabric.tablesOf(draft).topology();
    this.switches =
        topology.nodes().values().stream().filter(Node::isSwitch).map(Node::guid).toList();
    this.blocksEach =
        adapters().flatMapToInt(port -> port.address().lids()).max().orElse(0)
                / LinearTable.BLOCK_SIZE
            + 1;
  }

  RouteAnalysis whole() throws FabricException, RefusedException {
    draft.forgetLanes();
    draft.readSwitches(switches, blocksEach);
    readKeys(adapters().toList());
    return confirmed();
  }

  /** Reads the entries and keys of some ports. The faults known {@code before} need no proof. */
  RouteAnalysis partOf(Set<PortId> ids, RouteAnalysis before)
      throws FabricException, RefusedException {
    suspects.believe(before.suspects());
    List<Port> hosts = adapters().filter(port -> ids.contains(port.id())).toList();
    List<Integer> blocks =
        ids.stream()
            .flatMap(id -> Stream.ofNullable(topology.port(id)))
            .flatMapToInt(port -> port.address().lids())
            .map(lid -> lid - lid % LinearTable.BLOCK_SIZE)
            .distinct()
            .boxed()
            .toList();
    draft.readEntries(
        switches.stream()
            .filter(before.tables().switches()::containsKey)
            .flatMap(guid -> blocks.stream().map(lid -> new TableQuery.Entry(guid, lid))));
    readKeys(hosts);
    return confirmed();
  }

  /** Reads what was faulty. A repair may be half done, so what stays faulty is proved anew. */
  RouteAnalysis again(FaultyParts faulty) throws FabricException, RefusedException {
    draft.readEntries(faulty.entries().stream());
    readKeys(adapters().filter(port -> faulty.ports().contains(port.id())).toList());
    return confirmed();
  }

  /** A manager changes a partition port by port, so after a change all are read again. */
  private void readKeys(List<Port> adapters) throws FabricException, RefusedException {
    for (int again = 0; draft.readKeys(adapters) && again < MOST_KEY_REREADINGS; again++) {
      fabric.pause();
    }
  }

  private RouteAnalysis confirmed() throws FabricException, RefusedException {
    draft.readSwitches(draft.unread(switches), blocksEach);
    RouteAnalysis analysis = new RouteAnalysis(fabric.tablesOf(draft));
    for (int again = 0; ; again++) {
      TableQuery doubted = suspects.doubted(analysis.suspects());
      if (doubted.isEmpty()) {
        return withLanes(analysis);
      }
      if (again < MOST_REREADINGS) {
        analysis = reread(analysis, doubted);
      } else if (doubted.entries().isEmpty() && doubted.switches().isEmpty()) {
        // Hosts may join and leave groups without end, which says nothing against the unicast
        // tables.
        draft.forgetMulticast(doubted.multicast());
        return withLanes(new RouteAnalysis(fabric.tablesOf(draft)));
      } else {
        throw new RefusedException("the subnet manager keeps rewriting the tables");
      }
    }
  }

  private RouteAnalysis reread(RouteAnalysis first, TableQuery doubted)
      throws FabricException, RefusedException {
    if (first.faults().isEmpty()) {
      fabric.pauseBriefly();
    } else {
      fabric.pause();
    }
    draft.readSwitches(doubted.switches(), blocksEach);
    draft.readEntries(doubted.entries().stream());
    draft.readMulticast(doubted.multicast());
    // The tables may know of a dead cable, host or switch before we do. A dead switch gives none.
    Set<Guid> inDoubt = new HashSet<>(doubted.forwarders());
    inDoubt.addAll(draft.unread(switches));
    fabric.refresh(inDoubt);
    RoutingTables again = fabric.tablesOf(draft);
    if (again.switches().equals(first.tables().switches())
        && again.topology().equals(first.tables().topology())) {
      suspects.believe(doubted);
      return first;
    }
    RouteAnalysis second = new RouteAnalysis(again);
    suspects.believeUnchanged(doubted, first.tables(), second.tables());
    // A flapping cable changes other entries of a faulty block all the time.
    if (!first.faults().isEmpty() && first.faults().equals(second.faults())) {
      suspects.believe(TableQuery.ofEntries(doubted.entries()));
    }
    // So do other groups in a multicast table.
    if (first.multicastFaults().equals(second.multicastFaults())) {
      suspects.believe(TableQuery.ofMulticast(doubted.multicast()));
    }
    return second;
  }

  private RouteAnalysis withLanes(RouteAnalysis believed) throws FabricException, RefusedException {
    RouteAnalysis analysis = believed;
    RoutingTables tables = believed.tables();
    for (int round = 0; round < ROUNDS_OF_LANES && !analysis.questions().isEmpty(); round++) {
      draft.readLanes(analysis.questions());
      analysis =
          analysis.answered(draft.tables(tables.topology(), tables.origin(), tables.readAt()));
    }
    return analysis;
  }

  private Stream<Port> adapters() {
    return topology.nodes().values().stream()
        .filter(node -> !node.isSwitch())
        .flatMap(node -> node.ports().stream());
  }
}
