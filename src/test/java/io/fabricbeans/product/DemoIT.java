package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DemoIT {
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
