package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The way that the forwarding tables give, as far as it could be followed.
 *
 * @param destination a port of an adapter or router, or a whole switch
 * @param steps never empty. Those of a loop end with the switch that was met twice.
 * @param problem why it did not arrive, in one line
 */
public record Route(PortId destination, List<Step> steps, End end, @Nullable String problem) {
  /** How a route ends. */
  public enum End {
    ARRIVED("arrived"),
    DEAD_END("dead end"),
    LOOP("loop"),
    /** We could not see further, though packets may get through. */
    UNKNOWN("unknown");

    private final String label;

    End(String label) {
      this.label = label;
    }

    public String label() {
      return label;
    }
  }

  /**
   * One node on the way.
   *
   * @param adaptive whether it may choose another port
   */
  public record Step(
      Guid node, @Nullable Integer inPort, @Nullable Integer outPort, boolean adaptive) {}
}
