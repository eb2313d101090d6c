package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;

/** A simulated fabric behind a front end, with moving traffic and some faults to find. */
public final class OmniPathDemo implements AutoCloseable {
  private static final Duration IMAGE_INTERVAL = Duration.ofSeconds(5);
  private static final long FLITS_PER_LANE_AND_SECOND = 25_000_000_000L / 64;
  private static final int FLITS_PER_PACKET = 512;

  /** In images: the bouncing link is down for one of them, and then up for the rest. */
  private static final int BOUNCE_PERIOD = 12;

  private static final int BURST_IMAGES = 8;

  private final Topology topology;
  private final SimulatedFabric fabric;
  private final SimulatedFrontEnd frontEnd;
  private final Random random = new Random(1);
  private final List<String> faults = new ArrayList<>();
  private final List<Runnable> beforeEachImage = new ArrayList<>();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(SimulatedFrontEnd::daemon);
  private int images;

  private OmniPathDemo(Topology topology) throws IOException {
    this.topology = topology;
    this.fabric = new SimulatedFabric(topology);
    this.frontEnd = SimulatedFrontEnd.start(fabric, IMAGE_INTERVAL, null);
  }

  /** Starts with the nodes and cables of a topology, whose adapters take Omni-Path's names. */
  @SuppressWarnings("FutureReturnValueIgnored") // closing the clock ends the task
  public static OmniPathDemo start(Topology plan) throws IOException {
    List<Node> renamed =
        plan.nodes().values().stream()
            .map(
                node ->
                    new Node(
                        node.guid(),
                        node.description().replaceFirst("\\bmlx\\d_", "hfi1_"),
                        node.hardware(),
                        node.ports()))
            .toList();
    OmniPathDemo demo = new OmniPathDemo(Topology.of(renamed, plan.origin()));
    demo.addFaults();
    demo.step();
    long seconds = IMAGE_INTERVAL.toSeconds();
    demo.clock.scheduleAtFixedRate(demo::step, seconds, seconds, TimeUnit.SECONDS);
    return demo;
  }

  public SimulatedFrontEnd frontEnd() {
    return frontEnd;
  }

  /** What there is to find, one line each. */
  public List<String> faults() {
    return List.copyOf(faults);
  }

  /** Takes the faults that are counted past their default thresholds at once. */
  public void burst() {
    CompletableFuture.runAsync(
            () -> {
              Collections.nCopies(BURST_IMAGES, beforeEachImage)
                  .forEach(all -> all.forEach(Runnable::run));
              step();
            },
            // Images are told apart by their time, which is in whole seconds.
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, clock))
        .join();
  }

  @Override
  public void close() {
    clock.shutdownNow();
    frontEnd.close();
  }

  private void addFaults() {
    List<Link> links = topology.links().sorted().toList();
    if (links.isEmpty()) {
      return;
    }
    IntFunction<PortId> spread = sixth -> links.get(links.size() * sixth / 6).second();
    fabric.downgrade(fault(spread.apply(1), "has dropped to 3X for sending"), Width.X3, Width.X4);
    fabric.setQuality(fault(spread.apply(2), "has a link quality of 3"), 3);
    PortId noisy = fault(spread.apply(3), "receives bad packets");
    PortId congested = fault(spread.apply(4), "is congested");
    beforeEachImage.add(
        () -> {
          fabric.count(noisy, Counter.RCV_ERRORS, 4);
          fabric.count(congested, Counter.XMIT_WAIT, FLITS_PER_LANE_AND_SECOND);
          fabric.count(congested, Counter.CONGESTION_DISCARDS, 25);
          fabric.count(congested, Counter.XMIT_DISCARDS, 25);
        });
    PortId bouncing = fault(spread.apply(5), "goes down at the end of each minute");
    beforeEachImage.add(
        () -> {
          if (images % BOUNCE_PERIOD == BOUNCE_PERIOD - 2) {
            fabric.unlink(bouncing);
          } else if (images % BOUNCE_PERIOD == BOUNCE_PERIOD - 1) {
            fabric.relink(bouncing);
          }
        });
  }

  private PortId fault(PortId port, String what) {
    faults.add(
        Text.oneLine(fabric.node(port.node()).description()) + "[" + port.number() + "] " + what);
    return port;
  }

  private void step() {
    beforeEachImage.forEach(Runnable::run);
    for (Port port : topology.ports().toList()) {
      PortId peer = port.peer();
      if (peer != null) {
        long flits =
            (long)
                (FLITS_PER_LANE_AND_SECOND
                    * IMAGE_INTERVAL.toSeconds()
                    * random.nextDouble(0.2, 2));
        fabric.count(port.id(), Counter.XMIT_DATA, flits);
        fabric.count(port.id(), Counter.XMIT_PACKETS, flits / FLITS_PER_PACKET);
        fabric.count(peer, Counter.RCV_DATA, flits);
        fabric.count(peer, Counter.RCV_PACKETS, flits / FLITS_PER_PACKET);
      }
    }
    images++;
    frontEnd.performance().sweep(Instant.now());
  }
}
