package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The switches of a fabric and the cables between them, those that have gone missing included. */
record MapView(List<Switch> switches, List<Trunk> trunks) {
  /** A switch, with the cables to its adapters folded into {@code hosts} if it has any. */
  record Switch(
      Guid guid,
      String name,
      int tier,
      int group,
      boolean missing,
      Marks.@Nullable Mark mark,
      @Nullable Cables hosts,
      int adapters,
      int adaptersMissing) {}

  /** All the cables between two switches, which are given by their places in the list. */
  record Trunk(int from, int to, Cables cables) {}

  private record Pair(int from, int to) {}

  /** With each cable's load and every fault, or else with its bit error rate and its signal's. */
  static MapView of(Verdicts verdicts, boolean signal) {
    Function<FabricPort, @Nullable Double> reading =
        signal ? SignalGauges.RAW_BER::read : PortGauges.XMIT_UTILIZATION::read;
    Map<Integer, Set<Guid>> adapters = new HashMap<>();
    Situation situation = verdicts.situation();
    Inventory inventory = situation.snapshot().inventory();
    Marks marks =
        signal ? new Marks(verdicts, check -> check == FabricCheck.SIGNAL) : new Marks(verdicts);
    List<Guid> guids = inventory.asBuilt().shape().switches();
    Map<Guid, Integer> places = new HashMap<>();
    guids.forEach(guid -> places.put(guid, places.size()));

    Map<Pair, Cables> trunks = new LinkedHashMap<>();
    Map<Integer, Cables> hosts = new HashMap<>();
    for (int from = 0; from < guids.size(); from++) {
      for (PortId near : inventory.portsOf(guids.get(from))) {
        for (PortId far : farEnds(inventory, near)) {
          Integer to = places.get(far.node());
          if (to == null) {
            Cables cable = Cables.one(situation, marks, reading, near, far);
            hosts.merge(from, cable, Cables::plus);
            // An adapter that has moved away is another switch's.
            if (cable.missing() == 0 || inventory.topology().node(far.node()) == null) {
              adapters.computeIfAbsent(from, unused -> new HashSet<>()).add(far.node());
            }
          } else if (from < to || (from == to && near.number() < far.number())) {
            trunks.merge(
                new Pair(from, to), Cables.one(situation, marks, reading, near, far), Cables::plus);
          }
        }
      }
    }

    Shape shape = inventory.asBuilt().shape();
    List<Switch> switches = new ArrayList<>();
    for (Guid guid : guids) {
      int place = switches.size();
      Set<Guid> own = adapters.getOrDefault(place, Set.of());
      switches.add(
          new Switch(
              guid,
              Text.oneLine(inventory.names().shortName(guid)),
              shape.position(guid).tier(),
              shape.position(guid).group(),
              inventory.topology().node(guid) == null,
              marks.worstOf(Stream.of(PortId.ofNode(guid))),
              hosts.get(place),
              own.size(),
              (int)
                  own.stream()
                      .filter(adapter -> inventory.topology().node(adapter) == null)
                      .count()));
    }
    return new MapView(
        switches,
        trunks.entrySet().stream()
            .map(entry -> new Trunk(entry.getKey().from(), entry.getKey().to(), entry.getValue()))
            .toList());
  }

  /** Where the port's cable leads, and where it should lead if that is elsewhere. */
  private static List<PortId> farEnds(Inventory inventory, PortId near) {
    Cable planned = inventory.baseline().cableAt(near);
    return Stream.concat(
            Stream.ofNullable(inventory.farEnd(near)),
            Stream.ofNullable(planned).map(cable -> cable.otherEnd(near)))
        .distinct()
        .filter(far -> !builtIn(inventory, far.node()))
        .toList();
  }

  /** Every switch with a SHARP engine would otherwise seem to have a host. */
  private static boolean builtIn(Inventory inventory, Guid guid) {
    KnownNode node = inventory.baseline().nodes().get(guid);
    return node != null && node.aggregationNode();
  }
}
