package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Plane;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The state of a simulated switch, adapter or router. The subnet's lock guards it. */
final class Device {
  static final int CONNECTX_8 = 0x1023;

  final Guid guid;
  final Hardware hardware;
  final DeviceModel model;

  /** By number. On a switch, port 0 holds the address; elsewhere it is unused. */
  final List<DevicePort> jacks;

  /**
   * Whether it is an XDR adapter, whose ports are planes. The first holds the address and counters.
   */
  final boolean hasPlanes;

  /** What the node says its GUID is. */
  Guid claimedGuid;

  String description;
  CounterSupport counterSupport = CounterSupport.EXTENDED_ERRORS;
  Set<Counter> countedOnlyNarrow;
  boolean silent;
  boolean countersSilent;
  boolean redirects;
  boolean refusesVendorMads;
  boolean echoesPortSelect = true;
  boolean limitedMember;

  double lossRate;

  /** Its own M_Key, or 0 if it has the subnet's. */
  long mKey;

  int busyReplies;
  int queued;
  int queueLimit = Integer.MAX_VALUE;
  int serviceLevel;

  final long bornAt = System.nanoTime();
  boolean ignoresVendorClass;
  boolean lacksRegisters;
  long vendorKey;
  long performanceKey;
  Set<Integer> refusedRegisters = Set.of();
  private @Nullable Chassis chassis;

  Device(Node node) {
    guid = node.guid();
    claimedGuid = guid;
    hardware = node.hardware();
    model = DeviceModel.of(hardware);
    hasPlanes =
        hardware.isMellanox()
            && hardware.deviceId() == CONNECTX_8
            && hardware.portCount() == Plane.COUNT;
    countedOnlyNarrow = model.countedOnlyNarrow();
    refusesVendorMads = model == DeviceModel.SHARP_NODE;
    description = node.description();
    jacks = new ArrayList<>(hardware.portCount() + 1);
    for (int number = 0; number <= hardware.portCount(); number++) {
      jacks.add(new DevicePort(this, number, guid.value() + number));
    }
  }

  Chassis chassis() {
    if (chassis == null) {
      chassis = new Chassis(bornAt);
    }
    return chassis;
  }

  boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  /** The port with this number, or null if there is none. */
  @Nullable DevicePort jack(int number) {
    return number >= (isSwitch() ? 0 : 1) && number < jacks.size() ? jacks.get(number) : null;
  }

  List<DevicePort> externalJacks() {
    return jacks.subList(1, jacks.size());
  }

  /** Whether both are chips of one XDR switch. The ring between those carries no routes. */
  boolean isFellowOf(Device other) {
    return hardware.hasPlanes()
        && hardware.systemImageGuid().equals(other.hardware.systemImageGuid());
  }
}
