package io.fabricbeans.product;

import static io.fabricbeans.product.RunningDaemon.PASSWORD;
import static io.fabricbeans.product.RunningDaemon.READER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The operators' commands, on a small fabric with no faults of its own. */
class CommandsIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";
  private static final FatTree TREE = FatTree.of(2, 2, 2);

  @TempDir static Path directory;
  private static RunningDaemon daemon;

  private static Path write(String name, FatTree tree) throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(tree.topology(), text);
    return Files.writeString(directory.resolve(name), text);
  }

  private static String succeed(String... arguments) {
    Run.Result result = daemon.command(arguments);
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  private static String inKathmandu(String... arguments) {
    return Run.fabricbeans(arguments)
        .with("-p", "" + daemon.httpPort(), "--user", RunningDaemon.OPERATOR)
        .environment(Map.of("TZ", "Asia/Kathmandu"))
        .input(RunningDaemon.PASSWORD + "\n")
        .finish()
        .out();
  }

  @BeforeAll
  static void start() throws IOException {
    daemon =
        RunningDaemon.demo("--topology", write("fabric.topo", TREE).toString())
            .set("jmx.max-clients", 2)
            .start()
            .awaitFirstSweep();
  }

  @AfterAll
  static void stop() {
    daemon.close();
  }

  @Test
  void sweepReturnsAfterASweep() throws Exception {
    long before = (Long) daemon.attribute(FABRIC, "SweepCount");

    assertThat(succeed("sweep")).hasLineCount(1);
    assertThat((Long) daemon.attribute(FABRIC, "SweepCount")).isGreaterThan(before);
  }

  @Test
  void eventsFollowsWhatHappensAndPrintsEachOnce() throws Exception {
    succeed("silence", "leaf02", "--for", "1h", "--reason", "before following");
    Path log = directory.resolve("follow.log");
    Process follower =
        Run.fabricbeans("events", "leaf02", "--type", "silence", "--follow", "--format", "json")
            .with("-p", "" + daemon.httpPort())
            .start(log);
    try {
      await().atMost(Duration.ofMinutes(1)).until(() -> Run.text(log).contains("before following"));
      succeed("silence", "leaf02", "--end");
      await().atMost(Duration.ofMinutes(1)).until(() -> Run.text(log).contains("silence.removed"));
    } finally {
      follower.destroyForcibly();
    }
    assertThat(Run.text(log).lines())
        .hasSize(2)
        .allMatch(line -> line.startsWith("{") && line.endsWith("}"));
  }

  @Test
  void resetIsAuditedUnderTheOperatorsName() {
    assertThat(succeed("reset", TREE.leaf(1) + ":1", "--errors"))
        .startsWith("Reset the error counters");

    String audit = "Reset the error counters.*otto \\(HTTP from 127.0.0.1\\)";
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(() -> assertThat(daemon.output()).containsPattern(audit));
  }

  @Test
  void aSilenceIsListedInTheReadersZoneUntilItIsEnded() throws Exception {
    String host = TREE.host(2).toString();
    String answer = inKathmandu("silence", host, "--for", "2h", "--reason", "new cable");
    CompositeData[] silences = (CompositeData[]) daemon.attribute(FABRIC, "Silences");
    String end =
        DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
            Instant.parse((String) silences[0].get("until")).atZone(ZoneId.of("Asia/Kathmandu")));
    assertThat(answer)
        .isEqualTo("Silenced " + host + " for 2h (new cable).\nThe silence ends at " + end + ".\n");
    assertThat(inKathmandu("silence")).contains(host + " until " + end + ",", "new cable", "otto");

    succeed("silence", host, "--end");
    assertThat(succeed("silence")).isEqualTo("No silences.\n");
  }

  @Test
  void aLongPlanIsImportedShownAndAccepted() throws Exception {
    Path plan = directory.resolve("plan.topo");
    succeed("baseline", "export", plan.toString());
    assertThat(TopologyFile.read(plan).links().count()).isEqualTo(TREE.topology().links().count());
    String missing = "\nSwitch 8 \"S-00000000000000aa\" # \"planned-leaf\"\n";
    Files.writeString(plan, Files.readString(plan) + missing + "# padding\n".repeat(200_000));

    succeed("baseline", "import", plan.toString());
    assertThat(succeed("baseline")).contains("planned-leaf");

    succeed("baseline", "accept", "all");
    assertThat(succeed("baseline", "show")).isEqualTo("No differences from the baseline.\n");
  }

  @Test
  void whatGoesWrongIsOneLine() throws IOException {
    String port = "-p" + daemon.httpPort();
    Path reader = Files.writeString(directory.resolve("login"), READER + ":" + PASSWORD + "\r\n");
    String plan = directory.resolve("fabric.topo").toString();

    StartIT.assertRefused(
        Run.fabricbeans("sweep", port), "needs the operator role: log in (use --user");
    StartIT.assertRefused(
        Run.fabricbeans("baseline", "import", plan, port, "--login-file", "" + reader),
        "rita is a reader");
    StartIT.assertRefused(
        Run.fabricbeans("reset", "nowhere", port, "-u", RunningDaemon.OPERATOR).input(PASSWORD),
        "nowhere");
    int closed = RunningDaemon.freePort();
    StartIT.assertRefused(
        Run.fabricbeans("baseline", "-p" + closed, "show"), "no answer", ":" + closed);
  }

  @Test
  void aJmxClientPastTheLimitGetsInOnceAnotherHasLeft() throws IOException {
    JMXConnector second = JMXConnectorFactory.connect(daemon.jmxUrl());
    assertThatThrownBy(daemon::jmx).hasStackTraceContaining("fabricbeans.jmx.max-clients");

    second.close();
    assertThat(daemon.jmx().getDomains()).contains("fabricbeans");
  }

  @Test
  void theFabricIsExportedAsFiles() throws Exception {
    Path served =
        Files.writeString(
            directory.resolve("served.topo"),
            daemon.http().get("/fabrics/fabric0/topology.txt").asString());
    assertThat(TopologyFile.read(served).links())
        .containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
    assertThat(daemon.http().get("/fabrics/fabric0/topology.json").jsonPath().getList("nodes"))
        .hasSize(8);

    List<String[]> rows =
        daemon
            .http()
            .get("/fabrics/fabric0/cost-matrix.csv")
            .asString()
            .lines()
            .map(row -> row.split(","))
            .toList();
    assertThat(rows).hasSize(5);
    assertThat(rows.get(1)[2])
        .isEqualTo("" + daemon.invoke(FABRIC, "switchCost", rows.get(1)[0], rows.get(0)[2]));

    daemon.http().get("/fabrics/other/topology.json").then().statusCode(404);
    daemon.http().get("/q/health/ready").then().statusCode(200);
  }
}
