package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import java.time.Duration;
import java.util.Set;
import java.util.function.IntConsumer;

/** What can be done to one simulated switch, adapter or router. */
public final class SimulatedNode {
  private final Subnet subnet;
  private final Device device;

  SimulatedNode(Subnet subnet, Device device) {
    this.subnet = subnet;
    this.device = device;
  }

  /** Takes all its links down at once, as a power cut does. */
  public void unlink() {
    subnet.change(
        () ->
            device
                .externalJacks()
                .forEach(jack -> subnet.alterLink(jack, () -> jack.unplugged = true)));
  }

  public void relink() {
    subnet.change(() -> device.externalJacks().forEach(jack -> SimulatedPort.plug(subnet, jack)));
  }

  /** Goes down and comes back with its uptime and all its counters at 0. */
  public void reboot() {
    synchronized (subnet) {
      unlink();
      device.jacks.forEach(jack -> jack.counters().clear());
      device.jacks.forEach(jack -> jack.receiver().clear());
      uptime(Duration.ZERO);
      relink();
    }
  }

  /** While silent, a node answers nothing and forwards nothing, yet its links stay up. */
  public void silent(boolean silent) {
    subnet.change(() -> device.silent = silent);
  }

  /** Silences just the agent that answers for counters. */
  public SimulatedNode countersSilent(boolean silent) {
    return adjust(() -> device.countersSilent = silent);
  }

  public SimulatedNode counterSupport(CounterSupport support) {
    return adjust(() -> device.counterSupport = support);
  }

  /** Leaves the wide registers of these counters at 0, as ConnectX-7 does with two. */
  public SimulatedNode countOnlyNarrow(Set<Counter> counters) {
    return adjust(() -> device.countedOnlyNarrow = Set.copyOf(counters));
  }

  /**
   * Drops this share of the packets that it takes in or sends on, from 0 to 1, in each direction.
   */
  public SimulatedNode loss(double share) {
    return adjust(() -> device.lossRate = share);
  }

  /** Leaves PortSelect at 0 in counter replies, as the mlx5 driver's own agent does. */
  public SimulatedNode omitPortSelect() {
    return adjust(() -> device.echoesPortSelect = false);
  }

  /** Makes it a limited member of the partition, which only full members can reach. */
  public SimulatedNode limitedMember() {
    return adjust(() -> device.limitedMember = true);
  }

  /** Gives it an M_Key of its own. */
  public SimulatedNode mKey(long key) {
    return adjust(() -> device.mKey = key);
  }

  /** Answers so many requests with "busy". */
  public SimulatedNode busyFor(int requests) {
    return adjust(() -> device.busyReplies = requests);
  }

  /** Redirects counter requests to another queue pair and Q_Key. */
  public SimulatedNode redirectCounters() {
    return adjust(() -> device.redirects = true);
  }

  /** Refuses the attribute that tells FDR10 from QDR, and the vendor class. */
  public SimulatedNode refuseVendorMads() {
    return adjust(() -> device.refusesVendorMads = true);
  }

  /** Leaves the vendor class unanswered, as any other vendor's node does. */
  public SimulatedNode ignoreVendorClass(boolean ignore) {
    return adjust(() -> device.ignoresVendorClass = ignore);
  }

  /** Ignores counter requests that lack this PM_Key. */
  public SimulatedNode performanceKey(long key) {
    return adjust(() -> device.performanceKey = key);
  }

  /** Ignores requests of the vendor class that lack this VS_Key. */
  public SimulatedNode vendorKey(long key) {
    return adjust(() -> device.vendorKey = key);
  }

  /** Has firmware that tells its version, but does not advertise registers. */
  public SimulatedNode withoutRegisters() {
    return adjust(() -> device.lacksRegisters = true);
  }

  /** Refuses the registers with these IDs, and no others. */
  public SimulatedNode refuseRegisters(Set<Integer> ids) {
    return adjust(() -> device.refusedRegisters = Set.copyOf(ids));
  }

  /** Gives the node another firmware, whose version ends in this number. */
  public SimulatedNode firmwareBuild(int build) {
    return adjust(() -> device.chassis().firmwareBuild = build);
  }

  /**
   * Calls back with the ID of each register that is read, and with 0 for GeneralInfo, once the
   * reply is made. Firmware that cannot bear a request is one that then reboots or falls silent.
   */
  public SimulatedNode onVendorRequest(IntConsumer reaction) {
    return adjust(() -> device.chassis().onVendorRequest = reaction);
  }

  /** A node starts with 30 days. */
  public SimulatedNode uptime(Duration uptime) {
    return adjust(() -> device.chassis().startedAt = System.nanoTime() - uptime.toNanos());
  }

  /** Sets a switch's temperature. Its warning level is 105 degrees. */
  public SimulatedNode temperature(double celsius) {
    return adjust(() -> device.chassis().celsius = celsius);
  }

  /** Sets the state of power supply 0 or 1. */
  public SimulatedNode supply(int number, boolean present, boolean outputGood) {
    return adjust(
        () -> {
          device.chassis().supplyPresent[number] = present;
          device.chassis().supplyGood[number] = outputGood;
        });
  }

  /** Sets the speed of a fan from 1 to 6. The switch allows 4,000 to 25,000. */
  public SimulatedNode fan(int number, int rpm) {
    return adjust(() -> device.chassis().rpm[number - 1] = rpm);
  }

  /** Leaves a switch with no fans. */
  public SimulatedNode waterCooled() {
    return adjust(() -> device.chassis().rpm = new int[0]);
  }

  /** Leaves a switch with no supplies of its own. */
  public SimulatedNode chassisPowered() {
    return supply(0, false, false).supply(1, false, false);
  }

  /** Drops what arrives while so many requests wait. One waits until its reply is received. */
  public SimulatedNode queueLimit(int requests) {
    return adjust(() -> device.queueLimit = requests);
  }

  /** Drops counter requests on any other service level. Its PathRecord names this one. */
  public SimulatedNode serviceLevel(int level) {
    return adjust(() -> device.serviceLevel = level);
  }

  /** Answers with another GUID, and the port GUIDs that go with it. Here it keeps its old name. */
  public SimulatedNode claimGuid(Guid other) {
    return adjust(
        () -> {
          long shift = other.value() - device.claimedGuid.value();
          device.jacks.forEach(jack -> jack.portGuid += shift);
          device.claimedGuid = other;
        });
  }

  /** Changes the description, of which 64 bytes are kept, and raises trap 144. */
  public SimulatedNode describeAs(String description) {
    return adjust(
        () -> {
          device.description = description;
          device.externalJacks().stream()
              .filter(DevicePort::up)
              .findFirst()
              .ifPresent(
                  jack ->
                      subnet.administrator.raise(
                          jack, Notices.localChange(jack, Notices.DESCRIPTION_CHANGED)));
        });
  }

  private SimulatedNode adjust(Runnable adjustment) {
    synchronized (subnet) {
      adjustment.run();
      return this;
    }
  }
}
