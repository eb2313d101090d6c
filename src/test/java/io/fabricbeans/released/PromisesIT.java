package io.fabricbeans.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.sources.local.SysfsTree;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the product to what has been released: each line of the files in {@code src/test/released}
 * must still be true. {@code -Dreleased.update} adds the lines that are new, and removes none.
 */
class PromisesIT {
  private static final boolean UPDATE = System.getProperty("released.update") != null;

  @Test
  void mbeans() throws Exception {
    assertKept("mbeans.txt", DeclaredSurface::mbeans, Duration.ZERO);
  }

  @Test
  void commands() throws Exception {
    assertKept("commands.txt", DeclaredSurface::commands, Duration.ZERO);
  }

  @Test
  void settings() throws Exception {
    assertKept("settings.txt", DeclaredSurface::settings, Duration.ZERO);
  }

  @Test
  void whatDaemonsServe(@TempDir Path sysfs) throws Exception {
    new SysfsTree(sysfs).add("mlx5_0", "InfiniBand", "200 Gb/sec (4X HDR)");
    try (RunningDaemon infiniband = RunningDaemon.demo().set("poll-interval", "2s").start();
        RunningDaemon omniPath = RunningDaemon.demo("--omni-path").start();
        RunningDaemon local =
            RunningDaemon.serve().set("local-only", true).set("sysfs-root", sysfs).start()) {
      infiniband.awaitFirstSweep();
      omniPath.awaitFirstSweep();
      Set<String> seen = new TreeSet<>(ServedSurface.routes(infiniband));
      seen.addAll(ServedSurface.pluginOptions(infiniband));
      // Some series appear only with a second poll, a trap or a fault.
      assertKept(
          "served.txt",
          () -> {
            seen.addAll(ServedSurface.readings("infiniband", infiniband));
            seen.addAll(ServedSurface.readings("omni-path", omniPath));
            seen.addAll(ServedSurface.readings("local-only", local));
            return seen;
          },
          Duration.ofSeconds(UPDATE ? 30 : 90));
    }
  }

  @Test
  void theSeriesOfAFullCounterWhichNoDemoHas() throws Exception {
    FatTree tree = FatTree.of(1, 2, 2);
    try (Ibsim ibsim = Ibsim.start(tree.topology())) {
      ibsim.setCounter(tree.uplink(1, 1), "PortCounters.SymbolErrorCounter", 65_535);
      try (RunningDaemon daemon =
          RunningDaemon.serve()
              .environment(ibsim.environment(tree.host(1)))
              .in(ibsim.folder())
              .start()
              .awaitFirstSweep()) {
        Set<String> lines = ServedSurface.metrics(daemon);
        lines.removeIf(line -> !line.contains("saturated"));
        assertKept("saturated.txt", () -> lines, Duration.ZERO);
      }
    }
  }

  private static void assertKept(String name, Callable<Set<String>> surface, Duration patience)
      throws Exception {
    Path file = Path.of("src/test/released", name);
    List<String> promised = Files.readAllLines(file);
    long deadline = System.nanoTime() + patience.toNanos();
    Set<String> now =
        await()
            .forever()
            .pollInterval(Duration.ofMillis(500))
            .pollDelay(Duration.ZERO)
            .until(
                surface,
                lines ->
                    (!UPDATE && broken(promised, lines).isEmpty())
                        || System.nanoTime() - deadline >= 0);
    if (UPDATE) {
      add(file, promised, now);
    }
    assertThat(Files.readAllLines(file)).isNotEmpty();
    assertThat(broken(promised, now)).as("released, says %s, and gone or changed", file).isEmpty();
  }

  /** A command that requires nothing now takes all that it took. */
  private static List<String> broken(List<String> promised, Set<String> now) {
    return promised.stream()
        .filter(line -> !now.contains(line))
        .filter(line -> !now.contains(line.replaceFirst(" requires \\[.*", " requires []")))
        .toList();
  }

  private static void add(Path file, List<String> promised, Set<String> now) throws IOException {
    Set<String> all = new TreeSet<>(promised);
    all.addAll(now);
    Files.write(file, all);
  }
}
