package io.fabricbeans.outputs.http.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

  private static List<Map<String, String>> query(String address, String expression) {
    Response answer =
        RestAssured.given()
            .formParam("query", expression)
            .post("http://" + address + "/api/v1/query");
    assertThat(answer.statusCode()).as(expression + answer.asString()).isEqualTo(200);
    return answer.jsonPath().getList("data.result.metric");
  }

  /** Each query of the dashboard, as Grafana would send it with leaf01 and node0001 chosen. */
  private List<String> dashboardQueries() throws IOException {
    JsonNode dashboard =
        new ObjectMapper().readTree(Run.fabricbeans("generate", "grafana").finish().out());
    return Stream.concat(
            dashboard.findValuesAsText("expr").stream(),
            dashboard.get("templating").findValuesAsText("query").stream().skip(1))
        .map(
            query ->
                query
                    .replaceAll(
                        "^label_values\\((.*), (\\w+)\\)$",
                        "count by ($2) ($1) unless count by ($2) (vector(0))")
                    .replaceAll("^query_result", "")
                    .replace("$instance", "127.0.0.1:" + daemon.httpPort())
                    .replace("$fabric", "fabric0")
                    .replace("$switch", FatTree.of(4, 6, 8).leaf(1).toString())
                    .replace("$host", "node0001")
                    .replace("$__range", "6h"))
        .toList();
  }

  @Test
  void aPrometheusServerRaisesOurAlertsAndAnswersEveryQueryOfTheDashboard() throws IOException {
    Files.writeString(
        folder.resolve("rules.yml"),
        Run.fabricbeans("generate", "prometheus-rules").finish().out());
    List<String> queries = dashboardQueries();
    Path configuration =
        Files.writeString(
            folder.resolve("prometheus.yml"),
            """
            global: {scrape_interval: 2s, evaluation_interval: 1s}
            rule_files: [rules.yml]
            scrape_configs:
              - job_name: fabricbeans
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
          .atMost(Duration.ofSeconds(90))
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                assertThat(query(address, "fabricbeans_port_degraded == 1"))
                    .as(prometheus.output())
                    .extracting(labels -> labels.get("peer_node"))
                    .containsExactlyInAnyOrder("leaf02", "node0011 mlx5_0");
                assertThat(query(address, "ALERTS{alertstate=\"firing\",check=\"links\"}"))
                    .extracting(labels -> labels.get("subject"))
                    .contains("leaf02[3] <-> node0011 mlx5_0[1]");
                assertThat(queries)
                    .hasSizeGreaterThan(25)
                    .allSatisfy(each -> assertThat(query(address, each)).as(each).isNotEmpty());
              });
      assertThat(
              query(
                  address,
                  "fabricbeans_node_info{node=\"leaf02\",kind=\"switch\",tier=\"0\",pod=\"1\"}"))
          .hasSize(1);
    }
  }

  @Test
  void promtoolAgreesOnWhenEachAlertFires() throws IOException {
    Files.writeString(folder.resolve("rules.yml"), AlertRules.of("fabricbeans"));
    Path cases =
        Files.copy(
            Path.of("src/test/resources/io/fabricbeans/outputs/http/metrics/alerts.yml"),
            folder.resolve("alerts.yml"));
    try (Child promtool =
        new Child(
            packages.command("promtool", "test", "rules", cases.toString()),
            folder.resolve("promtool.log"))) {
      assertThat(promtool.awaitExit()).as(promtool.output()).isZero();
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
            "fabricbeans_jmx_port_rate_gbps" + leaf + "port=\"3\"} 100.0",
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
