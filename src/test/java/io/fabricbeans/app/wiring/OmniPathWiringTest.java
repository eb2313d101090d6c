package io.fabricbeans.app.wiring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.product.Run;
import io.fabricbeans.sources.local.Exclusions;
import io.fabricbeans.sources.local.Sysfs;
import io.fabricbeans.sources.omnipath.Bench;
import io.fabricbeans.sources.omnipath.fe.FrontEnd;
import io.fabricbeans.sources.omnipath.sim.SimulatedFabric;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** From settings to a front end, over mutual TLS with certificates that OpenSSL made. */
class OmniPathWiringTest {
  @TempDir private static Path directory;
  private static SimulatedFrontEnd frontEnd;

  @BeforeAll
  static void start() throws IOException {
    certify("ca");
    certify("stranger");
    for (String name : List.of("server", "client")) {
      certify(
          name,
          "-CA",
          "ca.crt",
          "-CAkey",
          "ca.key",
          "-addext",
          "basicConstraints=CA:FALSE",
          "-addext",
          "subjectAltName=IP:127.0.0.1");
    }
    SSLContext server = way(secured("127.0.0.1", "server", "ca")).tls();
    frontEnd =
        SimulatedFrontEnd.start(new SimulatedFabric(Bench.TREE.topology()), Bench.INTERVAL, server);
  }

  @AfterAll
  static void stop() {
    frontEnd.close();
  }

  private static void certify(String name, String... more) {
    Run.Result made =
        Run.program(
                Path.of("openssl"),
                "req",
                "-x509",
                "-nodes",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-subj",
                "/CN=" + name,
                "-keyout",
                name + ".key",
                "-out",
                name + ".crt")
            .with(more)
            .in(directory)
            .finish();
    assertThat(made.exit()).as(made.err()).isZero();
  }

  private static List<String> secured(String address, String own, String authority) {
    return new ArrayList<>(
        List.of(
            "omni-path.fe=" + address,
            "omni-path.tls.certificate-file=" + directory.resolve(own + ".crt"),
            "omni-path.tls.key-file=" + directory.resolve(own + ".key"),
            "omni-path.tls.ca-file=" + directory.resolve(authority + ".crt")));
  }

  private static FrontEnd way(List<String> settings) {
    return (FrontEnd)
        OmniPathWiring.finder(
            Configuration.load(null, Map.of(), settings),
            new Sysfs(directory, new Exclusions(List.of())));
  }

  private static int nodesThrough(List<String> settings) throws FabricException {
    try (FabricSource source = way(settings).open()) {
      return source.discover(count -> {}).topology().nodes().size();
    }
  }

  @Test
  void eachSideMustTrustTheOther() throws FabricException {
    String address = "127.0.0.1:" + frontEnd.port();

    assertThat(nodesThrough(secured(address, "client", "ca"))).isEqualTo(11);
    assertThatThrownBy(() -> nodesThrough(secured(address, "client", "stranger")))
        .hasMessageContaining("fails at TLS");
    assertThatThrownBy(() -> nodesThrough(secured(address, "stranger", "ca")))
        .hasMessageContaining("certificate");
    assertThatThrownBy(() -> nodesThrough(List.of("omni-path.fe=" + address)))
        .hasMessageContaining("TLS");
  }

  @Test
  void theCertificateMustNameTheHostUnlessThatIsSwitchedOff() throws FabricException {
    List<String> settings = secured("localhost:" + frontEnd.port(), "client", "ca");
    assertThatThrownBy(() -> nodesThrough(settings))
        .hasMessageContaining("localhost")
        .hasMessageContaining("fails at TLS");

    settings.add("omni-path.tls.check-host-name=false");
    assertThat(nodesThrough(settings)).isEqualTo(11);
  }

  @ParameterizedTest
  @CsvSource({"fm1, fm1:3245", "' FM1.example:99 ', FM1.example:99", "[::1]:7, [::1]:7"})
  void readsAnAddress(String typed, String label) {
    assertThat(way(List.of("omni-path.fe=" + typed)).label()).isEqualTo(label);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "omni-path.fe=fm1:70000 | omni-path.fe",
        "omni-path.fe=fm1:1,fm2:1 | omni-path.fe",
        "omni-path.fe=fm1 local-only=true | local-only",
        "omni-path.fe=fm1 omni-path.tls.key-file=pom.xml | omni-path.tls.ca-file",
        "omni-path.fe=fm1 omni-path.tls.ca-file=pom.xml | omni-path.tls.ca-file",
        "omni-path.timeout=0s | omni-path.timeout",
        "local.exclude=mlx5_[01] | local.exclude",
        "sysfs-root=pom.xml | sysfs-root"
      })
  void aBadSettingIsNamed(String settings, String key) {
    assertThatThrownBy(
            () ->
                HostWiring.finders(
                    Configuration.load(null, Map.of(), List.of(settings.split(" ")))))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(key);
  }

  /** A resumed session keeps the time at which the first was made. */
  @Test
  void aReconnectNeverResumesASession() throws Exception {
    FrontEnd way = way(secured("127.0.0.1:" + frontEnd.port(), "client", "ca"));
    Set<Long> created = new HashSet<>();
    for (int connection = 0; connection < 3; connection++) {
      try (FabricSource source = way.open()) {
        source.discover(count -> {});
      }
      var sessions = way.tls().getClientSessionContext();
      Collections.list(sessions.getIds())
          .forEach(id -> created.add(sessions.getSession(id).getCreationTime()));
    }

    assertThat(created).hasSize(3);
  }
}
