package io.fabricbeans.outputs.http;

import static io.fabricbeans.product.RunningDaemon.OPERATOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.SimulatorBridge;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daemon on a fabric that keeps its answers back. */
class SlowFabricIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private static String exec(String operation, String arguments) {
    return "{\"type\":\"exec\",\"mbean\":\"%s\",\"operation\":\"%s\",\"arguments\":[%s]}"
        .formatted(FABRIC, operation, arguments);
  }

  private CompletableFuture<String> post(RunningDaemon daemon, String json) {
    byte[] login = (OPERATOR + ":" + RunningDaemon.PASSWORD).getBytes(StandardCharsets.UTF_8);
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(daemon.url() + "/jolokia/"))
            .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(login))
            .POST(HttpRequest.BodyPublishers.ofString(json))
            .build();
    return client
        .sendAsync(request, HttpResponse.BodyHandlers.ofString())
        .thenApply(HttpResponse::body);
  }

  /** Makes 120 calls, and returns them once the 20 that are too many have been refused. */
  private List<CompletableFuture<String>> flood(RunningDaemon daemon, String json) {
    List<CompletableFuture<String>> calls =
        Stream.generate(() -> post(daemon, json)).limit(120).toList();
    await()
        .atMost(PATIENCE)
        .until(() -> calls.stream().filter(CompletableFuture::isDone).count() >= 20);
    return calls;
  }

  @Test
  void callsThatWaitAreBoundedAndStarveNoReader(@TempDir Path folder) throws Exception {
    try (var bridge = new SimulatorBridge(new Simulator(FatTree.of(1, 2, 2).topology()), folder);
        RunningDaemon daemon =
            RunningDaemon.serve()
                .set("mad.timeout", "10s")
                .set("mad.retries", 10)
                .environment(bridge.environment())
                .in(folder)
                .start()
                .awaitFirstSweep()) {
      assertThat(post(daemon, exec("poll", "")).get()).contains("Polled");
      bridge.pause();

      List<CompletableFuture<String>> sweeps = flood(daemon, exec("sweep", ""));
      assertThatThrownBy(() -> daemon.invoke(FABRIC, "sweep"))
          .hasMessageContaining("sweep was not started: 100 calls of it are already waiting");
      assertThat(post(daemon, exec("silence", "\"leaf02\",\"1h\",\"slow\"")).get())
          .contains("\"status\":200");
      // A search by pattern takes one of the two turns that a scrape and the map need.
      List<CompletableFuture<String>> polls =
          flood(
              daemon,
              "[{\"type\":\"search\",\"mbean\":\"fabricbeans:type=Hca,*\"},"
                  + exec("poll", "")
                  + "]");
      assertThatThrownBy(() -> daemon.invoke(FABRIC, "resetAllCounters"))
          .hasMessageContaining("200 operations are already waiting");

      for (String path :
          List.of(
              "/checks/monitor",
              "/metrics",
              "/q/health/live",
              "/",
              "/page/data/status",
              "/page/data/fabrics/fabric0/map",
              "/jolokia/read/" + FABRIC)) {
        HttpRequest read =
            HttpRequest.newBuilder(URI.create(daemon.url() + path)).timeout(PATIENCE).build();
        assertThat(client.send(read, HttpResponse.BodyHandlers.discarding()).statusCode())
            .as(path)
            .isEqualTo(200);
      }

      assertThat(sweeps).filteredOn(CompletableFuture::isDone).hasSize(20);
      bridge.resume();
      assertThat(sweeps)
          .map(CompletableFuture::join)
          .filteredOn(answer -> answer.contains("Discovered"))
          .hasSize(100);
      assertThat(polls)
          .map(CompletableFuture::join)
          .filteredOn(answer -> answer.contains("Polled"))
          .hasSize(100);
      assertThat(daemon.invoke(FABRIC, "sweep")).asString().startsWith("Discovered");
    }
  }
}
