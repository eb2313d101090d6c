package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What one poll reads again besides counters: known trouble, unread hosts and vacant ports. */
final class PollRechecks {
  private final LocalEnd local;
  private final FabricMap map;
  private final PendingRereads doubts;
  private final Settler settler;
  private final RetryBudget retryBudget;
  private List<MappedPort> retried = List.of();

  PollRechecks(
      LocalEnd local,
      FabricMap map,
      PendingRereads doubts,
      Settler settler,
      RetryBudget retryBudget) {
    this.local = local;
    this.map = map;
    this.doubts = doubts;
    this.settler = settler;
    this.retryBudget = retryBudget;
  }

  /** Lines up the silent ports whose turn it is, and the endpoints whose LID was another's. */
  void doubtKnownTrouble() {
    retried = map.nextUnresponsive(local.settings().limits());
    retried.forEach(doubts::add);
    map.endpoints().stream().filter(endpoint -> endpoint.misaddressed).forEach(doubts::add);
  }

  /**
   * A node that answers again on the ports whose turn it was must not seem to lack its other ports
   * or planes, so those are tried at once.
   */
  void retryOtherPorts() throws FabricException {
    Set<Guid> back =
        retried.stream()
            .flatMap(port -> Stream.ofNullable(port.peer))
            .map(far -> far.node().guid)
            .collect(Collectors.toSet());
    if (!back.isEmpty()) {
      map.ports(port -> port.unresponsive && port.peer == null && back.contains(port.lastPeer))
          .forEach(doubts::add);
      settler.settle();
    }
  }

  /** With no master, a host's counters are not asked for, so its link is read in their place. */
  void doubtUnreadHosts() {
    for (Endpoint endpoint : map.endpoints()) {
      if (endpoint.via != null && !endpoint.node.isSwitch() && !endpoint.ports.get(0).sampled) {
        doubts.add(endpoint.via);
      }
    }
  }

  /** Asks whether a link has come up in ports that face missing nodes, with one request each. */
  void lookInto(Set<PortId> vacant, LinkDecoder links) throws FabricException {
    for (PortId id : vacant) {
      MappedPort port = map.port(id);
      if (port != null && !port.fresh) {
        local.submit(
            local
                .directed(port.endpoint, PortInfo.ATTRIBUTE, id.number())
                .then(
                    info -> {
                      if (links.decode(info, port.endpoint.speedFields).up()) {
                        doubts.add(port);
                      }
                    })
                .otherwise(
                    failure -> {
                      if (failure == Failure.SILENT) {
                        retryBudget.setAside(port.endpoint);
                      }
                    }));
      }
    }
    if (!vacant.isEmpty()) {
      settler.settle();
    }
  }
}
