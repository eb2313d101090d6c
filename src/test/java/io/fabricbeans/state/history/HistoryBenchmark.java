package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fills a history through the monitor, under a clock that leaps, and then times its readers. */
class HistoryBenchmark {
  private static final Duration STEP = HistorySettings.DEFAULT.step();

  @TempDir Path folder;

  @Test
  void aWeekAt5000Nodes() {
    measure(FatTree.ofPods(4), Duration.ofDays(7));
  }

  @Test
  void aDayAt48000Nodes() {
    measure(FatTree.ofPods(40), Duration.ofDays(1));
  }

  /** Polls every hour between the ends of the day, where {@code top} reads only hourly steps. */
  @Test
  void topOverADayAt48000Nodes() {
    try (Watch watch =
        busy(FatTree.ofPods(40), Duration.ofHours(1))
            .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
            .start()) {
      for (int poll = 0; poll < 46; poll++) {
        watch.pollAfter(poll < 12 || poll >= 34 ? STEP : Duration.ofHours(1));
        settle(watch);
      }
      for (String by : List.of("traffic", "wait")) {
        time(
            "top " + by,
            () -> assertThat((Object[]) watch.call("top", by, "1d", "", 20)).hasSize(20));
      }
    }
  }

  /** Two monitors poll by turns, so that both meet the same machine. A step ends at every tenth. */
  @ParameterizedTest
  @ValueSource(ints = {4, 40})
  void polls(int pods) {
    FatTree tree = FatTree.ofPods(pods);
    try (Watch without = busy(tree, STEP).start();
        Watch with =
            busy(tree, STEP)
                .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
                .start()) {
      double[][] millis = new double[2][41];
      for (int n = -20; n < millis[0].length; n++) {
        millis[0][Math.max(0, n)] = pollMillis(without);
        millis[1][Math.max(0, n)] = pollMillis(with);
      }
      Stream.of(millis).forEach(Arrays::sort);
      System.out.printf(
          "%d pods, poll: %.0f ms without, %.0f ms with%n", pods, millis[0][20], millis[1][20]);
    }
  }

  private void measure(FatTree tree, Duration length) {
    try (Watch watch =
        busy(tree, STEP)
            .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
            .start()) {
      Random random = new Random(1);
      long began = System.nanoTime();
      for (long step = 0; step < length.dividedBy(STEP); step++) {
        for (int n = 0; n < 10; n++) {
          watch
              .sim
              .port(tree.downlink(random.nextInt(tree.hosts()) + 1))
              .add(Counter.RCV_ERRORS, 1);
        }
        watch.pollAfter(STEP);
        settle(watch);
      }
      System.out.printf(
          "%d hosts, %s: %d MB, filled in %d s%n",
          tree.hosts(),
          length,
          (Long) watch.read("HistoryBytes") / 1_000_000,
          (System.nanoTime() - began) / 1_000_000_000);
      String since = Durations.show(length);
      time(
          "a port's series",
          () ->
              assertThat(
                      (Object[])
                          watch.call(
                              BeanNames.port(Watch.FABRIC, tree.uplink(3, 1)),
                              "history",
                              "XmitBytes",
                              since,
                              ""))
                  .hasSize((int) length.dividedBy(STEP)));
      time("explain, an hour", () -> watch.call("explain", "node[0001-1000]", "1h", ""));
      time("explain, all of it", () -> watch.call("explain", "node[0001-1000]", since, ""));
      time("top", () -> watch.call("top", "traffic", since, "", 20));
      time("report", () -> watch.call("report", since, ""));
      time("worklist", () -> watch.call("worklist", "all", since));
    }
  }

  private static Watch busy(FatTree tree, Duration pollInterval) {
    Topology topology = tree.topology();
    Watch watch = new Watch(topology);
    watch.withSettings(MonitorSettings.DEFAULTS.withIntervals(pollInterval, Duration.ofDays(365)));
    Random random = new Random(2);
    topology
        .ports()
        .filter(port -> port.peer() != null)
        .forEach(
            port ->
                watch
                    .sim
                    .port(port.id())
                    .flow(Counter.XMIT_DATA, random.nextDouble(1e12))
                    .flow(Counter.RCV_DATA, random.nextDouble(1e12))
                    .flow(Counter.XMIT_WAIT, random.nextDouble(1e10)));
    return watch;
  }

  /** Real polls are far enough apart for the writer to have finished. */
  private static void settle(Watch watch) {
    if (watch.fabric().history().kept()) {
      watch.fabric().history().watched(watch.fabric().span("1s", null));
    }
  }

  private static double pollMillis(Watch watch) {
    watch.pass(Duration.ofSeconds(30));
    long start = System.nanoTime();
    watch.fabric().poll();
    double millis = (System.nanoTime() - start) / 1e6;
    settle(watch);
    return millis;
  }

  private static void time(String what, Runnable work) {
    List<Long> millis = new ArrayList<>();
    for (int round = 0; round < 3; round++) {
      long start = System.nanoTime();
      work.run();
      millis.add((System.nanoTime() - start) / 1_000_000);
    }
    System.out.println(what + ": " + millis + " ms");
  }
}
