package io.fabricbeans.outputs.nagios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.app.tls.ClientFiles;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Topology;
import io.fabricbeans.outputs.nagios.passive.IcingaReceiver;
import io.fabricbeans.outputs.nagios.passive.Result;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.Icinga;
import io.fabricbeans.testbed.Nagios;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocketFactory;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * One daemon on ibsim, watched by the real Nagios and the real Icinga, each actively and passively
 * from generated configuration. {@code -Dpulls=20} pulls more cables, for the figures, and {@code
 * -Dnsca=--single} runs nsca in its other mode.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class MonitoringSystemsIT {
  private static final FatTree TREE = FatTree.of(2, 3, 20);
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final String PUSHED = "fabricbeans";
  private static final String POLLED = "polled";
  private static final String LINKS = "fabric0-links";
  private static final String TOPOLOGY = "fabric0-topology";
  private static final String MONITOR = "fabric-monitor";
  private static final List<String> ODD_DESCRIPTIONS =
      List.of(
          "null mlx5_0",
          "fabricbeans mlx5_0",
          "x;}$(id)|y=1 {",
          "NODE0001 mlx5_1",
          "MT4123 ConnectX6 Mellanox Technologies");
  private static final Deque<AutoCloseable> STARTED = new ArrayDeque<>();

  @TempDir static Path folder;
  private static Ibsim ibsim;
  private static RunningDaemon daemon;
  private static Nagios nagios;
  private static Icinga icinga;
  private static String monitorWithoutReceivers;

  @BeforeAll
  static void start() throws Exception {
    icinga = started(new Icinga(folder.resolve("icinga")));
    ibsim = started(Ibsim.start(topology()));
    int nscaPort = RunningDaemon.freePort();
    daemon =
        started(
            RunningDaemon.serve()
                .environment(ibsim.environment(TREE.host(1)))
                .in(ibsim.folder())
                .set("poll-interval", "1h")
                .set("traps.opensm-log", ibsim.openSm().log())
                .set("passive.interval", "3s")
                .set("passive.each-host", true)
                .set("passive.local.enabled", true)
                .set("passive.local.min-active", 2)
                .set("passive.nsca.host", "127.0.0.1")
                .set("passive.nsca.port", nscaPort)
                .set("passive.nsca.cipher", "rijndael-256")
                .set(
                    "passive.nsca.password-file",
                    Files.writeString(folder.resolve("nsca"), "sesame\r\n"))
                .set("passive.icinga.url", icinga.url())
                .set("passive.icinga.login-file", icinga.loginFile())
                .set("passive.icinga.ca-file", icinga.caFile())
                .start());
    daemon.awaitFirstSweep();
    eventually(
        () -> {
          monitorWithoutReceivers = daemon.check("monitor").out();
          assertThat(monitorWithoutReceivers).contains("NSCA at", "Icinga at");
        });
    nagios = started(new Nagios(folder.resolve("nagios"), objects("nagios")));
    started(
        Nagios.startNsca(
            nagios.commandFile(), nscaPort, 16, "sesame", System.getProperty("nsca", "--daemon")));
    icinga.start(objects("icinga2"));
  }

  @AfterAll
  static void stop() throws Exception {
    while (!STARTED.isEmpty()) {
      STARTED.pop().close();
    }
  }

  private static <T extends AutoCloseable> T started(T program) {
    STARTED.push(program);
    return program;
  }

  /** The hosts of the third leaf begin with the odd ones. */
  private static Topology topology() {
    Map<Guid, Node> nodes = new LinkedHashMap<>(TREE.topology().nodes());
    for (int i = 0; i < ODD_DESCRIPTIONS.size(); i++) {
      Node node = nodes.get(TREE.host(41 + i));
      nodes.put(
          node.guid(),
          new Node(node.guid(), ODD_DESCRIPTIONS.get(i), node.hardware(), node.ports()));
    }
    return Topology.of(nodes.values(), TREE.hostPort(1));
  }

  private static String objects(String system) throws IOException {
    Path login =
        Files.writeString(
            folder.resolve("login"), RunningDaemon.READER + ":" + RunningDaemon.PASSWORD);
    return generate(
            system,
            "--passive",
            "--set",
            "passive.interval=3s",
            "--set",
            "passive.each-host=true",
            "--set=passive.local.enabled=true")
        + generate(
            system,
            "--set=passive.host=" + POLLED,
            "--set=passive.node-service=polled-node",
            "--set=passive.local.enabled=true",
            "--set=passive.local.min-active=2",
            "--hosts=existing",
            "--host-template=generic-host",
            "--service-template=generic-service",
            "--login-file=" + login);
  }

  private static String generate(String... arguments) {
    Run.Result result =
        Run.fabricbeans("generate").with(arguments).with("-p", "" + daemon.httpPort()).finish();
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(PATIENCE).untilAsserted(assertion);
  }

  private static void assertPushed(String host, String service, int code, String... texts) {
    eventually(
        () ->
            assertThat(nagios.passiveResults(host, service))
                .last()
                .asString()
                .startsWith(code + ";FABRIC ")
                .contains(texts));
    eventually(
        () ->
            assertThat(icinga.result(host, service)).startsWith(code + ";FABRIC ").contains(texts));
  }

  private static void assertPolled(String host, String service, Status status) {
    await()
        .atMost(PATIENCE)
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofSeconds(1))
        .untilAsserted(
            () -> {
              String inNagios = nagios.alert(host, service);
              String inIcinga = icinga.result(host, service);
              nagios.check(host, service);
              icinga.check(host, service);
              assertThat(inNagios).startsWith(status + ";").contains(";FABRIC ");
              assertThat(inIcinga).startsWith(status.exitCode() + ";FABRIC ");
            });
  }

  @Test
  @Order(1)
  void receiversThatWereDownShowedInMonitorAndGetEveryResultOnceTheyAreUp() {
    assertThat(monitorWithoutReceivers).startsWith("FABRIC MONITOR WARNING").contains("waiting");

    assertPushed("node0060", "fabric-node", 0, "1 of 1 cabled port");
    assertPushed("node0001", "fabric-node", 0, "2 of 2 cabled ports");
    assertPushed(PUSHED, MONITOR, 0, "watching fabric0");
    for (FabricCheck check : FabricCheck.sentByDefault()) {
      assertPushed(PUSHED, "fabric0-" + check.label(), 0, check.name() + " OK");
    }
    // The host has one port, and two are demanded.
    assertPushed(PUSHED, "fabric-local", 2, "LOCAL CRITICAL");
    assertPolled(POLLED, "fabric-local", Status.CRITICAL);
    assertThat(nagios.log()).doesNotContain("could not be found");
    assertThat(icinga.hosts())
        .hasSize(TREE.hosts() - ODD_DESCRIPTIONS.size() + 2)
        .allMatch(host -> host.matches("node\\d{4}|fabricbeans|polled"));
  }

  @Test
  @Order(2)
  void anUnlinkedLeafIsOneFindingAndNoResultBlamesItsCables() {
    int before = nagios.passiveResults(PUSHED, LINKS).size();

    ibsim.console("Unlink " + ibsim.nameOf(TREE.leaf(2)));

    assertPushed(PUSHED, TOPOLOGY, 2, "leaf02", "node[0021-0040]");
    assertThat(nagios.passiveResults(PUSHED, TOPOLOGY))
        .last()
        .asString()
        .containsOnlyOnce("[CRITICAL]")
        .doesNotContain("[WARNING]");
    int meanwhile = nagios.passiveResults(PUSHED, LINKS).size();
    eventually(
        () -> assertThat(nagios.passiveResults(PUSHED, LINKS)).hasSizeGreaterThan(meanwhile));
    assertPushed("node0040", "fabric-node", 2, "0 of 1 cabled port");
    assertThat(nagios.passiveResults(PUSHED, LINKS).stream().skip(before))
        .allMatch(result -> result.startsWith("0;"));

    ibsim.console("ReLink " + ibsim.nameOf(TREE.leaf(2)));

    assertPushed(PUSHED, TOPOLOGY, 0, "TOPOLOGY OK");
    // A short absence warns its hosts for an hour, unless it is forgiven.
    assertThat(daemon.command("baseline", "accept", "leaf02").out()).contains("forgave");
    assertPushed("node0040", "fabric-node", 0, "1 of 1 cabled port");
  }

  @Test
  @Order(3)
  void aPulledCableTurnsTheServiceInBothSystemsActivelyAndPassively() {
    ibsim.unlink(TREE.uplink(3, 2));

    assertPushed(PUSHED, LINKS, 2, "leaf03[22] <-> spine02[3]", "down=1");
    eventually(() -> assertThat(nagios.alert(PUSHED, LINKS)).startsWith("CRITICAL;HARD"));
    assertPolled(POLLED, LINKS, Status.CRITICAL);
    eventually(
        () ->
            assertThat(icinga.result(PUSHED, LINKS))
                .containsOnlyOnce("down=1")
                .contains("\"down=1;;;0\""));

    for (int pull = 0; pull < Integer.getInteger("pulls", 1); pull++) {
      pullAndTime(2 + pull);
    }
    assertPolled("node0002", "polled-node", Status.CRITICAL);
  }

  /** A host's result is repeated only after 15 minutes, so this one was sent for the change. */
  private static void pullAndTime(int number) {
    String host = "node%04d".formatted(number);
    long pulledAt = System.currentTimeMillis();
    ibsim.unlink(TREE.downlink(number));
    await()
        .atMost(PATIENCE)
        .pollInterval(Duration.ofMillis(5))
        .until(() -> nagios.alert(host, "fabric-node").startsWith("CRITICAL;HARD"));
    long inNagios = System.currentTimeMillis() - pulledAt;
    assertPushed(host, "fabric-node", 2, "0 of 1 cabled port");
    System.out.printf(
        "pull to passive result: Nagios %d ms, Icinga %d ms%n",
        inNagios, icinga.resultTime(host, "fabric-node").toEpochMilli() - pulledAt);
  }

  @Test
  @Order(4)
  void icingasRefusalOfOneServiceIsToldFromAWrongLoginOrCertificate() throws IOException {
    URI url = URI.create(icinga.url());
    String login = ClientFiles.login(icinga.loginFile());
    SSLSocketFactory trust = ClientFiles.trusting(icinga.caFile());
    Service unknown = new Service("stranger", "fabric-node", "node", null, "stranger");
    Result result = new Result(unknown, Verdict.unknown("node", "test"), Instant.now());

    assertThatThrownBy(() -> new IcingaReceiver(url, login, trust).send(result))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("no such service");
    assertThatThrownBy(() -> new IcingaReceiver(url, "fabricbeans:wrong", trust).send(result))
        .isInstanceOf(IOException.class)
        .hasMessage("it refused the login");
    assertThatThrownBy(() -> new IcingaReceiver(url, login, null).send(result))
        .isInstanceOf(SSLHandshakeException.class);
  }

  @Test
  @Order(5)
  void aDaemonThatStopsSendingIsCriticalOnceAndUnknownElsewhere() {
    daemon.kill();

    eventually(
        () -> assertThat(nagios.alert(PUSHED, MONITOR)).matches("CRITICAL;.*no recent result.*"));
    eventually(
        () -> assertThat(nagios.alert(PUSHED, LINKS)).matches("UNKNOWN;.*no recent result.*"));
    eventually(
        () -> assertThat(icinga.result(PUSHED, MONITOR)).startsWith("2;FABRIC: no recent result"));
    eventually(
        () -> assertThat(icinga.result(PUSHED, LINKS)).startsWith("3;FABRIC: no recent result"));
    eventually(() -> assertThat(icinga.notifies(PUSHED, LINKS)).isFalse());
    assertThat(icinga.notifies(PUSHED, MONITOR)).isTrue();
  }
}
