package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A node of the baseline, as last seen.
 *
 * @param host of an adapter. It outlives a reboot's placeholder, and a claim to another name
 */
public record KnownNode(Guid guid, String description, Hardware hardware, @Nullable String host) {

  /** The node as it describes itself, or as the node-name-map does. */
  static KnownNode of(Node node, Map<Guid, String> nameMap) {
    KnownNode plain = new KnownNode(node.guid(), node.description(), node.hardware(), null);
    return plain.inHost(plain.hostIn(nameMap.getOrDefault(node.guid(), node.description())));
  }

  /** The host that this name would give the node. Only an adapter can have a host. */
  @Nullable String hostIn(String name) {
    return hardware.kind() == NodeKind.HCA && !hardware.isAggregationNode(description)
        ? HostNames.of(name)
        : null;
  }

  KnownNode inHost(@Nullable String other) {
    return new KnownNode(guid, description, hardware, other);
  }

  /** Whether it stands for an adapter that a sheet lists, and that has not been seen yet. */
  public boolean awaited() {
    return AwaitedAdapters.isOne(guid);
  }

  String device() {
    return HostNames.deviceOf(description);
  }

  public boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  /** Whether this is the SHARP engine inside a switch, which shows as an adapter. */
  public boolean aggregationNode() {
    return host == null && hardware.isAggregationNode(description);
  }
}
