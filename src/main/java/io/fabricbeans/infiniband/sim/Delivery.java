package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.transport.MadAddress;
import org.jspecify.annotations.Nullable;

/** Carries a request through the subnet to the agent that answers it. */
final class Delivery {
  private static final int PARTITION = 0x7FFF;

  private Delivery() {}

  /** The port by which the request enters its destination, or null if it never gets there. */
  static @Nullable DevicePort destination(
      Subnet subnet, DevicePort from, Mad request, MadAddress to) {
    if (request.madClass() != MadClass.DIRECTED_ROUTE) {
      return subnet.hasPlanes && request.madClass() == MadClass.LID_ROUTED
          ? null
          : byLid(subnet, from, to.lid());
    }
    if (to.lid() != DirectedRoute.PERMISSIVE_LID) {
      return null;
    }
    DirectedRoute route = DirectedRoute.of(request);
    DevicePort at = from;
    for (int hop = 0; hop < route.hops(); hop++) {
      DevicePort exit = at.device.jack(route.port(hop));
      boolean passes =
          at.device.isSwitch() || (hop == 0 && exit != null && from.equals(exit.endpoint()));
      at = exit != null && passes ? exit.linkedPeer() : null;
      if (at == null || at.device.silent || subnet.conditions.lostAt(at.device)) {
        return null;
      }
    }
    return at;
  }

  private static @Nullable DevicePort byLid(Subnet subnet, DevicePort from, int lid) {
    DevicePort entry = subnet.route(from, lid);
    return entry != null
            && subnet.routing.delivers(from, entry)
            && subnet.routing.delivers(entry, from)
            && !isLostOnTheWay(subnet.conditions, from, entry)
        ? entry
        : null;
  }

  /** To spare the walk, only the switches at the two ends count as being on the way. */
  private static boolean isLostOnTheWay(Conditions conditions, DevicePort from, DevicePort entry) {
    if (entry.equals(from)) {
      return false;
    }
    Device first = nearestSwitch(from);
    Device last = nearestSwitch(entry);
    return conditions.lostAt(first)
        || (!last.equals(first) && conditions.lostAt(last))
        || (!entry.device.equals(last) && conditions.lostAt(entry.device));
  }

  private static Device nearestSwitch(DevicePort endpoint) {
    return endpoint.peer == null ? endpoint.device : endpoint.peer.device;
  }

  /** The reply, or null if the node sends none. */
  static @Nullable Mad answer(
      Subnet subnet, DevicePort from, Mad request, MadAddress to, DevicePort entry) {
    MadClass madClass = request.madClass();
    if (madClass == null
        || entry.device.silent
        || !(madClass.smp() || admitted(subnet, from, madClass, to, entry))) {
      return null;
    }
    long key =
        switch (madClass) {
          case VENDOR -> RegisterAgent.needsKey(request) ? entry.device.vendorKey : 0;
          case PERFORMANCE -> entry.device.performanceKey;
          default -> 0;
        };
    if (key != 0 && request.getLong(Mad.M_KEY) != key) {
      subnet.conditions.refused++;
      return null;
    }
    if (entry.device.busyReplies > 0) {
      entry.device.busyReplies--;
      return request.response(Mad.STATUS_BUSY);
    }
    return switch (madClass) {
      case DIRECTED_ROUTE, LID_ROUTED -> ManagementAgent.answer(subnet, request, from, entry);
      case PERFORMANCE -> CounterAgent.answer(subnet.conditions, request, to, entry);
      case VENDOR -> RegisterAgent.answer(request, to, entry.endpoint());
      case SUBNET_ADMINISTRATION ->
          generalQueuePair(to) ? subnet.administrator.answer(request, from, entry) : null;
    };
  }

  static boolean generalQueuePair(MadAddress to) {
    return to.qp() == 1 && to.qKey() == MadAddress.GENERAL_Q_KEY;
  }

  /** Whether a packet that is not an SMP has the right partition and service level. */
  private static boolean admitted(
      Subnet subnet, DevicePort from, MadClass madClass, MadAddress to, DevicePort entry) {
    Conditions conditions = subnet.conditions;
    int key =
        to.pKeyIndex() < conditions.localPKeys.size()
            ? conditions.localPKeys.get(to.pKeyIndex())
            : 0;
    boolean member =
        (key & PARTITION) == (conditions.pKey & PARTITION)
            && (key > PARTITION || !entry.device.limitedMember);
    if (!member) {
      subnet.administrator.raise(
          entry,
          Notices.refusal(Notices.BAD_P_KEY, entry, from)
              .set(NoticeAttribute.DESTINATION_LID, entry.lid)
              .set(NoticeAttribute.KEY, key));
    }
    int level =
        madClass == MadClass.SUBNET_ADMINISTRATION
            ? conditions.smServiceLevel
            : entry.device.serviceLevel;
    boolean admitted = member && to.sl() == level;
    conditions.refused += admitted ? 0 : 1;
    return admitted;
  }
}
