package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.function.Consumer;

/** What can be done to one simulated port and its cable. */
public final class SimulatedPort {
  private final Subnet subnet;
  private final DevicePort jack;

  SimulatedPort(Subnet subnet, DevicePort jack) {
    this.subnet = subnet;
    this.jack = jack;
  }

  /** The other end of the cable, plugged or not. */
  public SimulatedPort peer() {
    return new SimulatedPort(subnet, far());
  }

  private DevicePort far() {
    if (jack.peer == null) {
      throw new IllegalStateException(Simulator.idOf(jack) + " has no cable");
    }
    return jack.peer;
  }

  /** Pulls the cable. Both ends count a link failure. */
  public void unlink() {
    subnet.change(() -> subnet.alterLink(jack, () -> jack.unplugged = true));
  }

  /** Plugs the cable back in at both ends. It is Active at once if a master is in reach. */
  public void relink() {
    subnet.change(() -> plug(subnet, jack));
  }

  static void plug(Subnet subnet, DevicePort jack) {
    subnet.alterLink(
        jack,
        () -> {
          jack.unplugged = false;
          if (jack.peer != null) {
            jack.peer.unplugged = false;
          }
        });
  }

  /** Moves this end of the cable to a free port. */
  public void moveCableTo(PortId free) {
    subnet.change(
        () -> {
          DevicePort far = far();
          DevicePort target = subnet.jack(free);
          if (target.peer != null) {
            throw new IllegalArgumentException(free + " already has a cable");
          }
          subnet.alterLink(far, () -> far.unplugged = true);
          jack.peer = null;
          far.peer = target;
          target.peer = far;
          target.rate = jack.rate;
          target.enabled = jack.enabled;
          target.supported = jack.supported;
          plug(subnet, target);
        });
  }

  /** Retrains the link and keeps it short of Active. */
  public void stickInInit() {
    retrain(() -> jack.stuckInInit = true);
  }

  /** Lets the master activate a link that was stuck. As on hardware, that raises no trap 128. */
  public void unstick() {
    subnet.change(
        () -> {
          jack.stuckInInit = false;
          far().stuckInInit = false;
        });
  }

  /** Retrains the link at this rate, whatever its ends have enabled. */
  public void trainAt(LinkRate rate) {
    retrain(
        () -> {
          jack.rate = rate;
          far().rate = rate;
        });
  }

  private void retrain(Runnable whileDown) {
    subnet.change(
        () -> {
          boolean unplugged = jack.unplugged;
          subnet.alterLink(jack, () -> jack.unplugged = true);
          whileDown.run();
          subnet.alterLink(jack, () -> jack.unplugged = unplugged);
        });
  }

  /** Sets what this end has enabled and supports, and raises trap 144. The rate stays. */
  public void modes(LinkModes enabled, LinkModes supported) {
    synchronized (subnet) {
      jack.enabled = enabled;
      jack.supported = supported;
      subnet.administrator.raise(
          jack, Notices.localChange(jack, Notices.WIDTHS_AND_SPEEDS_CHANGED));
    }
  }

  /** Sets this end's MTU and virtual lanes, by PortInfo's codes and without a trap. */
  public void configure(int mtuCode, int lanesCode) {
    adjust(
        () -> {
          jack.mtuCode = mtuCode;
          jack.lanesCode = lanesCode;
        });
  }

  /** Makes the port show this prefix and, if there is one, this LID of its manager. */
  public void strayTo(Address.Subnet other) {
    adjust(() -> jack.endpoint().straySubnet = other);
  }

  /** Disables or enables the port, as another administrator's tool would. */
  public void disabled(boolean disabled) {
    subnet.change(() -> subnet.alterLink(jack, () -> jack.disabled = disabled));
  }

  /** The rate at which the link runs, or last ran. */
  public LinkRate rate() {
    synchronized (subnet) {
      return jack.rate;
    }
  }

  public PhysicalState physicalState() {
    synchronized (subnet) {
      return jack.physicalState();
    }
  }

  /** Sets a counter to an unsigned value. Data is in 4-byte words; a narrow register saturates. */
  public SimulatedPort set(Counter counter, long value) {
    return count(bank -> bank.set(counter, value));
  }

  public SimulatedPort add(Counter counter, long amount) {
    return count(bank -> bank.add(counter, amount));
  }

  /** Makes a counter rise steadily for as long as the link is Active. */
  public SimulatedPort flow(Counter counter, double perSecond) {
    return count(bank -> bank.flow(counter, perSecond));
  }

  private SimulatedPort count(Consumer<CounterBank> change) {
    synchronized (subnet) {
      jack.currentCounters();
      change.accept(jack.counters());
      return this;
    }
  }

  /** A counter's full value, however narrow the node's registers are. */
  public long counter(Counter counter) {
    synchronized (subnet) {
      CounterBank bank = jack.currentCounters();
      return bank == null ? 0 : bank.get(counter);
    }
  }

  /**
   * Sets the bit error rates at which this end receives: before FEC, after it, and after
   * retransmission. Until the port is first read, they hold for its first ten minutes too.
   */
  public SimulatedPort bitErrorRates(double raw, double effective, double symbol) {
    return adjust(
        () -> {
          ReceivedBits receiver = jack.receiver().catchUp(jack);
          receiver.rawRate = raw;
          receiver.effectiveRate = effective;
          receiver.symbolRate = symbol;
        });
  }

  /** Counts at once what this end would receive in so much time, at its present error rates. */
  public SimulatedPort receiveFor(Duration time) {
    return adjust(() -> jack.receiver().read(jack).pass(jack, time.toMillis() / 1e3));
  }

  public SimulatedPort addSymbolBitErrors(long errors) {
    return adjust(() -> jack.receiver().symbol += errors);
  }

  /** Sets the light that a lane, from 0, receives. The module allows -10 to 5 dBm. */
  public SimulatedPort rxPower(int lane, double dbm) {
    return adjust(() -> jack.plugToChange().rxDbm.put(lane, dbm));
  }

  /** The same for the light that it sends. */
  public SimulatedPort txPower(int lane, double dbm) {
    return adjust(() -> jack.plugToChange().txDbm.put(lane, dbm));
  }

  /** The module allows -5 to 75 degrees. */
  public SimulatedPort moduleTemperature(double celsius) {
    return adjust(() -> jack.plugToChange().celsius = celsius);
  }

  /** Makes the cable passive copper, which has no sensors at either end. */
  public SimulatedPort copper() {
    return adjust(
        () -> {
          jack.plugToChange().copper = true;
          far().plugToChange().copper = true;
        });
  }

  /** Swaps the cable for a healthy one. The link drops, and the ports keep their counts. */
  public void replaceCable(String serialNumber) {
    retrain(
        () -> {
          jack.replacePlug(serialNumber);
          far().replacePlug(serialNumber);
        });
  }

  public String cableSerialNumber() {
    synchronized (subnet) {
      return jack.serialNumber();
    }
  }

  /**
   * Sets the firmware's code for the last drop, such as 2 for a high error rate, until the next.
   */
  public SimulatedPort linkDownReason(int code) {
    return adjust(() -> jack.downReason = code);
  }

  private SimulatedPort adjust(Runnable adjustment) {
    synchronized (subnet) {
      adjustment.run();
      return this;
    }
  }

  /** The LID at which the port is reached, or 0. */
  public int lid() {
    synchronized (subnet) {
      return jack.endpoint().lid;
    }
  }

  /** Gives the port 2^lmc LIDs, without a trap. With a LID of 0, a master picks free ones. */
  public void assignLid(int lid, int lmc) {
    subnet.change(
        () -> {
          jack.endpoint().lid = lid;
          jack.endpoint().lmc = lmc;
        });
  }

  /** Exchanges LIDs with another port, without a trap. */
  public void swapLidWith(PortId other) {
    subnet.change(
        () -> {
          DevicePort ours = jack.endpoint();
          DevicePort theirs = subnet.jack(other).endpoint();
          int lid = ours.lid;
          int lmc = ours.lmc;
          ours.lid = theirs.lid;
          ours.lmc = theirs.lmc;
          theirs.lid = lid;
          theirs.lmc = lmc;
        });
  }

  /**
   * Raises a generic trap about this port. Unlike OpenSM, the simulator's manager forwards every
   * one, 129 to 131 included, however often it repeats.
   */
  public void raiseTrap(int number) {
    synchronized (subnet) {
      subnet.administrator.raise(jack, Notices.of(number, jack));
    }
  }
}
