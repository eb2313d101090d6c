package io.fabricbeans.health.findings;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.PortId;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Findings that were announced together. It is closed when the last of them is, so each opening has
 * one closing.
 *
 * @param place the port or node that it is chiefly about, or null for none or many
 * @param about all the ports, and as port 0 the nodes, that its findings have concerned
 * @param status the worst that has been announced
 * @param members the ids of its open findings, each with whether a silence covers it
 */
public record Alert(
    Kind kind,
    @Nullable PortId place,
    Set<PortId> about,
    Status status,
    String text,
    Map<String, Boolean> members) {

  public Alert {
    members = Map.copyOf(members);
  }

  /** Whether it is just hosts going or coming. */
  public boolean routine() {
    return kind.isAbsentAdapter();
  }

  Alert with(Map<String, Boolean> others) {
    return new Alert(kind, place, about, status, text, others);
  }
}
