package io.fabricbeans.outputs.messages;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.wiring.NotifyWiring;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import io.restassured.RestAssured;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Debian's Alertmanager and SMTP server, as receivers. */
class ReceiversIT {
  private static final String SMTP_SERVER =
      """
      import asyncio, ssl, sys
      from aiosmtpd.handlers import Mailbox
      from aiosmtpd.smtp import SMTP, AuthResult
      class Strict(Mailbox):
          async def handle_RCPT(self, server, session, envelope, address, options):
              if address.startswith('gone@'):
                  return '550 no such user'
              envelope.rcpt_tos.append(address)
              return '250 OK'
      async def serve():
          tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
          tls.load_cert_chain('smtp.crt', 'smtp.key')
          def login(server, session, envelope, mechanism, given):
              return AuthResult(success=(given.login, given.password) == (b'ops', b'T0KEN'), handled=False)
          box, loop = Strict('mail'), asyncio.get_running_loop()
          secure = await loop.create_server(
              lambda: SMTP(box, hostname='smtp', tls_context=tls, require_starttls=True, auth_required=True, authenticator=login),
              '127.0.0.1', int(sys.argv[1]))
          plain = await loop.create_server(lambda: SMTP(box, hostname='smtp'), '127.0.0.1', int(sys.argv[2]))
          print('listening', flush=True)
          await secure.serve_forever()
      asyncio.run(serve())
      """;

  @TempDir Path folder;
  private final DebianPackages packages = DebianPackages.group("messages");

  /** Alertmanager goes by its own clock in what it takes to be over. */
  private static void tellNow(MessagingWatch daemon) {
    daemon.watch.sweep();
    daemon.watch.setWallClock(
        Duration.between(daemon.watch.fabrics().clock().wall(), Instant.now().minusSeconds(1)));
    daemon.tell();
  }

  /** Debian's build reads its templates from /usr/share. This copy has that path relative. */
  private Path relocatedAlertmanager() throws IOException {
    Path copy =
        Files.copy(packages.program("prometheus-alertmanager"), folder.resolve("alertmanager"));
    String program = Files.readString(copy, StandardCharsets.ISO_8859_1);
    return Files.writeString(
        copy,
        program.replace("/usr/share/prometheus/", "usr//share/prometheus/"),
        StandardCharsets.ISO_8859_1);
  }

  private static List<String> firing(String url) {
    return RestAssured.get(url + "/api/v2/alerts").jsonPath().getList("annotations.subject");
  }

  @Test
  void alertmanagerMergesWhatTwoDaemonsSawInDifferentOrders() throws IOException {
    String address = "127.0.0.1:" + RunningDaemon.freePort();
    String url = "http://" + address;
    Path settings =
        Files.writeString(
            folder.resolve("am.yml"), "{route: {receiver: none}, receivers: [{name: none}]}");
    ProcessBuilder command =
        packages
            .command(
                relocatedAlertmanager().toString(),
                "--config.file=" + settings,
                "--storage.path=" + folder.resolve("data"),
                "--web.listen-address=" + address,
                "--cluster.listen-address=")
            .directory(packages.root().toFile());
    try (Child alertmanager = new Child(command, folder.resolve("am.log"));
        MessagingWatch one = new MessagingWatch(new Watch());
        MessagingWatch other = new MessagingWatch(new Watch())) {
      one.start(new AlertmanagerReceiver(url, null, null, Status.WARNING));
      other.watch.pass(Duration.ofHours(3));
      other.start(new AlertmanagerReceiver(url, null, null, Status.WARNING));
      alertmanager.awaitThat("it listens", () -> alertmanager.output().contains("Listening on"));
      List<PortId> cables =
          List.of(
              TREE.uplink(2, 1),
              TREE.uplink(2, 2),
              TREE.hostPort(2),
              TREE.hostPort(3),
              TREE.hostPort(4));
      for (int i = 0; i < cables.size(); i++) {
        one.watch.sim.port(cables.get(i)).unlink();
        tellNow(one);
        other.watch.sim.port(cables.get(cables.size() - 1 - i)).unlink();
        other.watch.pass(Duration.ofMinutes(3));
        tellNow(other);
      }
      assertThat(firing(url))
          .hasSize(cables.size())
          .doesNotHaveDuplicates()
          .contains("host node0003");

      other.close();
      one.watch.sim.node(TREE.leaf(3)).unlink();
      tellNow(one);
      assertThat(firing(url)).hasSize(cables.size() + 1).contains("leaf03");

      one.watch.call("silence", "node0003", "1h", "repair");
      tellNow(one);
      assertThat(firing(url)).hasSize(cables.size()).doesNotContain("host node0003");
      assertThat(one.watch.findings("monitor")).isEmpty();
    }
  }

  @Test
  void mailGoesOnlyToAServerThatProvesItsName() throws Exception {
    int secure = RunningDaemon.freePort();
    int plain = RunningDaemon.freePort();
    List<String> settings =
        List.of(
            "to=ops@example.org",
            "host=127.0.0.1",
            "port=" + secure,
            "user=ops",
            "password-file=" + Files.writeString(folder.resolve("password"), "T0KEN\r\n"),
            "ca-file=" + folder.resolve("smtp.crt"));
    try (Child server = smtpServer(secure, plain);
        MessagingWatch daemon = new MessagingWatch(new Watch())) {
      server.awaitThat("it listens", () -> server.output().contains("listening"));

      assertThat(trouble(settings, "host=localhost")).contains("certificate");
      assertThat(trouble(settings, "ca-file=")).contains("certificate");
      assertThat(trouble(settings, "port=" + plain)).contains("STARTTLS is required");
      assertThat(trouble(settings, "user=other")).endsWith("refused the login");
      assertThat(mails()).isEmpty();

      daemon.watch.sim.node(TREE.leaf(2)).describeAs("é\r\nBcc: x@evil.example");
      daemon.start(mail(settings, "to=ops@example.org,gone@example.org"));
      daemon.watch.sim.port(TREE.uplink(2, 1)).unlink();
      daemon.sweep();
      daemon.minutes(2);
      assertThat(mails()).hasSize(1);
      MimeMessage mail =
          new MimeMessage(null, new ByteArrayInputStream(Files.readAllBytes(mails().get(0))));
      assertThat(mail.getSubject())
          .startsWith("[fabricbeans] CRITICAL links on fabric0: ")
          .contains("é");
      assertThat(mail.getHeader("Bcc")).isNull();
      assertThat(mail.getHeader("X-RcptTo")).containsExactly("ops@example.org");
      assertThat((String) mail.getContent()).contains(Kind.DOWN.advice(), MessagingWatch.PAGE);
      assertThat(daemon.watch.findings("monitor"))
          .singleElement()
          .asString()
          .contains("refused gone@example.org");

      var packaged =
          Run.fabricbeans("notify", "test")
              .with(
                  settings.stream().map(each -> "--set=notify.mail." + each).toArray(String[]::new))
              .finish();
      assertThat(packaged.exit()).as(packaged.out() + packaged.err()).isZero();
      assertThat(mails()).hasSize(2);
    }
  }

  private Child smtpServer(int secure, int plain) {
    Run.program(Path.of("openssl"), "req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=smtp")
        .with(
            "-newkey",
            "ec",
            "-pkeyopt",
            "ec_paramgen_curve:P-256",
            "-addext",
            "subjectAltName=IP:127.0.0.1")
        .with("-keyout", "smtp.key", "-out", "smtp.crt")
        .in(folder)
        .finish();
    ProcessBuilder command =
        packages
            .command(packages.python().toString(), "-c", SMTP_SERVER, "" + secure, "" + plain)
            .directory(folder.toFile());
    command
        .environment()
        .put("PYTHONPATH", packages.root().resolve("usr/lib/python3/dist-packages").toString());
    return new Child(command, folder.resolve("smtp.log"));
  }

  private static MessageReceiver mail(List<String> settings, String other) {
    List<String> all =
        Stream.concat(settings.stream(), Stream.of(other))
            .map(each -> "notify.mail." + each)
            .toList();
    return NotifyWiring.plan(Configuration.load(null, Map.of(), all)).receivers().get(0);
  }

  private static String trouble(List<String> settings, String other) {
    return mail(settings, other).test(new Sender("mgmt1", ""), Instant.now()).detail();
  }

  private List<Path> mails() throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("mail/new"))) {
      return files.toList();
    }
  }
}
