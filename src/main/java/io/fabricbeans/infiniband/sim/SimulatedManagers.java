package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import java.util.List;

/** The simulated subnet managers. On a switch, any of its ports stands for port 0. */
public final class SimulatedManagers {
  private final Subnet subnet;

  SimulatedManagers(Subnet subnet) {
    this.subnet = subnet;
  }

  /** Where managers run, in the order of their start. */
  public List<PortId> ports() {
    synchronized (subnet) {
      return subnet.managers.stream().map(manager -> Simulator.idOf(manager.port)).toList();
    }
  }

  /** Starts or restarts a manager. It has no subscriptions, and demotes no other master. */
  public void start(PortId id, int priority, SubnetManager.State state) {
    synchronized (subnet) {
      DevicePort port = subnet.jack(id).endpoint();
      Manager manager = new Manager(port, priority, state);
      subnet.change(
          () -> {
            subnet.managers.remove(port.manager);
            subnet.managers.add(manager);
            port.manager = manager;
          });
      subnet.administrator.raise(port, Notices.localChange(port, 0));
    }
  }

  /** Ends a manager. Nobody takes over by itself, and LIDs and Active links stay. */
  public void stop(PortId id) {
    synchronized (subnet) {
      DevicePort port = subnet.jack(id).endpoint();
      subnet.change(
          () -> {
            subnet.managers.remove(port.manager);
            port.manager = null;
          });
      subnet.administrator.raise(port, Notices.localChange(port, 0));
    }
  }

  /** Makes a running manager the master, and any other master a standby. */
  public void takeOver(PortId id) {
    subnet.change(
        () -> {
          Manager successor = at(id);
          for (Manager manager : subnet.managers) {
            if (manager.state == SubnetManager.State.MASTER) {
              manager.state = SubnetManager.State.STANDBY;
              manager.subscriptions.clear();
            }
          }
          successor.state = SubnetManager.State.MASTER;
        });
  }

  /** Leaves the subnet as if no manager had ever run: no LIDs, and every link in Init. */
  public void none() {
    subnet.change(
        () -> {
          subnet.managers.clear();
          for (DevicePort endpoint : subnet.endpoints()) {
            endpoint.manager = null;
            endpoint.lid = 0;
            endpoint.smLid = 0;
            endpoint.exits().forEach(exit -> exit.activated = false);
          }
        });
  }

  /** While frozen, a manager still tells its state, but does no work and counts no activity. */
  public void frozen(PortId id, boolean frozen) {
    subnet.change(() -> at(id).frozen = frozen);
  }

  /** Silences just a manager's subnet administrator. */
  public void administratorSilent(PortId id, boolean silent) {
    subnet.change(() -> at(id).administratorSilent = silent);
  }

  /** Sets the rate of the default partition's IPoIB group, by its code in partitions.conf. */
  public void ipoibRate(int code) {
    subnet.change(() -> subnet.conditions.ipoibRateCode = code);
  }

  /** How many trap subscriptions the managers hold. */
  public int subscriptions() {
    synchronized (subnet) {
      return subnet.managers.stream().mapToInt(manager -> manager.subscriptions.size()).sum();
    }
  }

  /** Has each master forward a Notice just as given, such as a vendor's or a nonsensical one. */
  public void report(Block notice) {
    synchronized (subnet) {
      subnet.managers.stream()
          .filter(Manager::serving)
          .forEach(master -> subnet.administrator.forward(master, notice));
    }
  }

  private Manager at(PortId id) {
    Manager manager = subnet.jack(id).endpoint().manager;
    if (manager == null) {
      throw new IllegalArgumentException("no subnet manager runs on " + id);
    }
    return manager;
  }
}
