package io.fabricbeans.product;

import static io.fabricbeans.product.RunningDaemon.OPERATOR;
import static io.fabricbeans.product.RunningDaemon.READER;
import static org.assertj.core.api.Assertions.assertThat;

import io.restassured.path.json.JsonPath;
import io.restassured.specification.RequestSpecification;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JolokiaIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final String PORTS = "fabricbeans:type=Port,*";

  private final RunningDaemon daemon = RunningDaemon.sharedDemo();

  private static JsonPath post(RequestSpecification http, Object request) {
    return http.contentType("application/json").body(request).post("/jolokia/").jsonPath();
  }

  private static Map<String, Object> exec(String mbean, String operation, Object... arguments) {
    return Map.of("type", "exec", "mbean", mbean, "operation", operation, "arguments", arguments);
  }

  private JsonPath get(RequestSpecification http, String path) {
    return http.urlEncodingEnabled(false).get("/jolokia/" + path).jsonPath();
  }

  @Test
  void onLoopbackAnyoneReads() {
    assertThat(get(daemon.http(), "read/" + FABRIC + "/Simulated").getBoolean("value")).isTrue();
    assertThat(post(daemon.http(), exec(FABRIC, "find", "leaf")).getInt("status")).isEqualTo(200);
  }

  @Test
  void onlyAnOperatorChangesAnything() {
    for (String operation : List.of("resetAllCounters", "sweep", "poll")) {
      assertThat(post(daemon.http(), exec(FABRIC, operation)).getInt("status")).isEqualTo(403);
      assertThat(post(daemon.http(READER), exec(FABRIC, operation)).getString("error"))
          .contains("needs the operator role");
    }
    assertThat(post(daemon.http(OPERATOR), exec(FABRIC, "poll")).getInt("status")).isEqualTo(200);
  }

  @Test
  void notEvenAnOperatorChangesAnythingWithAGetOrByPattern() {
    assertThat(
            get(daemon.http(OPERATOR), "exec/" + FABRIC + "/resetAllCounters").getString("error"))
        .contains("use POST");
    assertThat(post(daemon.http(OPERATOR), exec(PORTS, "resetCounters")).getString("error"))
        .contains("not on a pattern");
  }

  @Test
  void theJvmShowsItsFiguresAndNothingElse() {
    RequestSpecification operator = daemon.http(OPERATOR);
    assertThat(get(operator, "read/java.lang:type=Memory/HeapMemoryUsage/used").getLong("value"))
        .isPositive();
    assertThat(get(daemon.http(OPERATOR), "read/java.lang:type=Runtime").prettify())
        .contains("java.version")
        .doesNotContain("quarkus", "-Xmx", "user.dir");
    assertThat(get(daemon.http(OPERATOR), "list?maxDepth=1").getMap("value"))
        .containsOnlyKeys("fabricbeans", "java.lang", "java.nio", "JMImplementation");

    List<Object> forbidden =
        List.of(
            exec("com.sun.management:type=DiagnosticCommand", "vmVersion"),
            exec("java.lang:type=Memory", "gc"),
            Map.of(
                "type",
                "write",
                "mbean",
                "java.lang:type=Memory",
                "attribute",
                "Verbose",
                "value",
                true));
    assertThat(post(daemon.http(OPERATOR), forbidden).getList("status"))
        .containsExactly(404, 403, 403);
  }

  @Test
  void aWrongLoginIsRefusedAndLoggedEvenWhereNoneIsNeeded() {
    daemon
        .http()
        .auth()
        .preemptive()
        .basic("mallory", "guess")
        .get("/jolokia/version")
        .then()
        .statusCode(401);

    assertThat(daemon.output())
        .contains("Failed login over HTTP from 127.0.0.1 as \"mallory\"")
        .doesNotContain("guess");
  }

  @Test
  void otherSitesPagesAreKeptOut() {
    daemon.http().header("Origin", daemon.url()).get("/jolokia/version").then().statusCode(200);
    for (String origin : List.of("http://site.example", "http://127.0.0.1:1", "null")) {
      daemon.http().header("Origin", origin).get("/jolokia/version").then().statusCode(403);
    }
    daemon.http().header("Host", "site.example").get("/q/health").then().statusCode(403);
  }

  @Test
  void aStreamedPatternReadIsWhatJolokiaWouldHaveBuilt() {
    // Nothing that the demo's flapping cable changes between the two reads.
    String read = "read/" + PORTS + "/NodeName,PortGuid,Lmc,Reachable,NoSuchThing";
    Map<String, Object> streamed = get(daemon.http(), read).getMap("value");

    assertThat(streamed)
        .hasSizeGreaterThan(100)
        .isEqualTo(get(daemon.http(), read + "?maxDepth=99").getMap("value"));
    assertThat(get(daemon.http(), "read/fabricbeans:type=Nothing,*").getInt("status"))
        .isEqualTo(404);
    assertThat(get(daemon.http(), "read/" + PORTS + "/NoSuchThing").getInt("status"))
        .isEqualTo(404);
  }

  @Test
  void aCachedListDescribesEachKindOfBeanOnce() {
    JsonPath list = get(daemon.http(), "list/fabricbeans?listCache=true");

    assertThat(list.getMap("value.domains.fabricbeans")).hasSizeGreaterThan(100);
    assertThat(list.getMap("value.cache")).hasSizeBetween(5, 20);
  }

  @Test
  void aRequestPastALimitIsRefusedWithAdvice() {
    Object scan = Map.of("type", "search", "mbean", "fabricbeans:type=Fabric,*");
    JsonPath scans = post(daemon.http(), Collections.nCopies(101, scan));
    assertThat(scans.getList("status")).startsWith(200).endsWith(200, 413);

    Object list = Map.of("type", "list");
    assertThat(post(daemon.http(), Collections.nCopies(10, list)).getString("[9].error"))
        .contains("fabricbeans.jolokia.max-values", "listCache=true");

    daemon.http().body(" ".repeat((1 << 20) + 1)).post("/jolokia/").then().statusCode(413);
  }

  @Test
  void deepNestingIsABadRequest() {
    String deep = "[".repeat(100_000) + "]".repeat(100_000);

    assertThat(post(daemon.http(), deep).getString("error")).contains("nesting depth");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{", "[1]", "{\"type\":\"read\"}", "{\"type\":\"read\",\"mbean\":\"x\"}"})
  void aMalformedRequestIsABadRequest(String body) {
    assertThat(post(daemon.http(), body).getInt("status")).isEqualTo(400);
  }
}
