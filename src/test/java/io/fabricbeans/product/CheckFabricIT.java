package io.fabricbeans.product;

import static io.fabricbeans.product.RunningDaemon.PASSWORD;
import static io.fabricbeans.product.RunningDaemon.READER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CheckFabricIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";

  private final RunningDaemon daemon = RunningDaemon.sharedDemo();

  @TempDir Path directory;

  private Run.Result switches(String... options) {
    return Run.checkFabric("--check=attribute", "-p" + daemon.httpPort(), "--mbean", FABRIC)
        .with("--attribute", "SwitchCount", "-t", "60")
        .with(options)
        .finish();
  }

  @Test
  void printsWhatTheDaemonSaysAndExitsWithItsCode() {
    var served =
        daemon
            .http()
            .queryParam("mbean", FABRIC)
            .queryParam("attribute", "SwitchCount")
            .queryParam("warning", "@1:")
            .get("/checks/attribute");

    assertThat(served.header("X-Exit-Code")).isEqualTo("1");
    assertThat(switches("-w", "@1:")).isEqualTo(new Run.Result(1, served.asString(), ""));
    assertThat(switches("-w", "1:", "-c", "~:1000").exit()).isZero();
    assertThat(switches("-w1", "--critical=1").exit()).isEqualTo(2);
  }

  @Test
  void findsTheDemosDegradedLink() {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(daemon.check("links").out())
                    .startsWith("FABRIC LINKS ")
                    .contains("expected 4X"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--check",
        "--check nothing",
        "--check a/b",
        "--check links --bogus",
        "--check links -w 5:1",
        "--check links -t soon",
        "--check links -t 5:maybe",
        "--check links -p 0",
        "--check links -H a/b",
        "--check links --password x",
        "--check links --fabric a|b=1\nc",
        "--check links --a|b=1\nc",
        "--check links --login-file /no/file",
        "--check links stray"
      })
  void aMistakeIsUnknownInOneLineWithNoPerfdata(String arguments) {
    Run.Result result =
        Run.checkFabric("-p", "" + daemon.httpPort())
            .with(arguments.isEmpty() ? new String[0] : arguments.split(" "))
            .finish();

    assertThat(result.exit()).isEqualTo(3);
    assertThat(result.out()).contains(" UNKNOWN: ").hasLineCount(1).doesNotContain("|");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void aDaemonThatIsDownPagesOnlyThroughMonitor() {
    String closed = "" + RunningDaemon.freePort();

    assertThat(Run.checkFabric("--check", "monitor", "-p", closed).finish().out())
        .startsWith("FABRIC MONITOR CRITICAL: cannot reach");
    assertThat(Run.checkFabric("--check", "links", "-p", closed).finish().exit()).isEqualTo(3);
  }

  @Test
  void aTimeoutHasTheStateThatWasAskedFor() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Run.Result result =
          Run.checkFabric("--check", "monitor", "-p", "" + silent.getLocalPort(), "-t", "1:warning")
              .finish();

      assertThat(result.exit()).isEqualTo(1);
      assertThat(result.out()).contains("within 1 s");
    }
  }

  @Test
  void aLoginFromAFileMayHoldAnyCharacters() throws IOException {
    String password = "a\"b\\c $(d) `e`:ü";
    Run.Result added =
        Run.fabricbeans(
                "user",
                "add",
                "odd",
                "--role",
                "reader",
                "--set",
                "state-dir=" + daemon.stateDirectory())
            .input(password + "\n")
            .finish();
    assertThat(added.out()).startsWith("Added reader odd");
    Path login =
        Files.writeString(directory.resolve("login"), "\uFEFF# ours\r\nodd:" + password + " \r\n");
    assertThat(switches("--login-file", login.toString()).exit()).isZero();

    Files.writeString(login, "odd:wrong");
    assertThat(switches("--login-file", login.toString()).out())
        .contains("UNKNOWN", "refused the login");
  }

  @Test
  void extraOptsComeBeforeTheCommandLine() throws IOException {
    String text =
        "[other]\nbogus\n[check_fabric]\r\n; ours\r\n Critical = \"1\" \r\nuser=%s\npassword=%s\n[bad]\nw\n";
    Path ini =
        Files.writeString(directory.resolve("plugins.ini"), text.formatted(READER, PASSWORD));

    assertThat(switches("--extra-opts=@" + ini).exit()).isEqualTo(2);
    assertThat(switches("-c", "1000", "--extra-opts", "check_fabric@" + ini).exit()).isZero();
    assertThat(switches("--extra-opts=bad@" + ini).out())
        .contains("plugins.ini:9: expected KEY=VALUE");
    assertThat(switches("--extra-opts=absent@" + ini).out()).contains("no section [absent]");
    assertThat(
            Run.checkFabric("--extra-opts=bad")
                .environment(Map.of("NAGIOS_CONFIG_PATH", "" + directory))
                .finish()
                .out())
        .contains("plugins.ini:9");
  }

  @Test
  void helpAndVersionExitUnknown() throws Exception {
    Run.Result help = Run.checkFabric("--help").finish();
    assertThat(help.exit()).isEqualTo(3);
    assertThat(help.out().lines()).allMatch(line -> line.length() <= 80);

    assertThat(Run.checkFabric("-V").finish())
        .isEqualTo(
            new Run.Result(
                3,
                "check_fabric " + daemon.attribute("fabricbeans:type=Monitor", "Version") + "\n",
                ""));
  }
}
