package io.fabricbeans.outputs.http.page;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.List;
import java.util.stream.Stream;

/** Somewhere that the page can link to: a port, or with port 0 a whole node. */
record Place(Guid guid, int port, String label) {
  private static final int MOST_IN_A_LINE = 8;

  /** The first few, each once. */
  static List<Place> some(Stream<PortId> ports, Names names) {
    return ports.distinct().limit(MOST_IN_A_LINE).map(port -> of(port, names)).toList();
  }

  static Place of(Guid node, Names names) {
    return new Place(node, 0, names.show(node));
  }

  static Place of(PortId port, Names names) {
    return port.isNode()
        ? of(port.node(), names)
        : new Place(port.node(), port.number(), names.show(port));
  }
}
