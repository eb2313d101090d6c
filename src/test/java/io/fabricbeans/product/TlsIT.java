package io.fabricbeans.product;

import static io.fabricbeans.product.RunningDaemon.OPERATOR;
import static io.fabricbeans.product.RunningDaemon.PASSWORD;
import static io.fabricbeans.product.RunningDaemon.READER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TlsIT {
  @TempDir static Path directory;
  private static RunningDaemon daemon;
  private static String certificate;

  private static void makeKey(String name, String... algorithm) {
    Run.Result made =
        Run.program(Path.of("openssl"), "req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=test")
            .with(
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-keyout",
                name + ".key",
                "-out",
                name + ".crt")
            .with(algorithm)
            .in(directory)
            .finish();
    assertThat(made.exit()).as(made.err()).isZero();
  }

  @BeforeAll
  static void start() {
    makeKey("ours", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1");
    makeKey("other", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1");
    certificate = directory.resolve("ours.crt").toString();
    daemon =
        RunningDaemon.demo()
            .set("require-login", true)
            .set("tls.certificate-file", certificate)
            .set("tls.key-file", directory.resolve("ours.key"))
            .start();
  }

  @AfterAll
  static void stop() {
    daemon.close();
  }

  @Test
  void theCheckAndTheCommandsTrustTheCertificateTheyAreGiven() throws IOException {
    Path login = Files.writeString(directory.resolve("login"), READER + ":" + PASSWORD);
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(
                        daemon
                            .check("monitor", "--ca-file", certificate, "--login-file", "" + login)
                            .out())
                    .startsWith("FABRIC MONITOR OK"));
    assertThat(daemon.command("sweep", "--ca-file", certificate).exit()).isZero();

    String other = directory.resolve("other.crt").toString();
    assertThat(daemon.check("links", "--ca-file", other).out()).contains("UNKNOWN", "certificate");
    assertThat(daemon.command("sweep", "--ca-file", other).err())
        .contains("no answer")
        .hasLineCount(1);
    assertThat(daemon.check("links").out()).contains("UNKNOWN: cannot reach");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/q/health",
        "/jolokia/version",
        "/checks/monitor",
        "/fabrics/fabric0/topology.txt"
      })
  void whereALoginIsRequiredItIsRequiredForEverything(String path) {
    String url = "https://127.0.0.1:" + daemon.httpPort() + path;

    daemon.http().relaxedHTTPSValidation().get(url).then().statusCode(401);
  }

  @Test
  void remoteJmxSpeaksOnlyTls() throws Exception {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(Path.of(certificate))) {
      trusted.setCertificateEntry(
          "ours", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    SSLContext before = SSLContext.getDefault();
    SSLContext.setDefault(context);
    Map<String, Object> environment =
        Map.of(
            "com.sun.jndi.rmi.factory.socket",
            new SslRMIClientSocketFactory(),
            JMXConnector.CREDENTIALS,
            new String[] {OPERATOR, PASSWORD});
    try (JMXConnector connector = JMXConnectorFactory.connect(daemon.jmxUrl(), environment)) {
      assertThat(connector.getMBeanServerConnection().getDomains()).contains("fabricbeans");
      Map<String, Object> noLogin = new HashMap<>(environment);
      noLogin.remove(JMXConnector.CREDENTIALS);
      assertThatThrownBy(() -> JMXConnectorFactory.connect(daemon.jmxUrl(), noLogin))
          .hasMessage("A login is required");
    } finally {
      SSLContext.setDefault(before);
    }
    assertThatThrownBy(daemon::jmx).isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @CsvSource({
    "absent.crt, ours.key, no such file",
    "ours.key, ours.key, expected a PEM certificate",
    "ours.crt, ours.crt, as PEM with no passphrase",
    "ours.crt, other.key, not the key of"
  })
  void aMissingOrWrongCertificateStopsTheStartInOneLine(String chain, String key, String reason) {
    StartIT.assertRefused(
        Run.fabricbeans(
                "serve", "--set", "tls.certificate-file=" + chain, "--set", "tls.key-file=" + key)
            .with("--set", "http.port=" + RunningDaemon.freePort(), "--set", "jmx.enabled=false")
            .in(directory),
        "fabricbeans.tls.",
        reason);
  }
}
