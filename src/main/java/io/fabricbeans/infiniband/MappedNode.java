package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.NodeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What we know of a node. It lasts from sweep to sweep for as long as the node can be reached. */
final class MappedNode {
  /** With the default two, a request then fails three times in ten million at a loss of 19%. */
  private static final int FEWEST_EXTRA_RETRIES = 6;

  /** With this many, a request fails once in a hundred million at a loss of 40% each way. */
  static final int MOST_EXTRA_RETRIES = 40;

  /**
   * A node counts as dead once it has been silent this many times as long as in its longest recent
   * loss.
   */
  private static final int PATIENCE = 5;

  final Guid guid;
  final int partitionCap;
  final Target target = new Target();

  /** One for a switch, and one for each port of any other node that we have met. */
  final List<Endpoint> endpoints = new ArrayList<>(1);

  Hardware hardware;
  String description = "";

  /** Whether it is the SHARP engine inside a switch, which need not answer counter requests. */
  boolean aggregationNode;

  /** Where its samples are kept, once it has any. */
  SampleColumns.@Nullable Rows rows;

  /** Whether it has been shown to lose many packets. */
  boolean lossy;

  /** Whether it has left the map. One that comes back is a new object. */
  boolean forgotten;

  /** How to read its counters, once it has told us. */
  @Nullable CounterPlan plan;

  /** Whether it has refused to tell why it discards packets. */
  boolean lacksDiscardReasons;

  /** Whether it has answered an SMP in this sweep, and not fallen silent since. */
  boolean heard;

  MappedNode(Identity identity) {
    this.guid = identity.guid();
    this.hardware = identity.hardware();
    this.partitionCap = identity.partitionCap();
    target.isA(ModelAndFirmware.anyOf(hardware));
  }

  void describe(String text) {
    if (!text.equals(description)) {
      description = text;
    }
    aggregationNode = hardware.isAggregationNode(text);
  }

  /**
   * How many more retries its requests get, because its silence is more likely loss than death. One
   * that died before this sweep has lost none in it.
   */
  int extraRetries() {
    return lossy || target.longestLoss() > 0
        ? Math.min(
            MOST_EXTRA_RETRIES,
            FEWEST_EXTRA_RETRIES + PATIENCE * Math.max(0, target.longestLoss() - 1))
        : 0;
  }

  /**
   * Whether the node loses more than a stray packet. Requests that pass through it may then be lost
   * too.
   */
  boolean losesMany() {
    return lossy || target.longestLoss() > 1;
  }

  boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  boolean reached() {
    for (Endpoint endpoint : endpoints) {
      if (endpoint.reached) {
        return true;
      }
    }
    return false;
  }

  /** The endpoint whose address a port has, or null if we have not met it. */
  @Nullable Endpoint endpointOf(int port) {
    for (Endpoint endpoint : endpoints) {
      if (endpoint.ports.size() > 1 || isSwitch() || endpoint.home.number() == port) {
        return endpoint;
      }
    }
    return null;
  }

  /** The endpoint that answered, which is made if it is new. */
  Endpoint meet(Identity identity) {
    return meet(identity, 1);
  }

  /** The same for our own port, which may have several planes. */
  Endpoint meet(Identity identity, int planes) {
    Endpoint endpoint = endpointOf(identity.port());
    if (endpoint == null) {
      endpoint = new Endpoint(this, identity, planes);
      endpoints.add(endpoint);
      endpoints.sort(Comparator.comparing(each -> each.home));
    }
    return endpoint;
  }
}
