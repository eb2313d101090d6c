package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.runtime.DaemonThreads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A simulator with moving traffic, and the list of the faults that have been planted in it. */
public final class Demo implements AutoCloseable {
  private static final int TRAFFIC_SECONDS = 10;
  private static final int BURST_SYMBOL_ERRORS = 20;
  private static final int BURST_DISCARDS = 120;
  private static final double WORDS_PER_GIGABIT = 1e9 / 32;
  private static final double WORDS_PER_PACKET = 512;
  private static final double SYMBOL_ERRORS_PER_SECOND = 2;
  private static final double DISCARDS_PER_SECOND = 0.2;
  private static final double WAIT_TICKS_PER_SECOND = 5e7;

  private record Repeated(int firstSeconds, int periodSeconds, Runnable task) {}

  final Simulator simulator;
  final SimulatedTraffic streams;
  final Map<String, String> files = new HashMap<>();

  private final Topology topology;
  private final Topology named;
  private final Random random = new Random(1);
  private final List<String> faults = new ArrayList<>();
  private final List<Runnable> bursts = new ArrayList<>();
  private final List<Repeated> repeated = new ArrayList<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(DaemonThreads.named("fabricbeans-demo"));

  /**
   * @param named the topology as the user sees it, which on XDR has no chips
   */
  Demo(Topology topology, Topology named) {
    this.topology = topology;
    this.named = named;
    this.simulator = new Simulator(topology);
    this.streams = simulator.traffic();
  }

  public static Demo start(DemoScenario scenario) {
    return scenario.plant().running();
  }

  /** Starts a site's own fabric. Only counters show faults: cables and rates stay as they are. */
  public static Demo start(Topology topology) {
    Demo demo = new Demo(topology, topology);
    List<Link> links = topology.links().sorted().toList();
    if (!links.isEmpty()) {
      demo.addErrors(links.get(links.size() / 3).first());
      demo.addDiscards(links.get(links.size() * 2 / 3).first(), "is congested")
          .flow(Counter.XMIT_WAIT, WAIT_TICKS_PER_SECOND);
    }
    return demo.running();
  }

  /**
   * Brings on the faults that show only as a change, such as a counter that passes its threshold or
   * a partition that is lost. Call this once the counters and tables have been read.
   */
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

  /** The site's files that belong to the scenario, as text by name. Most scenarios have none. */
  public Map<String, String> files() {
    return Map.copyOf(files);
  }

  void fault(PortId port, String what) {
    faults.add(name(port.node()) + "[" + port.number() + "] " + what);
  }

  void fault(Guid node, String what) {
    faults.add(name(node) + " " + what);
  }

  void atBurst(Runnable change) {
    bursts.add(change);
  }

  void every(int firstSeconds, int periodSeconds, Runnable task) {
    repeated.add(new Repeated(firstSeconds, periodSeconds, task));
  }

  void addErrors(PortId port) {
    fault(port, "takes symbol errors");
    SimulatedPort noisy =
        simulator.port(port).flow(Counter.SYMBOL_ERRORS, SYMBOL_ERRORS_PER_SECOND);
    atBurst(() -> noisy.add(Counter.SYMBOL_ERRORS, BURST_SYMBOL_ERRORS));
  }

  SimulatedPort addDiscards(PortId port, String what) {
    fault(port, what);
    SimulatedPort congested = simulator.port(port).flow(Counter.XMIT_DISCARDS, DISCARDS_PER_SECOND);
    atBurst(() -> congested.add(Counter.XMIT_DISCARDS, BURST_DISCARDS));
    return congested;
  }

  private String name(Guid node) {
    return Text.oneLine(requireNonNull(named.node(node)).description());
  }

  @SuppressWarnings("FutureReturnValueIgnored") // closing the clock ends every task
  private Demo running() {
    moveTraffic();
    every(TRAFFIC_SECONDS, TRAFFIC_SECONDS, this::moveTraffic);
    for (Repeated each : repeated) {
      clock.scheduleAtFixedRate(
          each.task(), each.firstSeconds(), each.periodSeconds(), TimeUnit.SECONDS);
    }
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
    simulator
        .port(requireNonNull(port.peer()))
        .flow(Counter.RCV_DATA, words)
        .flow(Counter.RCV_PACKETS, packets)
        .flow(Counter.UNICAST_RCV_PACKETS, packets);
  }

  @Override
  public void close() {
    clock.shutdownNow();
  }
}
