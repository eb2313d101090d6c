package io.fabricbeans.infiniband;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whose narrow error counters must be read beside the wide ones. ConnectX-7 counts symbol errors
 * and link drops in the narrow ones alone, so an adapter's always are. A switch's are read in a
 * discovery, and in every sweep once a switch of its model has had one ahead of the wide one.
 */
final class NarrowTwins {
  private record Model(int vendorId, int deviceId) {
    Model(MappedNode node) {
      this(node.hardware.vendorId(), node.hardware.deviceId());
    }
  }

  private final Set<Model> differing = new HashSet<>();

  /**
   * Whether a sweep other than a discovery must read a port's narrow counters. {@code known} is the
   * port's last sample. A SHARP node counts as a switch.
   */
  boolean wanted(MappedNode node, @Nullable CounterSample known) {
    return known == null
        || !(node.isSwitch() || node.aggregationNode)
        || (!differing.isEmpty() && differing.contains(new Model(node)));
  }

  void compare(MappedNode node, CounterSample sample) {
    List<Counter> twinned = sample.layout().twinned();
    for (int index = 0; index < twinned.size(); index++) {
      if (sample.narrow(twinned.get(index)) != 0) {
        differing.add(new Model(node));
      }
    }
  }
}
