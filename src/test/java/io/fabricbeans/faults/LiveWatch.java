package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.state.MemoryStore;
import io.fabricbeans.state.StateStore;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;

/**
 * The InfiniBand source, the monitor and the MBeans on a simulator. Unlike in a {@link Watch}, the
 * clock runs and nothing is scripted, so faults can race with sweeps.
 */
final class LiveWatch implements AutoCloseable {
  private static final java.util.logging.Logger LOG =
      java.util.logging.Logger.getLogger("io.fabricbeans");

  final Simulator sim;
  final Fabrics fabrics;
  final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final AtomicLong skippedMillis = new AtomicLong();
  private final AutoCloseable beans;

  /** Returns once the first discovery is published. */
  LiveWatch(Simulator sim) throws Exception {
    this(sim, new MemoryStore());
  }

  LiveWatch(Simulator sim, StateStore store) throws Exception {
    this.sim = sim;
    // Thousands of faults would bury the build's output in the lines that report them.
    LOG.setLevel(java.util.logging.Level.SEVERE);
    fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS,
            List.of(new InfinibandFinder(sim, InfinibandSettings.DEFAULT)),
            store,
            List.of(),
            () -> Instant.now().plusMillis(skippedMillis.get()));
    beans = new Publisher(server, fabrics, "test");
    AtomicBoolean published = new AtomicBoolean();
    onPublish(() -> published.set(fabric().snapshot().sweeps().count() > 0));
    fabrics.tick();
    until(() -> !fabrics.starting() && published.get());
  }

  FabricMonitor fabric() {
    return fabrics.named(Watch.FABRIC).orElseThrow();
  }

  /** A discovery, or else a poll. */
  Snapshot sweep(boolean discovery) {
    return discovery ? fabric().sweep() : fabric().poll();
  }

  /**
   * Sweeps with a fault after so many requests. If the sweep is over sooner, the fault comes at its
   * end, so that it never strikes at some later step of the test.
   */
  Snapshot sweep(boolean discovery, long requests, Runnable fault) {
    FutureTask<Void> once = new FutureTask<>(fault, null);
    sim.network().after(requests, once);
    try {
      return sweep(discovery);
    } finally {
      once.run();
      assertThat(once).succeedsWithin(Duration.ofMinutes(1));
    }
  }

  Topology topology() {
    return fabric().snapshot().topology();
  }

  Verdict check(FabricCheck check) {
    return new Verdicts(fabric().situation(), OpenFindings.NONE, Duration.ZERO).of(check);
  }

  Status monitorStatus() {
    return fabrics.judge(fabrics.all(), Limits.NONE).status();
  }

  /** An attribute of a port's MBean. */
  Object read(PortId port, String attribute) throws JMException {
    return server.getAttribute(BeanNames.port(Watch.FABRIC, port), attribute);
  }

  /** The events of these types from now on, as text. */
  List<String> record(String... types) {
    List<String> seen = new CopyOnWriteArrayList<>();
    fabrics.addListener(
        new FabricListener() {
          @Override
          public void happened(FabricMonitor fabric, FabricEvent event) {
            if (List.of(types).contains(event.type())) {
              seen.add(event.toString());
            }
          }
        });
    return seen;
  }

  /** Shows each snapshot to an observer as it is published. */
  void onPublish(Runnable observer) {
    fabrics.addListener(
        new FabricListener() {
          @Override
          public void published(FabricMonitor fabric) {
            observer.run();
          }
        });
  }

  /** Moves the monitor's clock on, and lets it start whatever is then due. */
  void skip(Duration time) {
    skippedMillis.addAndGet(time.toMillis());
    fabrics.tick();
  }

  /** Waits, with the monitor's clock running fast, for what it should do by itself. */
  void untilByItself(Callable<Boolean> condition) {
    until(
        () -> {
          skip(Duration.ofMillis(500));
          return condition.call();
        });
  }

  static void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(2))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .pollInSameThread()
        .until(condition);
  }

  /** The bytes that are in use, once garbage is gone. */
  static long liveHeap() {
    long least = Long.MAX_VALUE;
    // The serial collector leaves some garbage in place in three full collections of four.
    for (int n = 0; n < 4; n++) {
      System.gc();
      least =
          Math.min(least, Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory());
    }
    return least;
  }

  /** What a source with no memory finds. */
  Topology freshDiscovery() throws FabricException {
    try (FabricSource source =
        new InfinibandFinder(sim, InfinibandSettings.DEFAULT).scan().usable().get(0).open()) {
      return source.discover(nodes -> {}).topology();
    }
  }

  @Override
  public void close() throws Exception {
    beans.close();
    fabrics.close();
    LOG.setLevel(null);
  }
}
