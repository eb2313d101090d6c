package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What we know of a node. It lasts from sweep to sweep for as long as the node can be reached. */
final class MappedNode {
  final Guid guid;
  final Target target = new Target();

  /** One for a switch, and one for each port of any other node that we have met. */
  final List<Endpoint> endpoints = new ArrayList<>(1);

  Hardware hardware;
  String description = "";

  /** How to read its counters, once it has told us. */
  @Nullable CounterPlan plan;

  /** Whether it has answered an SMP in this sweep, and not fallen silent since. */
  boolean heard;

  MappedNode(Identity identity) {
    this.guid = identity.guid();
    this.hardware = identity.hardware();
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
      if (isSwitch() || endpoint.home.number() == port) {
        return endpoint;
      }
    }
    return null;
  }

  /** The endpoint that answered, which is made if it is new. */
  Endpoint meet(Identity identity) {
    Endpoint endpoint = endpointOf(identity.port());
    if (endpoint == null) {
      endpoint = new Endpoint(this, identity);
      endpoints.add(endpoint);
      endpoints.sort(Comparator.comparing(each -> each.home));
    }
    return endpoint;
  }
}
