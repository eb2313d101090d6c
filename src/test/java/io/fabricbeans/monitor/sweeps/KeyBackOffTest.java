package io.fabricbeans.monitor.sweeps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.WatchedTest;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyBackOffTest extends WatchedTest {
  private long refused() {
    return sim.network().requests().refused();
  }

  /** Lets each scan and each attempt that falls due come to its end. */
  private void run(Duration time) {
    for (long seconds = 0; seconds < time.toSeconds(); seconds += 15) {
      watch.pass(Duration.ofSeconds(15));
      CompletableFuture<Void> scanned = new CompletableFuture<>();
      scans.add(scanned);
      watch.fabrics().tick();
      assertThat(scanned).succeedsWithin(Duration.ofSeconds(10));
      watch.fabrics().all().forEach(fabric -> catchThrowable(fabric::sweep));
    }
  }

  private final Queue<CompletableFuture<Void>> scans = new ConcurrentLinkedQueue<>();

  @BeforeEach
  void followScans() {
    watch.withListener(
        new FabricListener() {
          @Override
          public void scanned(List<LocalPort> ports) {
            Stream.ofNullable(scans.poll()).forEach(scan -> scan.complete(null));
          }
        });
  }

  @ParameterizedTest
  @CsvSource({"false, false", "true, false", "false, true"})
  void aKeyedSubnetWithHiddenTablesIsTriedEverMoreRarely(boolean known, boolean onlyTheSwitch) {
    if (known) {
      watch.start();
    }
    sim.node(TREE.leaf(1)).mKey(0x1234);
    sim.network().mKey(onlyTheSwitch ? 0 : 0x1234, true).enhancedTrust();
    if (!known) {
      watch.start();
    }
    run(Duration.ofMinutes(30));
    long early = refused();
    run(Duration.ofMinutes(30));

    assertThat(early).isBetween(1L, 50L);
    assertThat(refused() - early).isBetween(1L, 21L);
    assertThat(watch.check("monitor", "").output())
        .contains("CRITICAL", "fabricbeans.mad.m-key-file", "15 min");

    sim.network().mKey(0, false);
    run(Duration.ofMinutes(16));
    watch.tickUntil(() -> watch.status("monitor") == Status.OK);
  }

  @Test
  void aSwitchThatHasAnsweredBeforeIsBackAtOnce() {
    watch.start();
    sim.node(TREE.leaf(1)).silent(true);
    run(Duration.ofMinutes(2));
    assertThat(watch.status("monitor")).isEqualTo(Status.CRITICAL);

    sim.node(TREE.leaf(1)).silent(false);
    watch.sweep();
    assertThat(watch.fabric().snapshot().sweeps().failure()).isNull();
  }
}
