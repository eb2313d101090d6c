package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Targets;
import java.util.ArrayList;
import java.util.List;

/** The first of the nodes that match a name, GUID or LID on any fabric, and how many there are. */
record SearchView(List<Match> matches, int total) {
  private static final int MOST_MATCHES = 200;

  record Match(String fabric, NodeFacts node) {}

  static SearchView of(List<FabricMonitor> fabrics, String text) {
    String target = text.replace(" ↔ ", " <-> ");
    List<Match> matches = new ArrayList<>();
    int total = 0;
    for (FabricMonitor fabric : fabrics) {
      Inventory inventory = fabric.snapshot().inventory();
      List<Guid> found = text.isBlank() ? List.of() : new Targets(inventory).search(target);
      total += found.size();
      found.stream()
          .limit(MOST_MATCHES - matches.size())
          .map(guid -> requireNonNull(inventory.baseline().nodes().get(guid)))
          .forEach(node -> matches.add(new Match(fabric.name(), NodeFacts.of(node, inventory))));
    }
    return new SearchView(matches, total);
  }
}
