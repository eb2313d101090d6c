package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import org.jspecify.annotations.Nullable;

/**
 * A node of the baseline, as last seen.
 *
 * @param host the last real host name of an adapter, which outlives a reboot's placeholder
 */
public record KnownNode(Guid guid, String description, Hardware hardware, @Nullable String host) {

  public boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  /** Whether this is the SHARP engine inside a switch, which shows as an adapter. */
  public boolean aggregationNode() {
    return hardware.isAggregationNode(description);
  }
}
