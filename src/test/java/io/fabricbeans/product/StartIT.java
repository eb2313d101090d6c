package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StartIT {
  @TempDir Path directory;

  private Run serve() {
    return Run.fabricbeans("serve", "--set", "state-dir=" + directory)
        .with("--set", "http.port=" + RunningDaemon.freePort())
        .with("--set", "jmx.port=" + RunningDaemon.freePort());
  }

  static void assertRefused(Run run, String... words) {
    Run.Result result = run.finish();
    assertThat(result.err()).startsWith("fabricbeans: ").hasLineCount(1).contains(words);
    assertThat(result.exit()).isEqualTo(1);
  }

  @Test
  void aBadSettingStopsTheStartInOneLine() throws IOException {
    assertRefused(
        serve().environment(Map.of("FABRICBEANS_POLL_INTERVAL", "0s")),
        "fabricbeans.poll-interval");
    Path map = Files.writeString(directory.resolve("map"), "# names\nnonsense\n");
    assertRefused(serve().with("--set", "node-name-map=" + map), map + ", line 2");
  }

  @Test
  void aPortInUseStopsTheStartInOneLine() throws IOException {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertRefused(
          serve().with("--set", "jmx.port=" + taken.getLocalPort()), "jmx.port", "in use");
    }
  }

  @Test
  void anOpenAddressNeedsUsers() {
    assertRefused(serve().with("--set", "listen=0.0.0.0"), "fabricbeans user add");
  }

  @Test
  void aBrokenTopologyIsNamedWithItsLine() throws IOException {
    Path file = Files.writeString(directory.resolve("bad.topo"), "Switch 8 \"S-1\"\n[1] what\n");
    assertRefused(Run.fabricbeans("demo", "--topology", file.toString()), file + ", line 2");
  }

  @Test
  void withNoAdapterTheDaemonStaysUpAndMonitorSaysWhy() throws IOException {
    Path link = Files.createSymbolicLink(directory.resolve("fb"), Run.LAUNCHER);
    try (RunningDaemon daemon =
        RunningDaemon.serve().launcher(link).set("ports", "absent_0:1").start()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(daemon.check("monitor").firstLine())
                      .startsWith("FABRIC MONITOR CRITICAL")
                      .containsPattern("libibumad|adapter|absent_0"));
      assertThat(daemon.check("links").exit()).isEqualTo(3);
      daemon.http().get("/q/health/live").then().statusCode(200);
      assertThat(daemon.output()).doesNotContain("\tat ");
    }
  }

  @Test
  void theDemoPrintsALoginThatWorksAndLeavesNothingBehind() throws Exception {
    Map<String, String> places =
        Map.of(
            "XDG_STATE_HOME",
            directory.toString(),
            "FABRICBEANS_JAVA_OPTS",
            "-XX:TieredStopAtLevel=1 -Djava.io.tmpdir=" + directory);
    try (RunningDaemon demo =
        RunningDaemon.demo().set("state-dir", "").environment(places).start()) {
      await().atMost(Duration.ofMinutes(1)).until(() -> demo.output().contains("Faults to find"));
      Matcher login = Pattern.compile("Operator login +(\\w+):(\\w+)").matcher(demo.output());
      assertThat(login.find()).isTrue();
      var operator = demo.jmx(login.group(1), login.group(2));
      ObjectName fabric = new ObjectName("fabricbeans:type=Fabric,fabric=fabric0");
      await().atMost(Duration.ofMinutes(1)).until(() -> operator.isRegistered(fabric));

      assertThat(operator.invoke(fabric, "sweep", null, null)).isNotNull();
      assertThat(demo.output()).contains("SIMULATED", demo.url(), "check_fabric --check");
    }
    assertThat(directory).isDirectoryNotContaining("glob:**/fabricbeans*");
  }
}
