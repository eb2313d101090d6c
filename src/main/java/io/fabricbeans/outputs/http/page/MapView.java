package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The switches of a fabric and the cables between them, those that have gone missing included.
 *
 * @param planes whether the cables have planes, as on XDR
 * @param whyEmpty what to show in place of a map that would tell nothing, or null
 */
record MapView(
    List<Switch> switches,
    List<Trunk> trunks,
    List<Arrow> arrows,
    boolean planes,
    @Nullable String whyEmpty) {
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
      int adaptersMissing) {
    static Switch of(Inventory inventory, Marks marks, Guid guid, Map<PortId, Cables> byHostPort) {
      Predicate<Guid> missing = node -> inventory.topology().node(node) == null;
      // An adapter that has moved away is another switch's.
      Set<Guid> adapters =
          byHostPort.entrySet().stream()
              .filter(each -> each.getValue().anyPresent() || missing.test(each.getKey().node()))
              .map(each -> each.getKey().node())
              .collect(Collectors.toSet());
      Shape.Position position = inventory.asBuilt().shape().position(guid);
      // A port with no known cable has no line that could bear its mark.
      Stream<PortId> loose =
          inventory.portsOf(guid).stream().filter(port -> inventory.linkAt(port) == null);
      return new Switch(
          guid,
          inventory.names().show(guid),
          position.tier(),
          position.group(),
          missing.test(guid),
          marks.worstOf(Stream.concat(Stream.of(PortId.ofNode(guid)), loose)),
          byHostPort.values().stream().reduce(Cables::plus).orElse(null),
          adapters.size(),
          (int) adapters.stream().filter(missing).count());
    }
  }

  /** All the cables between two switches, which are given by their places in the list. */
  record Trunk(int from, int to, Cables cables) {}

  static MapView of(Verdicts verdicts, MapMode mode) {
    Situation situation = verdicts.situation();
    Inventory inventory = situation.inventory();
    Marks marks = mode.marks(verdicts);
    List<Guid> guids = inventory.asBuilt().shape().switches();
    Map<Guid, Integer> places = new HashMap<>();
    guids.forEach(guid -> places.put(guid, places.size()));

    List<Switch> switches = new ArrayList<>();
    List<Trunk> trunks = new ArrayList<>();
    for (Guid guid : guids) {
      int from = switches.size();
      Map<Integer, Cables> byFarSwitch = new LinkedHashMap<>();
      Map<PortId, Cables> byHostPort = new LinkedHashMap<>();
      for (PortId near : inventory.portsOf(guid)) {
        for (PortId far : farEnds(inventory, near)) {
          Integer to = places.get(far.node());
          if (to == null) {
            byHostPort.merge(far, Cables.one(situation, marks, mode, near, far), Cables::plus);
          } else if (from < to || (from == to && near.number() < far.number())) {
            byFarSwitch.merge(to, Cables.one(situation, marks, mode, near, far), Cables::plus);
          }
        }
      }
      switches.add(Switch.of(inventory, marks, guid, byHostPort));
      byFarSwitch.forEach((to, cables) -> trunks.add(new Trunk(from, to, cables)));
    }
    Stream<Cables> all =
        Stream.concat(
            trunks.stream().map(Trunk::cables),
            switches.stream().flatMap(each -> Stream.ofNullable(each.hosts)));
    return new MapView(
        switches,
        trunks,
        mode.arrows(verdicts),
        inventory.planes().anyPlanes(),
        mode.whyEmpty(verdicts, all));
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
