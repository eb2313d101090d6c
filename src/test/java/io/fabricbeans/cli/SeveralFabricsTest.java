package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistoryFile;
import io.fabricbeans.state.history.HistorySettings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands against two monitors' MBeans: "large" has 12 hosts, and "small" the first 8. */
@Tag("slow")
class SeveralFabricsTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final FatTree SMALL = FatTree.of(2, 2, 4);
  private static final Map<String, Watch> FABRICS = new TreeMap<>();
  private static HttpServer server;

  private record Result(int status, String out, String err) {}

  @BeforeAll
  static void start() throws IOException {
    FABRICS.put("large", new Watch());
    FABRICS.put("small", new Watch(SMALL.topology()));
    for (Watch watch : FABRICS.values()) {
      watch.withHistory(HistoryFile.MEMORY, HistorySettings.DEFAULT).start().poll();
    }
    Watch small = FABRICS.get("small");
    small.sim.port(SMALL.downlink(5)).add(Counter.RCV_ERRORS, 7);
    small.poll();
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/jolokia/",
        exchange -> {
          byte[] answer = JSON.writeValueAsBytes(answer(JSON.readTree(exchange.getRequestBody())));
          exchange.sendResponseHeaders(200, answer.length);
          exchange.getResponseBody().write(answer);
          exchange.close();
        });
    server.start();
  }

  @AfterAll
  static void stop() {
    server.stop(0);
    FABRICS.values().forEach(Watch::close);
  }

  private static Map<String, Object> answer(JsonNode request) {
    if (request.path("type").asText().equals("read")) {
      return Map.of("status", 200, "value", FABRICS.keySet());
    }
    Watch watch = FABRICS.get(request.path("mbean").asText().replaceAll(".*=", ""));
    if (watch == null) {
      // The monitor's own bean, which has nothing to say.
      return Map.of("status", 200, "value", List.of());
    }
    try {
      Object[] arguments = JSON.convertValue(request.path("arguments"), Object[].class);
      return Map.of(
          "status", 200, "value", plain(watch.call(request.path("operation").asText(), arguments)));
    } catch (RuntimeException e) {
      return Map.of("status", 400, "error", e.getMessage());
    }
  }

  private static Object plain(Object value) {
    if (value instanceof CompositeData data) {
      Map<String, Object> fields = new HashMap<>();
      data.getCompositeType().keySet().forEach(key -> fields.put(key, plain(data.get(key))));
      return fields;
    }
    return value instanceof Object[] items
        ? Stream.of(items).map(SeveralFabricsTest::plain).toList()
        : value;
  }

  private static Result run(String command, String... arguments) {
    PrintStream out = System.out;
    PrintStream err = System.err;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ByteArrayOutputStream complained = new ByteArrayOutputStream();
    List<String> line =
        new ArrayList<>(
            List.of(command, "-H", "127.0.0.1", "-p", "" + server.getAddress().getPort()));
    line.addAll(List.of(arguments));
    try {
      System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
      System.setErr(new PrintStream(complained, true, StandardCharsets.UTF_8));
      int status = Main.commandLine(command).execute(line.toArray(String[]::new));
      return new Result(
          status,
          printed.toString(StandardCharsets.UTF_8),
          complained.toString(StandardCharsets.UTF_8));
    } finally {
      System.setOut(out);
      System.setErr(err);
    }
  }

  @ParameterizedTest
  @CsvSource({"explain, 3", "errors, 0", "links, 0", "hosts, 0"})
  void eachFabricAnswersForItsOwnHostsAndWhatNoneKnowsIsNamed(String command, int status) {
    Result known = run(command, "node[0005,0009]");
    Result partly = run(command, "login1,node[0005,0009,0013-0014]");

    assertThat(List.of(known, partly))
        .allSatisfy(
            result -> {
              assertThat(result.status()).as(result.err()).isEqualTo(status);
              assertThat(result.out())
                  .containsPattern(command.equals("hosts") ? "node0009" : "small .*node0005");
            });
    assertThat(known.err()).isEmpty();
    assertThat(partly.err())
        .hasLineCount(1)
        .contains("left out")
        .endsWith(": login1,node[0013-0014]\n");
  }

  @Test
  void aFabricWithNoneOfTheHostsIsPassedOver() {
    for (Result result :
        List.of(
            run("explain", "node0009"),
            run("links", "leaf03:1"),
            run("path", "node0005", "node0009"))) {
      assertThat(result.err()).isEmpty();
      assertThat(result.status()).isZero();
      assertThat(result.out()).doesNotContain("small");
    }
  }

  @Test
  void namesThatNoFabricKnowsAreAFailure() {
    Result result = run("explain", "login[1-2]");

    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("unknown node 'login1'");
  }

  @Test
  void explainOwnsUpToWhatWasNotWatched() {
    assertThat(run("explain", "node0009").out())
        .contains("Nothing found in the part of that time", "Gap in the history from ");
    assertThat(run("explain", "node0009", "--since", "20s").out())
        .contains("Nothing found.")
        .doesNotContain("Gap");
  }

  @ParameterizedTest
  @ValueSource(strings = {"explain", "errors"})
  void theTimeThatIsNamedIsTheDaemonsAndStartsWithItsGap(String command) {
    String start = Listing.localTime(FABRICS.get("large").now().minus(Duration.ofHours(1)));

    assertThat(run(command, "node0009", "--since", "1h").out().replace('\n', ' '))
        .containsPattern("from " + start + " to .*Gap in the history from " + start);
  }

  @Test
  void statusPutsTheWorstFindingFirstWhoeverGaveIt() {
    try (Watch warned = new Watch().start();
        Watch broken = new Watch().start()) {
      warned.sim.port(Watch.TREE.downlink(5)).unlink();
      warned.sweep();
      broken.sim.port(Watch.TREE.uplink(2, 1)).unlink();
      broken.sweep();
      FABRICS.putAll(Map.of("a", warned, "b", broken));

      assertThat(run("status").out().lines().filter(line -> line.matches("[ab] +[A-Z]{7,} .*")))
          .map(line -> line.split(" +")[1])
          .containsExactly("CRITICAL", "WARNING");
    } finally {
      FABRICS.keySet().removeAll(List.of("a", "b"));
    }
  }
}
