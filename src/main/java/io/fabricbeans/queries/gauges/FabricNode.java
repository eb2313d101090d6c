package io.fabricbeans.queries.gauges;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import io.fabricbeans.snapshot.physical.Timed;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A node of a fabric at one moment. */
public record FabricNode(Situation situation, Guid guid) {
  public NodeDiagnostics diagnostics() {
    return situation.snapshot().physical().node(guid);
  }

  /**
   * One part of the node's diagnostics; empty if that part is stale, or the node is out of reach.
   */
  public <T> Optional<T> current(Function<NodeDiagnostics, @Nullable Timed<T>> part) {
    return Optional.ofNullable(part.apply(diagnostics()))
        .filter(
            read ->
                situation.diagnosticsCurrent(read.atMillis())
                    && situation.snapshot().topology().node(guid) != null)
        .map(Timed::value);
  }
}
