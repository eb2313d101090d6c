package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.counters.CounterTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import javax.management.JMException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the daemon while it writes. {@code -Dcrashes=20} does so more often. */
class CrashIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final int CRASHES = Integer.getInteger("crashes", 2);
  private static final long SEED = 9;

  private final FatTree tree = FatTree.of(4, 8, 12);
  private final Topology topology = tree.topology();
  private final PortId watched = tree.uplink(1, 1);
  private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
  private final AtomicLong totalAtLastSave = new AtomicLong();
  private final AtomicInteger commands = new AtomicInteger();
  private CounterTable before = CounterTable.EMPTY;

  @Test
  void aKillAtAnyMomentLosesNothingThatWasSaved(@TempDir Path folder) throws Exception {
    Path file = folder.resolve("fabric.topo");
    try (Writer out = Files.newBufferedWriter(file)) {
      TopologyFile.write(topology, out);
    }
    RunningDaemon.Setup setup =
        RunningDaemon.demo("--topology", file.toString())
            .environment(Map.of("FABRICBEANS_JAVA_OPTS", "-Djava.io.tmpdir=" + folder));
    Random moments = new Random(SEED);
    int inTransaction = 0;
    for (int crash = 0; crash < CRASHES; crash++) {
      try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
        command(daemon);
        Path journal = daemon.stateDirectory().resolve("state.db-journal");
        boolean aimed = crash % 2 == 0;
        CompletableFuture<Void> killed =
            CompletableFuture.runAsync(
                () -> kill(daemon, aimed ? journal : null),
                CompletableFuture.delayedExecutor(moments.nextInt(700), TimeUnit.MILLISECONDS));
        commandUntilKilled(daemon);
        killed.join();
        inTransaction += Files.exists(journal) ? 1 : 0;
        assertWhole(daemon.stateDirectory());
      }
    }
    System.out.printf("%d crashes, %d inside a transaction%n", CRASHES, inTransaction);
  }

  /** Chance alone would seldom hit a write, so every other kill waits for a journal to appear. */
  private static void kill(RunningDaemon daemon, Path journal) {
    long giveUp = System.nanoTime() + Duration.ofSeconds(30).toNanos();
    while (journal != null && !Files.exists(journal) && System.nanoTime() - giveUp < 0) {
      Thread.onSpinWait();
    }
    daemon.kill();
  }

  private void commandUntilKilled(RunningDaemon daemon) throws JMException {
    try {
      while (true) {
        command(daemon);
      }
    } catch (IOException killed) {
      return;
    }
  }

  /** A silence is answered only once it is on disk, and with it the poll before. */
  private void command(RunningDaemon daemon) throws IOException, JMException {
    daemon.invoke(FABRIC, "poll");
    String port =
        "fabricbeans:type=Port,fabric=fabric0,guid=" + watched.node() + ",port=" + watched.number();
    long total = (Long) daemon.attribute(port, "XmitBytes");
    List<Port> ports = topology.ports().toList();
    PortId target = ports.get(commands.getAndIncrement() % ports.size()).id();
    String name = target.node() + ":" + target.number();
    assertThat(daemon.invoke(FABRIC, "silence", name, "1d", "work").toString())
        .doesNotContain("not be stored");
    acknowledged.add(name);
    totalAtLastSave.set(total);
  }

  private void assertWhole(Path folder) throws RefusedException {
    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.health().working()).as(store.health().detail()).isTrue();
      StoredFabric state = store.load("fabric0").orElseThrow();
      assertThat(state.baseline().nodes().keySet()).isEqualTo(topology.nodes().keySet());
      assertThat(state.baseline().cables().map(Cable::link))
          .containsExactlyInAnyOrderElementsOf(topology.links().toList());
      assertThat(state.interventions().silences().stream().map(Silence::target))
          .containsAll(acknowledged);
      CounterTable now = state.counters();
      assertThat(totalAtLastSave.get()).isPositive();
      assertThat(now.get(watched).total(Counter.XMIT_DATA))
          .isGreaterThanOrEqualTo(totalAtLastSave.get());
      before
          .all()
          .forEach(
              (port, earlier) -> {
                for (Counter counter : earlier.raw().layout().counters()) {
                  assertThat(now.get(port).total(counter))
                      .isGreaterThanOrEqualTo(earlier.total(counter));
                }
              });
      before = now;
    }
  }
}
