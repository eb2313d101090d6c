package io.fabricbeans.health.partitions;

import io.fabricbeans.model.PortId;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with the partitions of an adapter's port.
 *
 * @param partition the one that was lost or limited; null for the other types
 * @param text what is wrong, without the port's name
 */
public record PartitionFault(Type type, PortId port, @Nullable Integer partition, String text) {
  /** What can be wrong. */
  public enum Type {
    /** Its host can reach no other. The text tells of the port's other faults too. */
    ISOLATED,
    /** It has a key that its enforcing switch port lacks. */
    BLOCKED,
    LOST,
    /** It has fallen from full to limited membership. */
    LIMITED
  }
}
