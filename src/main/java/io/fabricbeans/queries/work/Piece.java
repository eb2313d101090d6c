package io.fabricbeans.queries.work;

import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing to touch: a cable, a node or a host, or a part of a switch.
 *
 * @param kind of the finding that names the part; null for the whole
 * @param part such as the number of a power supply; empty for the whole
 */
record Piece(Subject subject, @Nullable Kind kind, String part) {
  static Piece whole(Subject subject) {
    return new Piece(subject, null, "");
  }

  /** Its cable's ends, its port, or its nodes. */
  Selection selection(Inventory inventory) {
    if (subject instanceof Subject.OfHost host) {
      return Selection.ofNodes(inventory.adaptersOf(host.name()));
    }
    return subject instanceof Subject.OfNode node
        ? Selection.ofNodes(List.of(node.guid()))
        : Selection.ofPorts(subject.ports());
  }
}
