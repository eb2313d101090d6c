package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.SubnetManager;
import java.util.LinkedHashSet;
import java.util.Set;

/** The state of a simulated subnet manager. The subnet's lock guards it. */
final class Manager {
  /** Who asked for traps. Requests that differ in any byte are different subscriptions. */
  record Subscription(DevicePort subscriber, String request, boolean generic, int trapNumber) {}

  final DevicePort port;
  final int priority;
  final Set<Subscription> subscriptions = new LinkedHashSet<>();
  SubnetManager.State state;
  boolean administratorSilent;
  boolean frozen;
  long activityCount;

  Manager(DevicePort port, int priority, SubnetManager.State state) {
    this.port = port;
    this.priority = priority;
    this.state = state;
  }

  /** Whether it is a master that does its work. */
  boolean serving() {
    return state == SubnetManager.State.MASTER && !frozen && !port.device.silent;
  }
}
