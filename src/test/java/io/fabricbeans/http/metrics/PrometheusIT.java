package io.fabricbeans.http.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import io.prometheus.jmx.JmxCollector;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.restassured.RestAssured;
import io.restassured.response.Response;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The demo's metrics, as Prometheus's own programs read them. */
class PrometheusIT {
  @TempDir Path folder;

  private final DebianPackages packages = DebianPackages.group("prometheus");
  private final RunningDaemon daemon = RunningDaemon.sharedDemo();

  private void assertPromtoolAccepts(Path metrics) {
    ProcessBuilder command =
        packages.command("promtool", "check", "metrics").redirectInput(metrics.toFile());
    try (Child promtool = new Child(command, folder.resolve("promtool.log"))) {
      assertThat(promtool.awaitExit()).as(promtool.output()).isZero();
    }
  }

  @Test
  void promtoolFindsNothingWrong() throws IOException {
    Response answer = daemon.http().get("/metrics");

    assertThat(answer.header("Content-Encoding")).isEqualTo("gzip");
    assertThat(answer.asString())
        .contains("simulated=\"true\"", "fabricbeans_port_symbol_errors_total{");
    assertPromtoolAccepts(Files.write(folder.resolve("metrics"), answer.asByteArray()));
  }

  @Test
  void aMistypedParameterIsRefusedInOneLine() {
    Response answer = daemon.http().get("/metrics?include=erors");

    assertThat(answer.statusCode()).isEqualTo(400);
    assertThat(answer.asString()).hasLineCount(1).contains("erors", "errors");
  }

  @Test
  void aPrometheusServerFindsTheDegradedLink() throws IOException {
    Path configuration =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            """
            scrape_configs:
              - job_name: fabricbeans
                scrape_interval: 3s
                params: {include: [fabric, state]}
                static_configs: [{targets: ["127.0.0.1:%d"]}]
            """
                .formatted(daemon.httpPort()));
    String address = "127.0.0.1:" + RunningDaemon.freePort();
    ProcessBuilder command =
        packages.command(
            "prometheus",
            "--config.file=" + configuration,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=" + address);
    try (Child prometheus = new Child(command, folder.resolve("prometheus.log"))) {
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .untilAsserted(
              () ->
                  assertThat(
                          RestAssured.given()
                              .queryParam("query", "fabricbeans_port_degraded == 1")
                              .get("http://" + address + "/api/v1/query")
                              .jsonPath()
                              .getList("data.result.metric.peer_node", String.class))
                      .as(prometheus.output())
                      .containsExactlyInAnyOrder("leaf02", "node0011 mlx5_0"));
    }
  }

  @Test
  void theJmxExporterFollowsOurRulesPastNullAttributes() throws Exception {
    String rules = Files.readString(Path.of("jmx-descriptors/jmx_exporter.yaml"));
    PrometheusRegistry registry = new PrometheusRegistry();
    new JmxCollector("hostPort: 127.0.0.1:" + daemon.jmxPort() + "\n" + rules).register(registry);
    Path metrics = folder.resolve("metrics");
    try (OutputStream out = Files.newOutputStream(metrics)) {
      PrometheusTextFormatWriter.create()
          .write(out, registry.scrape(name -> name.startsWith("fabricbeans")));
    }
    FatTree tree = FatTree.of(4, 6, 8);
    String leaf = "{fabric=\"fabric0\",guid=\"" + tree.leaf(2) + "\",";

    assertThat(Files.readAllLines(metrics))
        .contains(
            "fabricbeans_jmx_port_rate_gbps" + leaf + "port=\"3\"} 50.0",
            "fabricbeans_jmx_port_degraded" + leaf + "port=\"3\"} 1.0",
            "fabricbeans_jmx_port_symbol_error_total" + leaf + "port=\"3\"} 0.0",
            "fabricbeans_jmx_port_peer" + leaf + "peer_node=\"node0011 mlx5_0\",port=\"3\"} 1.0",
            "fabricbeans_jmx_node" + leaf + "kind=\"Switch\",node=\"leaf02\"} 1.0",
            "fabricbeans_jmx_port_active" + leaf + "port=\"14\"} 0.0",
            "# TYPE fabricbeans_jmx_port_xmit_bytes_total counter")
        .anyMatch(line -> line.startsWith("fabricbeans_jmx_check_status{check=\"sm\",fabric="))
        .anyMatch(line -> line.startsWith("fabricbeans_jmx_check_status{check=\"monitor\"} "))
        .noneMatch(
            line -> line.startsWith("fabricbeans_jmx_port_rate_gbps" + leaf + "port=\"14\""));
    assertThat(rules.lines().filter(line -> line.strip().startsWith("name: ")))
        .allSatisfy(
            line ->
                assertThat(metrics)
                    .content()
                    .containsPattern(line.strip().substring(6).replaceAll("\\$\\d", "\\\\w+")));
    assertPromtoolAccepts(metrics);
  }
}
