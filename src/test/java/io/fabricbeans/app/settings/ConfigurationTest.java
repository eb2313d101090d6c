package io.fabricbeans.app.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.app.wiring.InfinibandWiring;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.PassiveWiring;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.VendorKeys;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.diagnostics.DiagnosticsSettings;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  @TempDir Path directory;

  private Path file(String text) throws IOException {
    return Files.writeString(directory.resolve("site.properties"), text);
  }

  private static Configuration set(String... assignments) {
    return Configuration.load(null, Map.of(), List.of(assignments));
  }

  @Test
  void argumentsOverrideTheEnvironmentWhichOverridesTheFile() throws IOException {
    Configuration configuration =
        Configuration.load(
            file("fabricbeans.http.port=1\nfabricbeans.jmx.port=1\nfabricbeans.jmx.max-clients=1"),
            Map.of(
                "FABRICBEANS_HTTP_PORT", "2", "FABRICBEANS_JMX_MAX_CLIENTS", "2", "PATH", "/bin"),
            List.of("http.port=3"));

    ServerConfig server = configuration.get(ServerConfig.class);
    assertThat(List.of(server.jmx().port(), server.jmx().maxClients(), server.http().port()))
        .containsExactly(1, 2, 3);
  }

  @Test
  void aFileAsPeopleSaveItReadsLikeACleanOne() throws IOException {
    String text =
        "\uFEFF# site\r\n\r\n"
            + "\tFabricbeans.Poll-Interval\t= 2M  \r\n"
            + "ports: mlx5_0:1, \\\r\n"
            + "  mlx5_1\r\n"
            + "listen = \"::1\"\r\n"
            + "max-hops=\r\n"
            + "log-level=Debug";
    Configuration configuration = Configuration.load(file(text), Map.of(), List.of());

    assertThat(configuration.get(MonitorConfig.class).pollInterval()).hasMinutes(2);
    assertThat(configuration.get(ServerConfig.class).listen()).isEqualTo("::1");
    assertThat(configuration.get(ServerConfig.class).logLevel())
        .isEqualTo(ServerConfig.LogLevel.DEBUG);
    assertThat(InfinibandWiring.settings(configuration).ports())
        .containsExactly("mlx5_0:1", "mlx5_1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pol-interval=1s         | unknown setting fabricbeans.pol-interval; did you mean fabricbeans.poll-interval?
          poll-interval=30        | fabricbeans.poll-interval=30: expected a whole number and a unit
          http.port=eighty        | fabricbeans.http.port=eighty: expected a whole number
          jmx.enabled=ture        | fabricbeans.jmx.enabled=ture: expected true or false
          state-dir=/srv # state  | a comment needs a line of its own
          [fabricbeans]           | expected KEY=VALUE
          max-hops=64             | fabricbeans.max-hops=64: expected 1 to 63
          mad.p-key=0x8000        | fabricbeans.mad.p-key=0x8000: expected a P_Key
          mad.m-key-file=/no/file | fabricbeans.mad.m-key-file=/no/file: no such file
          """)
  void aMistakeIsNamedWithItsLine(String line, String message) throws IOException {
    Path file = file("# site\n" + line);

    assertThatThrownBy(
            () -> InfinibandWiring.settings(Configuration.load(file, Map.of(), List.of())))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(file + ":2: " + message);
  }

  @Test
  void variablesThatAContainerPlatformInjectsDoNotStopTheStart() {
    Map<String, String> environment =
        Map.of(
            "FABRICBEANS_SERVICE_HOST",
            "10.0.0.1",
            "FABRICBEANS_HTTP_PORT",
            "tcp://10.0.0.1:80",
            "FABRICBEANS_JMX_PORT",
            "7");

    ServerConfig server = Configuration.load(null, environment, List.of()).get(ServerConfig.class);

    assertThat(List.of(server.http().port(), server.jmx().port())).containsExactly(8778, 7);
  }

  @Test
  void aCountersRangeOverridesTheThresholdsFileWhichOverridesTheDefault() throws IOException {
    Configuration configuration =
        Configuration.load(
            null,
            Map.of("FABRICBEANS_CHECKS_WARNING_PORTXMITWAIT", "7"),
            List.of(
                "checks.error-thresholds-file=" + file("SymbolErrorCounter=3\n"),
                "checks.critical.SymbolErrorCounter=5"));
    Thresholds thresholds = MonitorWiring.settings(configuration).thresholds();

    assertThat(thresholds.of(Counter.SYMBOL_ERRORS)).hasToString("Limits[warning=3, critical=5]");
    assertThat(thresholds.of(Counter.XMIT_WAIT)).hasToString("Limits[warning=7, critical=null]");
    assertThat(thresholds.of(Counter.RCV_ERRORS)).hasToString("Limits[warning=10, critical=100]");
    assertThatThrownBy(() -> MonitorWiring.settings(set("checks.warning.Symbols=1")))
        .hasMessageContaining("checks.warning.symbols=1: not an error or wait counter");
  }

  @Test
  void listsKeepTheirCaseAndTheirHostLists() {
    MonitorSettings settings =
        MonitorWiring.settings(
            set(
                "fabric-names=mlx5_0:1=Compute, 0xAB = io",
                "traps.protected-ports=n[1,3-4], leaf 1:7"));

    assertThat(settings.fabricNames())
        .isEqualTo(Map.of("mlx5_0:1", "Compute", "0x00000000000000ab", "io"));
    assertThat(settings.disablePolicy().protectedTargets()).containsExactly("n[1,3-4]", "leaf 1:7");
  }

  @Test
  void theDefaultsAreThoseOfTheCore() {
    assertThat(MonitorWiring.settings(set()))
        .usingRecursiveComparison()
        .ignoringFields("nodeNameMap")
        .isEqualTo(MonitorSettings.DEFAULTS);
    assertThat(InfinibandWiring.settings(set())).isEqualTo(InfinibandSettings.DEFAULT);
  }

  @Test
  void theManagementKeyComesFromAFileAndNeverReachesAMessage() throws IOException {
    String key = "mad.m-key-file=" + file("0xFEDCBA9876543210\r\n");
    assertThat(InfinibandWiring.settings(set(key)).keys().mKey()).isEqualTo(0xFEDCBA9876543210L);

    file("0xFEDCBA987654321Z");
    assertThatThrownBy(() -> InfinibandWiring.settings(set(key)))
        .hasMessageContaining("m-key-file")
        .hasMessageNotContaining("FEDCBA");
  }

  @Test
  void vendorKeysComeFromAFileAsPeopleSaveItAndNeverReachAMessage() throws IOException {
    String key =
        "mad.vs-key-file=" + file("\uFEFF# keys\r\n0XFEDCBA\r\n\r\n0x12\t 0xfedcba98 \r\n");
    InfinibandSettings settings = InfinibandWiring.settings(set(key));
    assertThat(settings.keys().vendorKeys())
        .isEqualTo(new VendorKeys(0xFEDCBA, Map.of(new Guid(0x12), 0xFEDCBA98L)));
    assertThat(settings + " " + settings.keys().vendorKeys()).doesNotContain("" + 0xFEDCBA);

    for (String wrong : List.of("\n0xFEDCBAZ", "0x1\n0xFEDCBA", "0x1 0x2\n0x1 0xFEDCBA")) {
      file(wrong);
      assertThatThrownBy(() -> InfinibandWiring.settings(set(key)))
          .hasMessageContainingAll("vs-key-file", "line 2")
          .hasMessageNotContaining("FEDCBA");
    }
  }

  @Test
  void thePhysicalLayerHasItsSettings() {
    assertThat(
            MonitorWiring.settings(set("diagnostics.enabled=false", "diagnostics.interval=1h"))
                .diagnostics())
        .isEqualTo(new DiagnosticsSettings(false, Duration.ofHours(1)));
    Configuration limits =
        set(
            "checks.raw-ber=1E-6",
            "checks.effective-ber=1e-13",
            "checks.symbol-ber=0",
            "checks.symbol-errors=5",
            "checks.switch-restart=2h");
    assertThat(MonitorWiring.settings(limits).thresholds().physical())
        .isEqualTo(new SignalLimits(1e-6, 1e-13, 0.0, 5, Duration.ofHours(2)));
    assertThat(PassiveWiring.plan(set("passive.extra-checks=Signal, hardware")).toString())
        .containsIgnoringCase("signal, hardware");
    for (String wrong :
        List.of("checks.raw-ber=1e5", "checks.symbol-ber=NaN", "diagnostics.interval=0s")) {
      assertThatThrownBy(() -> MonitorWiring.settings(set(wrong)))
          .hasMessageContaining(wrong + ": expected");
    }
    assertThatThrownBy(() -> PassiveWiring.plan(set("passive.extra-checks=links")))
        .hasMessageContaining("expected some of signal, hardware");
  }
}
