package io.fabricbeans.outputs.http.page;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a node is.
 *
 * @param hardware null for an adapter that only a cabling sheet lists, whose GUID is made up
 */
record NodeFacts(
    Guid guid,
    String name,
    String description,
    String kind,
    @Nullable String host,
    List<Integer> lids,
    boolean reachable,
    @Nullable Hardware hardware) {
  static NodeFacts of(KnownNode known, Inventory inventory) {
    Node node = inventory.topology().node(known.guid());

    return new NodeFacts(
        known.guid(),
        Text.oneLine(inventory.names().shortName(known.guid())),
        Text.oneLine(known.description()),
        switch (known.hardware().kind()) {
          case SWITCH -> "Switch";
          case ROUTER -> "Router";
          case HCA -> known.aggregationNode() ? "Aggregation node" : "Adapter";
        },
        inventory.names().host(known.guid()),
        inventory.addresses(known.guid()).stream()
            .flatMap(address -> Stream.ofNullable(address.lid()))
            .map(Lid::value)
            .distinct()
            .toList(),
        node != null,
        known.awaited() ? null : known.hardware());
  }
}
