package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MellanoxPortInfo;
import io.fabricbeans.infiniband.mad.NodeDescription;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.mad.SmInfo;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the subnet management packets (SMPs) that reach a node. */
final class ManagementAgent {
  private ManagementAgent() {}

  /**
   * The reply, or null if the node sends none.
   *
   * @param entry the port by which the request came in
   */
  static @Nullable Mad answer(Subnet subnet, Mad request, DevicePort from, DevicePort entry) {
    Conditions conditions = subnet.conditions;
    boolean set = request.get(Mad.METHOD) == Mad.SET;
    long key = keyOf(subnet, entry.device);
    if (key != 0 && request.getLong(Mad.M_KEY) != key && (set || conditions.mKeyProtectsGets)) {
      conditions.refused++;
      subnet.administrator.raise(entry, Notices.refusal(Notices.BAD_M_KEY, entry, from));
      return null;
    }
    if (request.carries(PortInfo.ATTRIBUTE)) {
      return portInfo(subnet, request, entry);
    }
    if (set) {
      return request.response(Mad.STATUS_UNSUPPORTED);
    }
    if (request.carries(SmInfo.ATTRIBUTE)) {
      return smInfo(request, entry.endpoint());
    }
    if (request.carries(MellanoxPortInfo.ATTRIBUTE)) {
      return vendorPortInfo(request, entry);
    }
    if (request.get(Mad.ATTRIBUTE_ID) == FecAttributes.PORT_INFO_EXTENDED) {
      DevicePort port = selected(request, entry);
      return port == null
          ? request.response(Mad.STATUS_INVALID_VALUE)
          : FecAttributes.portInfoExtended(request, port);
    }
    Mad reply = request.response(0);
    if (request.carries(NodeInfo.ATTRIBUTE)) {
      writeNodeInfo(reply.data(), entry);
    } else if (request.carries(NodeDescription.ATTRIBUTE)) {
      NodeDescription.write(reply.data(), entry.device.description);
    } else if (!subnet.tables.answer(entry, reply)) {
      reply.set(Mad.STATUS, Mad.STATUS_UNSUPPORTED);
    }
    return reply;
  }

  private static long keyOf(Subnet subnet, Device device) {
    return device.mKey != 0 ? device.mKey : subnet.conditions.mKey;
  }

  static int nodeType(Device device) {
    return switch (device.hardware.kind()) {
      case HCA -> NodeInfo.TYPE_HCA;
      case SWITCH -> NodeInfo.TYPE_SWITCH;
      case ROUTER -> NodeInfo.TYPE_ROUTER;
    };
  }

  static void writeNodeInfo(Block data, DevicePort entry) {
    Hardware hardware = entry.device.hardware;
    data.set(NodeInfo.BASE_VERSION, 1)
        .set(NodeInfo.CLASS_VERSION, 1)
        .set(NodeInfo.NODE_TYPE, nodeType(entry.device))
        .set(NodeInfo.PORT_COUNT, hardware.portCount())
        .set(NodeInfo.SYSTEM_IMAGE_GUID, hardware.systemImageGuid().value())
        .set(NodeInfo.NODE_GUID, entry.device.claimedGuid.value())
        .set(NodeInfo.PORT_GUID, entry.endpoint().portGuid)
        .set(NodeInfo.PARTITION_CAP, TableAgent.PARTITION_CAP)
        .set(NodeInfo.DEVICE_ID, hardware.deviceId())
        .set(NodeInfo.LOCAL_PORT, entry.number)
        .set(NodeInfo.VENDOR_ID, hardware.vendorId());
  }

  /** The port that the modifier names. To an adapter, 0 is the one that was asked. */
  private static @Nullable DevicePort selected(Mad request, DevicePort entry) {
    int number = request.get(Mad.MODIFIER) & ~PortInfo.MODIFIER_EXTENDED_SPEEDS;
    return number == 0 && !entry.device.isSwitch() ? entry : entry.device.jack(number);
  }

  private static Mad portInfo(Subnet subnet, Mad request, DevicePort entry) {
    DevicePort port = selected(request, entry);
    if (port == null
        || (request.get(Mad.METHOD) == Mad.SET && !apply(subnet, request.data(), port))) {
      return request.response(Mad.STATUS_INVALID_VALUE);
    }
    Mad reply = request.response(0);
    PortInfoWriter.write(
        reply.data().fill(Block.ofSize(PortInfo.ATTRIBUTE.size()), PortInfo.ATTRIBUTE.size()),
        port);
    long key = keyOf(subnet, entry.device);
    reply
        .data()
        .set(PortInfo.LOCAL_PORT, entry.number)
        .set(PortInfo.M_KEY, request.getLong(Mad.M_KEY) == key ? key : 0)
        .set(PortInfo.MASTER_SM_SL, subnet.conditions.smServiceLevel);
    return reply;
  }

  /** Accepts only a Set that disables or enables a port and would change nothing else. */
  private static boolean apply(Subnet subnet, Block wanted, DevicePort port) {
    PhysicalState physical = new PhysicalState(wanted.get(PortInfo.PHYSICAL_STATE));
    boolean disable = physical.equals(PhysicalState.DISABLED);
    boolean harmless =
        Stream.of(
                PortInfo.STATE,
                PortInfo.WIDTH_ENABLED,
                PortInfo.SPEED_ENABLED,
                PortInfo.SPEED_EXT_ENABLED,
                PortInfo.SPEED_EXT2_ENABLED)
            .allMatch(field -> wanted.get(field) == 0);
    if (!harmless || port.number == 0 || !(disable || physical.equals(PhysicalState.POLLING))) {
      return false;
    }
    subnet.change(
        () -> {
          // Going to Polling retrains a link that was up.
          subnet.alterLink(port, () -> port.disabled = true);
          subnet.alterLink(port, () -> port.disabled = disable);
        });
    return true;
  }

  private static Mad vendorPortInfo(Mad request, DevicePort entry) {
    DevicePort port = selected(request, entry);
    if (port == null
        || entry.device.refusesVendorMads
        || !MellanoxPortInfo.knownTo(entry.device.hardware)) {
      return request.response(Mad.STATUS_UNSUPPORTED);
    }
    Mad reply = request.response(0);
    reply
        .data()
        .set(MellanoxPortInfo.SPEED_SUPPORTED, fdr10(port.supported.speeds()))
        .set(MellanoxPortInfo.SPEED_ENABLED, fdr10(port.enabled.speeds()))
        .set(MellanoxPortInfo.SPEED_ACTIVE, port.up() ? fdr10(Set.of(port.rate.speed())) : 0);
    return reply;
  }

  private static int fdr10(Set<Speed> speeds) {
    return speeds.contains(Speed.FDR10) ? MellanoxPortInfo.FDR10 : 0;
  }

  private static @Nullable Mad smInfo(Mad request, DevicePort endpoint) {
    Manager manager = endpoint.manager;
    if (manager == null) {
      return request.response(Mad.STATUS_UNSUPPORTED);
    }
    Mad reply = request.response(0);
    return writeSmInfo(reply.data(), manager) ? reply : null;
  }

  /** False if the manager is silent. */
  static boolean writeSmInfo(Block data, Manager manager) {
    if (manager.state == SubnetManager.State.SILENT) {
      return false;
    }
    if (!manager.frozen) {
      manager.activityCount++;
    }
    int state =
        switch (manager.state) {
          case MASTER -> SmInfo.MASTER;
          case STANDBY -> SmInfo.STANDBY;
          case DISCOVERING -> SmInfo.DISCOVERING;
          case NOT_ACTIVE, SILENT -> SmInfo.NOT_ACTIVE;
        };
    data.set(SmInfo.PORT_GUID, manager.port.portGuid)
        .set(SmInfo.ACTIVITY_COUNT, manager.activityCount)
        .set(SmInfo.PRIORITY, manager.priority)
        .set(SmInfo.STATE, state);
    return true;
  }
}
