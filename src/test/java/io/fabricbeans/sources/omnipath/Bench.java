package io.fabricbeans.sources.omnipath;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.sources.omnipath.fe.FrontEnd;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.sim.SimulatedFabric;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** A simulated Omni-Path fabric behind its front end, under a clock that only the test moves. */
public final class Bench implements AutoCloseable {
  /** Two spines and three leaves, with hosts 1-2, 3-4 and 5-6. The manager runs on host 1. */
  public static final FatTree TREE = FatTree.of(2, 3, 2);

  public static final Duration INTERVAL = Duration.ofSeconds(10);

  public final SimulatedFabric fabric;
  public final SimulatedFrontEnd frontEnd;
  private volatile Instant now = Instant.parse("2030-06-01T12:00:00Z");

  public Bench() {
    this(TREE.topology());
  }

  public Bench(Topology topology) {
    fabric = new SimulatedFabric(topology);
    try {
      frontEnd = SimulatedFrontEnd.start(fabric, INTERVAL, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    frontEnd.performance().sweep(now);
  }

  public Instant now() {
    return now;
  }

  public void pass(Duration time) {
    now = now.plus(time);
  }

  /** Lets one interval pass, at the end of which the manager makes an image. */
  public void nextImage() {
    pass(INTERVAL);
    frontEnd.performance().sweep(now);
  }

  public FrontEnd way(Duration timeout) {
    return new FrontEnd(frontEnd.host(), frontEnd.port(), null, false, timeout, false);
  }

  public FabricSource open() throws FabricException {
    return new OmniPathSource(way(Duration.ofSeconds(30)).connect(), this::now);
  }

  /** From now on, notes the attribute of each request to one service. */
  public List<Integer> requestsTo(int service) {
    List<Integer> attributes = new CopyOnWriteArrayList<>();
    frontEnd.inject(
        request -> {
          if (request.service() == service) {
            attributes.add(request.attribute());
          }
          return Optional.empty();
        });
    return attributes;
  }

  /** Gives each counter of the port a value of its own, with more than 63 bits in one. */
  public static void fillCounters(SimulatedFabric fabric, PortId port) {
    int value = 1;
    for (Counter counter : CountersRecord.LAYOUT.counters()) {
      fabric.count(port, counter, 7L * value++);
    }
    fabric.count(port, Counter.RCV_PACKETS, Long.MIN_VALUE);
  }

  @Override
  public void close() {
    frontEnd.close();
  }

  /** Two hosts and one cable, with no switch. */
  public static Topology backToBack() {
    List<PortId> ends = List.of(TREE.hostPort(1), TREE.hostPort(2));
    Topology tree = TREE.topology();
    return Topology.of(
        IntStream.of(0, 1)
            .mapToObj(
                index -> {
                  Node node = tree.node(ends.get(index).node());
                  Port port = node.ports().get(0);
                  return new Node(
                      node.guid(),
                      node.description(),
                      node.hardware(),
                      List.of(
                          new Port(port.id(), port.address(), port.link(), ends.get(1 - index))));
                })
            .toList(),
        ends.get(0));
  }
}
