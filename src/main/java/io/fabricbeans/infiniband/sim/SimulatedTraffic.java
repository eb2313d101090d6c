package io.fabricbeans.infiniband.sim;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Streams between adapters, which follow the switches' routes and back up as on a lossless fabric.
 * All streams grow at one pace until a link is full or its receiver takes no more. Their packets
 * then fill the buffers behind that link, and hold up every other stream there. It costs nothing
 * until it is run, and is worked out anew each time.
 */
public final class SimulatedTraffic {
  private static final double BYTES_PER_GIGABIT = 1e9 / Byte.SIZE;
  private static final double BYTES_PER_WORD = 4;
  private static final double BYTES_PER_PACKET = 2048;
  private static final double ROUNDING = 1e-9;

  private record Demand(DevicePort from, DevicePort to, double gbps) {}

  /** A demand on its way, by the ports that it leaves. */
  private static final class Flow {
    final double gbps;
    final List<Output> path = new ArrayList<>();
    boolean growing = true;

    Flow(double gbps) {
      this.gbps = gbps;
    }
  }

  /** One direction of a link. Amounts are in Gb/s. */
  private static final class Output {
    final double limit;
    final List<Flow> flows = new ArrayList<>();
    double sent;
    boolean backedUp;

    Output(double limit) {
      this.limit = limit;
    }

    double growth() {
      return flows.stream().filter(flow -> flow.growing).mapToDouble(flow -> flow.gbps).sum();
    }
  }

  private interface Count {
    void at(CounterBank bank, Counter counter, double perSecond);
  }

  private final Subnet subnet;
  private final List<Demand> demands = new ArrayList<>();
  private final Map<DevicePort, Double> intakes = new HashMap<>();

  SimulatedTraffic(Subnet subnet) {
    this.subnet = subnet;
  }

  /** Has one adapter's port try to send so many Gb/s to another's. */
  public SimulatedTraffic send(PortId from, PortId to, double gbps) {
    demands.add(new Demand(subnet.jack(from), subnet.jack(to), gbps));
    return this;
  }

  /** Has an adapter's port take in no more than so many Gb/s. */
  public SimulatedTraffic receiveAtMost(PortId port, double gbps) {
    intakes.put(subnet.jack(port), gbps);
    return this;
  }

  /** Counts at once what the ports would in so much time. */
  public void runFor(Duration time) {
    count(
        (bank, counter, perSecond) ->
            bank.add(counter, (long) (perSecond * time.toMillis() / 1e3)));
  }

  /** Makes the counters on the streams' present routes rise steadily. */
  public void keepFlowing() {
    count(CounterBank::flow);
  }

  private void count(Count count) {
    synchronized (subnet) {
      settle()
          .forEach(
              (port, output) -> {
                DevicePort far = requireNonNull(port.peer);
                port.currentCounters();
                far.currentCounters();
                double bytes = output.sent * BYTES_PER_GIGABIT;
                count.at(port.counters(), Counter.XMIT_DATA, bytes / BYTES_PER_WORD);
                count.at(far.counters(), Counter.RCV_DATA, bytes / BYTES_PER_WORD);
                for (Counter each : List.of(Counter.XMIT_PACKETS, Counter.UNICAST_XMIT_PACKETS)) {
                  count.at(port.counters(), each, bytes / BYTES_PER_PACKET);
                }
                for (Counter each : List.of(Counter.RCV_PACKETS, Counter.UNICAST_RCV_PACKETS)) {
                  count.at(far.counters(), each, bytes / BYTES_PER_PACKET);
                }
                double idle = Math.max(0, 1 - output.sent / port.rate.dataGbps());
                count.at(
                    port.counters(),
                    Counter.XMIT_WAIT,
                    output.backedUp ? idle / CounterAgent.tick(port.device).seconds(port.rate) : 0);
              });
    }
  }

  private Map<DevicePort, Output> settle() {
    Map<DevicePort, Output> outputs = new LinkedHashMap<>();
    for (Demand demand : demands) {
      Flow flow = new Flow(demand.gbps());
      for (DevicePort port : route(demand)) {
        double limit =
            Math.min(port.rate.dataGbps(), intakes.getOrDefault(port.peer, Double.MAX_VALUE));
        Output output = outputs.computeIfAbsent(port, unused -> new Output(limit));
        output.flows.add(flow);
        flow.path.add(output);
      }
    }
    for (double left = 1; left > ROUNDING; ) {
      double step = left;
      for (Output each : outputs.values()) {
        step = each.growth() > 0 ? Math.min(step, (each.limit - each.sent) / each.growth()) : step;
      }
      for (Output each : outputs.values()) {
        each.sent += step * each.growth();
      }
      left -= step;
      for (Output each : left > ROUNDING ? outputs.values() : List.<Output>of()) {
        if (each.sent >= each.limit * (1 - ROUNDING)) {
          backUp(each);
        }
      }
    }
    return outputs;
  }

  private static void backUp(Output output) {
    if (!output.backedUp) {
      output.backedUp = true;
      for (Flow flow : output.flows) {
        if (flow.growing) {
          flow.growing = false;
          flow.path.subList(0, flow.path.indexOf(output)).forEach(SimulatedTraffic::backUp);
        }
      }
    }
  }

  /** The ports by which a stream leaves, up to its receiver or to where its route fails. */
  private Set<DevicePort> route(Demand demand) {
    Set<DevicePort> route = new LinkedHashSet<>();
    DevicePort port = demand.from();
    while (port != null && port.activated && route.add(port)) {
      Device next = requireNonNull(port.peer).device;
      port = next.isSwitch() ? next.jack(subnet.routing.port(next, demand.to().lid)) : null;
    }
    return route;
  }
}
