package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.model.FabricException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Proves in few MADs that the cables between switches are still there. Losing one leaves every node
 * reachable, and need not move a counter: it may be full, or another tool may have cleared it.
 *
 * <p>A directed route may be 63 hops long and need not be a shortest one. So one request is sent on
 * a tour of some sixty cables, and if the right node answers at its end, all of them work.
 */
final class CableTours {
  /** Tours that fail while every cable on them works are put down to loss this many times. */
  private static final int MOST_FALSE_ALARMS = 4;

  private final LocalEnd local;
  private final FabricMap map;
  private final PendingRereads doubts;
  private final Settler settler;
  private int nextStart;
  private boolean failed;

  CableTours(LocalEnd local, FabricMap map, PendingRereads doubts, Settler settler) {
    this.local = local;
    this.map = map;
    this.doubts = doubts;
    this.settler = settler;
  }

  /** Tours every cable between switches that this sweep has not used, and settles what fails. */
  void run() throws FabricException {
    int falseAlarms = 0;
    do {
      failed = false;
      nextStart = 0;
      long cutsBefore = map.cuts();
      for (int slot = 0; slot < local.settings().limits().smpWindow(); slot++) {
        sendNext();
      }
      local.run();
      if (failed) {
        settler.settle();
        falseAlarms += map.cuts() == cutsBefore ? 1 : 0;
      }
    } while (failed && falseAlarms < MOST_FALSE_ALARMS);
  }

  /** Stops at the first failure, since later tours may set out along the same dead cable. */
  private void sendNext() {
    List<Endpoint> endpoints = map.endpoints();
    for (; !failed && nextStart < endpoints.size(); nextStart++) {
      Endpoint start = endpoints.get(nextStart);
      if (start.route.hops() < DirectedRoute.MAX_HOPS && untoured(start) != null) {
        send(start, plan(start));
        return;
      }
    }
  }

  /** The ports by which a tour leaves each switch, from {@code start} on. */
  private static List<MappedPort> plan(Endpoint start) {
    List<MappedPort> tour = new ArrayList<>();
    Endpoint here = start;
    while (start.route.hops() + tour.size() < DirectedRoute.MAX_HOPS) {
      MappedPort exit = untoured(here);
      exit = exit != null ? exit : towardsUntoured(here);
      if (exit == null) {
        break;
      }
      MappedPort entry = requireNonNull(exit.peer);
      exit.verified = true;
      entry.verified = true;
      tour.add(exit);
      here = entry.endpoint;
    }
    return tour;
  }

  private static @Nullable MappedPort untoured(Endpoint endpoint) {
    for (MappedPort port : endpoint.ports) {
      if (!port.verified && port.joinsSwitches()) {
        return port;
      }
    }
    return null;
  }

  private static @Nullable MappedPort towardsUntoured(Endpoint endpoint) {
    for (MappedPort port : endpoint.ports) {
      if (port.joinsSwitches() && untoured(requireNonNull(port.peer).endpoint) != null) {
        return port;
      }
    }
    return null;
  }

  private void send(Endpoint start, List<MappedPort> tour) {
    DirectedRoute route = start.route;
    for (MappedPort exit : tour) {
      route = route.then(exit.id.number());
    }
    MappedPort end = requireNonNull(tour.get(tour.size() - 1).peer);
    local.submit(
        local
            .directed(end.node().target, end.endpoint.portGuid, route, NodeInfo.ATTRIBUTE, 0)
            .retriedIf(false)
            .then(
                info -> {
                  if (!Identity.of(info).is(end)) {
                    fail(tour);
                  }
                  sendNext();
                })
            .otherwise(failure -> fail(tour)));
  }

  private void fail(List<MappedPort> tour) {
    failed = true;
    tour.forEach(doubts::addBothEnds);
  }
}
