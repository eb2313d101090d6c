package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
  @Test
  void commissioningShowsWhatTheSitesFilesRevealAndLeavesNoneOfThem(@TempDir Path temporary) {
    String options = "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + temporary;
    try (RunningDaemon demo =
        RunningDaemon.demo("--scenario", "commissioning")
            .environment(Map.of("FABRICBEANS_JAVA_OPTS", options))
            .start()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () -> {
                assertThat(demo.check("topology").out())
                    .contains("node0049 mlx5_0: not yet seen", "leaf03[4]: the node behind");
                assertThat(demo.check("monitor").out()).contains("leaf03[4]: link but no M_Key");
                assertThat(demo.check("sm").out()).contains("routing engine ftree failed");
              });
      assertThat(temporary).isDirectoryContaining("glob:**/fabricbeans-demo*");
    }
    assertThat(temporary).isDirectoryNotContaining("glob:**/fabricbeans-demo*");
  }

  @Test
  void aFaultCanBeFoundAsSoonAsItIsAnnounced() {
    try (RunningDaemon demo = RunningDaemon.demo().set("poll-interval", "1h").start()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> demo.output().contains("Faults to find"));

      Map.of(
              "congestion",
              "leaf05[3]",
              "errors",
              "leaf04[10]",
              "links",
              "leaf02[3]",
              "traps",
              "leaf03[9]",
              "signal",
              "leaf02[12]",
              "hardware",
              "spine03",
              "routes",
              "node0043",
              "audit",
              "leaf06[6]",
              "partitions",
              "node0029")
          .forEach(
              (check, fault) ->
                  assertThat(demo.check(check).out().lines())
                      .as(check)
                      .anyMatch(
                          line ->
                              line.matches("\\[(WARNING|CRITICAL)].*") && line.contains(fault)));
    }
  }
}
