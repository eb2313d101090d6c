package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The first of the nodes that match a search on any fabric, and how many there are. */
record SearchView(List<Match> matches, int total) {
  private static final int MOST_MATCHES = 200;

  /** {@code ports} are those of the node that the search names, or whose cables match. */
  record Match(String fabric, NodeFacts node, List<Place> ports) {}

  static SearchView of(List<FabricMonitor> fabrics, String text) {
    List<Match> matches = new ArrayList<>();
    int total = 0;
    for (FabricMonitor fabric : fabrics) {
      Snapshot snapshot = fabric.snapshot();
      Inventory inventory = snapshot.inventory();
      Map<Guid, List<PortId>> found =
          snapshot.targets().search(text).stream()
              .collect(
                  Collectors.groupingBy(PortId::node, LinkedHashMap::new, Collectors.toList()));
      total += found.size();
      for (Guid guid : found.keySet().stream().limit(MOST_MATCHES - matches.size()).toList()) {
        matches.add(
            new Match(
                fabric.name(),
                NodeFacts.of(requireNonNull(inventory.baseline().nodes().get(guid)), inventory),
                Place.some(
                    requireNonNull(found.get(guid)).stream().filter(port -> !port.isNode()),
                    inventory.names())));
      }
    }
    return new SearchView(matches, total);
  }
}
