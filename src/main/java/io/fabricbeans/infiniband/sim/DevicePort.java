package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a simulated port. The subnet's lock guards it. */
final class DevicePort {
  final Device device;
  final int number;

  // Of meaning only on an endpoint.
  long portGuid;
  int lid;
  int lmc;
  int smLid;
  boolean inService;
  @Nullable Manager manager;

  /** Endpoints with the same number can reach each other by LID. */
  int island;

  /** The far end of the cable, which stays known while the cable is pulled. */
  @Nullable DevicePort peer;

  boolean unplugged;
  boolean disabled;
  boolean stuckInInit;
  boolean activated;
  boolean enforcesPartitions;
  LinkRate rate = new LinkRate(Width.X4, Speed.SDR);
  LinkModes enabled = LinkModes.NONE;
  LinkModes supported = LinkModes.NONE;

  // As PortInfo codes them: 4,096 bytes and four lanes.
  int mtuCode = 5;
  int lanesCode = 3;

  /** What an endpoint shows in place of what its manager has set, if anything. */
  Address.@Nullable Subnet straySubnet;

  /** Made at the first change, as most ports of a large fabric never count anything. */
  private @Nullable CounterBank counters;

  private @Nullable ReceivedBits receiver;
  private @Nullable Plug plug;

  /** The firmware's code for why the link last went down; 0 if it never did. */
  int downReason;

  DevicePort(Device device, int number, long portGuid) {
    this.device = device;
    this.number = number;
    this.portGuid = portGuid;
  }

  /**
   * The port that holds this one's address: port 0 on a switch, the first plane, or else itself.
   */
  DevicePort endpoint() {
    return device.isSwitch() ? device.jacks.get(0) : device.hasPlanes ? device.jacks.get(1) : this;
  }

  /** The far end, if the link is up. */
  @Nullable DevicePort linkedPeer() {
    return peer == null || unplugged || disabled || peer.unplugged || peer.disabled ? null : peer;
  }

  boolean up() {
    return number == 0 || linkedPeer() != null;
  }

  PortState state() {
    if (!up()) {
      return PortState.DOWN;
    }
    return activated || number == 0 ? PortState.ACTIVE : PortState.INIT;
  }

  PhysicalState physicalState() {
    if (up()) {
      return PhysicalState.LINK_UP;
    }
    return disabled ? PhysicalState.DISABLED : PhysicalState.POLLING;
  }

  /** The ports by which packets leave this endpoint. */
  List<DevicePort> exits() {
    return device.isSwitch() || device.hasPlanes ? device.externalJacks() : List.of(this);
  }

  /** The plane that is furthest up, whose state is the whole port's. Without planes, itself. */
  DevicePort best() {
    return device.hasPlanes
        ? Collections.max(exits(), Comparator.comparingInt(plane -> plane.state().code()))
        : this;
  }

  ReceivedBits receiver() {
    if (receiver == null) {
      receiver = new ReceivedBits();
    }
    return receiver;
  }

  /** Called before the link changes. */
  void countBitsSoFar() {
    if (receiver != null) {
      receiver.catchUp(this);
    }
  }

  /** For reading only. */
  Plug plug() {
    return plug == null ? Plug.USUAL : plug;
  }

  Plug plugToChange() {
    if (plug == null) {
      plug = new Plug();
    }
    return plug;
  }

  /** Puts in a new cable's end, which is healthy. */
  void replacePlug(String serialNumber) {
    plug = new Plug();
    plug.serialNumber = serialNumber;
    ReceivedBits counts = receiver().catchUp(this);
    counts.rawRate = null;
    counts.effectiveRate = 0;
    counts.symbolRate = 0;
  }

  /**
   * The two ends of a cable share a serial number, and so do the two ports of a cage. Each optical
   * module has its own.
   */
  String serialNumber() {
    String given = plug().serialNumber;
    if (given != null) {
      return given;
    }
    DevicePort first =
        peer == null || (device.model.hasOsfpCages() && !plug().copper)
            ? this
            : Collections.min(
                List.of(this, peer),
                Comparator.comparing((DevicePort end) -> end.device.model != DeviceModel.QUANTUM_2)
                    .thenComparing(Simulator::idOf));
    int cage = first.device.model.firstOfCage(first.number);
    long number = (first.device.guid.value() << Byte.SIZE | cage) & 0xFFFF_FFFF_FFFFL;
    return "SIM" + HexFormat.of().withUpperCase().toHexDigits(number, 12);
  }

  CounterBank counters() {
    if (counters == null) {
      counters = new CounterBank();
    }
    return counters;
  }

  /** The counters as of now, or null if all are 0. */
  @Nullable CounterBank currentCounters() {
    if (counters != null) {
      counters.catchUp(activated);
    }
    return counters;
  }
}
