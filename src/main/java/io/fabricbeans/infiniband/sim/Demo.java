package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.runtime.DaemonThreads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A simulator with moving traffic and some faults to find. */
public final class Demo implements AutoCloseable {
  private static final FatTree TREE = FatTree.of(4, 6, 8).at(new LinkRate(Width.X4, Speed.NDR));
  private static final int TRAFFIC_SECONDS = 10;
  private static final int FLAP_SECONDS = 20;
  private static final int FLAP_DOWN_SECONDS = 3;
  private static final int DISCARDS_WHILE_DOWN = 150;
  private static final int LINK_INTEGRITY_TRAP = 129;
  private static final int BURST_TRAPS = 10;
  private static final int BURST_SYMBOL_ERRORS = 20;
  private static final int BURST_DISCARDS = 120;
  private static final double WORDS_PER_GIGABIT = 1e9 / 32;
  private static final double WORDS_PER_PACKET = 512;
  private static final double SYMBOL_ERRORS_PER_SECOND = 2;
  private static final double DISCARDS_PER_SECOND = 0.2;
  private static final double WAIT_TICKS_PER_SECOND = 5e7;

  private static final double FIRST_RAW_RATE = 3e-5;
  private static final double WORST_RAW_RATE = 2e-4;

  private final Topology topology;
  private final Simulator simulator;
  private final SimulatedTraffic streams;
  private final Random random = new Random(1);
  private final List<String> faults = new ArrayList<>();
  private final List<Runnable> bursts = new ArrayList<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("fabricbeans-demo"));

  private Demo(Topology topology) {
    this.topology = topology;
    this.simulator = new Simulator(topology);
    this.streams = simulator.traffic();
  }

  /**
   * Starts a fat tree of 10 Quantum-2 switches and 48 ConnectX-7 hosts, with faults of every kind.
   */
  public static Demo start() {
    Demo demo = new Demo(TREE.ofRealDevices());
    demo.simulator.managers().start(TREE.hostPort(TREE.hosts()), 0, SubnetManager.State.STANDBY);
    demo.fault(TREE.downlink(11), "trained at 1X").trainAt(new LinkRate(Width.X1, Speed.NDR));
    demo.fault(TREE.downlink(22), "is stuck in Init").stickInInit();
    demo.addErrors(TREE.uplink(4, 2));
    demo.addSlowHost();
    demo.fault(TREE.leaf(4), "has no route to node0043");
    demo.simulator.tables().misroute(TREE.leaf(4), TREE.host(43), FabricSource.NO_PORT);
    SimulatedPort flapping = demo.fault(TREE.uplink(6, 3), "flaps, from ten seconds on");
    demo.every(FLAP_SECONDS / 2, FLAP_SECONDS, flapping::unlink);
    demo.every(
        FLAP_SECONDS / 2 + FLAP_DOWN_SECONDS,
        FLAP_SECONDS,
        () -> flapping.add(Counter.INACTIVE_DISCARDS, DISCARDS_WHILE_DOWN).relink());
    SimulatedPort storming = demo.fault(TREE.uplink(3, 1), "raises a trap every second");
    demo.every(1, 1, () -> storming.raiseTrap(LINK_INTEGRITY_TRAP));
    demo.bursts.addAll(
        Collections.nCopies(BURST_TRAPS, () -> storming.raiseTrap(LINK_INTEGRITY_TRAP)));
    demo.addPhysicalFaults();
    demo.addBlockedPartition();
    return demo.withTraffic();
  }

  /** Every host is in a partition for storage, which one switch port does not let through. */
  private void addBlockedPartition() {
    SimulatedTables tables = simulator.tables();
    for (int host = 1; host <= TREE.hosts(); host++) {
      tables.keys(TREE.hostPort(host), List.of(0xFFFF, 0x8010));
      tables.enforce(TREE.downlink(host));
    }
    fault(TREE.downlink(29), "lacks a partition of node0029");
    tables.keys(TREE.downlink(29), List.of(0xFFFF));
  }

  /** No classic counter shows any of these. */
  private void addPhysicalFaults() {
    SimulatedPort dying = fault(TREE.uplink(2, 4), "has a raw bit error rate that rises");
    AtomicInteger steps = new AtomicInteger();
    Runnable worsen =
        () ->
            dying.bitErrorRates(
                Math.min(FIRST_RAW_RATE * (1 + steps.getAndIncrement() / 20.0), WORST_RAW_RATE),
                0,
                0);
    worsen.run();
    every(TRAFFIC_SECONDS, TRAFFIC_SECONDS, worsen);
    fault(TREE.downlink(7), "receives too little light on one lane").rxPower(2, -14);
    fault(TREE.leaf(5), "has a failed power supply").supply(1, true, false);
    fault(TREE.spine(3), "is too hot").temperature(108);
  }

  /** Starts a site's own fabric. Only counters show faults: cables and rates stay as they are. */
  public static Demo start(Topology topology) {
    Demo demo = new Demo(topology);
    List<Link> links = topology.links().sorted().toList();
    if (!links.isEmpty()) {
      demo.addErrors(links.get(links.size() / 3).first());
      demo.addDiscards(links.get(links.size() * 2 / 3).first(), "is congested")
          .flow(Counter.XMIT_WAIT, WAIT_TICKS_PER_SECOND);
    }
    return demo.withTraffic();
  }

  private void addErrors(PortId port) {
    SimulatedPort noisy =
        fault(port, "takes symbol errors").flow(Counter.SYMBOL_ERRORS, SYMBOL_ERRORS_PER_SECOND);
    bursts.add(() -> noisy.add(Counter.SYMBOL_ERRORS, BURST_SYMBOL_ERRORS));
  }

  private SimulatedPort addDiscards(PortId port, String what) {
    SimulatedPort congested = fault(port, what).flow(Counter.XMIT_DISCARDS, DISCARDS_PER_SECOND);
    bursts.add(() -> congested.add(Counter.XMIT_DISCARDS, BURST_DISCARDS));
    return congested;
  }

  /**
   * Three hosts send to the slow one. A fourth sends elsewhere, and shares an uplink with one of
   * them.
   */
  private void addSlowHost() {
    addDiscards(TREE.downlink(35), "leads to a slow host, which holds others back");
    streams.receiveAtMost(TREE.hostPort(35), 60);
    Stream.of(3, 12, 27).forEach(host -> streams.send(TREE.hostPort(host), TREE.hostPort(35), 200));
    streams.send(TREE.hostPort(28), TREE.hostPort(19), 200);
  }

  /** Takes the faults that are counted past their default thresholds at once. */
  public void burst() {
    bursts.forEach(Runnable::run);
  }

  /** The simulated host, to hand to the InfiniBand source. */
  public HostPorts hostPorts() {
    return simulator;
  }

  /** What there is to find, one line each. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  private SimulatedPort fault(PortId port, String what) {
    faults.add(name(port.node()) + "[" + port.number() + "] " + what);
    return simulator.port(port);
  }

  private SimulatedNode fault(Guid node, String what) {
    faults.add(name(node) + " " + what);
    return simulator.node(node);
  }

  private String name(Guid node) {
    return Text.oneLine(requireNonNull(topology.node(node)).description());
  }

  private Demo withTraffic() {
    moveTraffic();
    every(TRAFFIC_SECONDS, TRAFFIC_SECONDS, this::moveTraffic);
    return this;
  }

  private void moveTraffic() {
    topology.ports().filter(port -> port.peer() != null).forEach(this::send);
    streams.keepFlowing();
  }

  /** Each port keeps to a load of its own, and wanders around it. */
  private void send(Port port) {
    SimulatedPort sender = simulator.port(port.id());
    double usualLoad = 0.05 + Math.floorMod(port.id().hashCode(), 50) / 100.0;
    double gigabits = sender.rate().dataGbps() * usualLoad * random.nextDouble(0.5, 1.5);
    double words = gigabits * WORDS_PER_GIGABIT;
    double packets = words / WORDS_PER_PACKET;
    sender
        .flow(Counter.XMIT_DATA, words)
        .flow(Counter.XMIT_PACKETS, packets)
        .flow(Counter.UNICAST_XMIT_PACKETS, packets);
    sender
        .peer()
        .flow(Counter.RCV_DATA, words)
        .flow(Counter.RCV_PACKETS, packets)
        .flow(Counter.UNICAST_RCV_PACKETS, packets);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // closing the clock ends every task
  private void every(int firstSeconds, int periodSeconds, Runnable task) {
    clock.scheduleAtFixedRate(task, firstSeconds, periodSeconds, TimeUnit.SECONDS);
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
