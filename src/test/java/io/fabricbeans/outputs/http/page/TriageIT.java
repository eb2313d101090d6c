package io.fabricbeans.outputs.http.page;

import static io.fabricbeans.outputs.http.page.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.access.Account;
import io.fabricbeans.access.PasswordHash;
import io.fabricbeans.access.Role;
import io.fabricbeans.access.UsersFile;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.PortId;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A reader's way from the login to a pulled cable, in each browser, on a daemon that watches ibsim.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class TriageIT {
  private static final FatTree TREE = FatTree.of(2, 3, 2);

  private static Ibsim ibsim;
  private static RunningDaemon daemon;
  private Browser browser;

  @BeforeAll
  static void start() throws IOException {
    ibsim = Ibsim.start(TREE.topology());
    daemon =
        RunningDaemon.serve()
            .set("require-login", true)
            .set("poll-interval", "1h")
            .set("discovery-interval", "2h")
            .environment(ibsim.environment(TREE.host(1)))
            .in(ibsim.folder())
            .start();
    eventually(TriageIT::sweep);
  }

  @AfterAll
  static void stop() throws Exception {
    Browser.end(BrowserProgram.FIREFOX);
    for (AutoCloseable each : new AutoCloseable[] {daemon, ibsim}) {
      if (each != null) {
        each.close();
      }
    }
  }

  @AfterEach
  void leave() {
    if (browser != null) {
      browser.reset();
    }
  }

  private void logIn(BrowserProgram program, String user) {
    browser = Browser.of(program);
    browser.open(daemon.url().replace("//", "//" + user + ":" + RunningDaemon.PASSWORD + "@"));
    eventually(() -> assertThat(browser.text("#map-legend")).contains("no finding"));
  }

  @ParameterizedTest
  @EnumSource
  @Order(1)
  void aPulledCableAppearsWithoutAReloadAndLeadsToItsPort(BrowserProgram program) throws Exception {
    int leaf = program == BrowserProgram.CHROMIUM ? 3 : 2;
    PortId uplink = TREE.uplink(leaf, 2);
    String end = "leaf0" + leaf + "[" + uplink.number() + "]";
    logIn(program, RunningDaemon.READER);
    assertThat(browser.text(".findings")).doesNotContain(end);
    assertThat(browser.text("#age")).contains("Polled").doesNotContainIgnoringCase("simulated");
    browser.run("window.sameDocument = true");

    ibsim.unlink(uplink);
    sweep();

    eventually(
        () ->
            assertThat(browser.inSight(".findings tr"))
                .anySatisfy(
                    row -> assertThat(row).contains("CRITICAL", end, "down", Kind.DOWN.advice())));
    assertThat(browser.text(".check.CRITICAL")).contains("links", "1 down");
    assertThat(browser.title()).contains("CRITICAL");
    eventually(
        () ->
            assertThat(new MapPicture(browser).labels("edge.missing.CRITICAL"))
                .containsExactly("✕ down"));

    browser.click(".findings", end);
    eventually(() -> assertThat(browser.text(".cable h2")).startsWith("Port " + uplink.number()));
    assertThat(browser.text("h1")).isEqualTo("leaf0" + leaf);
    assertThat(browser.inSight(".findings tr.here")).singleElement().asString().contains("down");
    assertThat(browser.text(".cable"))
        .contains("Down", "should be spine02[" + leaf + "]", "SymbolErrorCounter");
    eventually(() -> assertThat(browser.text(".events")).contains("link.down"));

    ibsim.relink(uplink);
    eventually(
        () -> {
          sweep();
          assertThat(browser.text("tr.chosen")).contains("Active");
        });
    assertThat(browser.run("return window.sameDocument")).isEqualTo(true);
  }

  @ParameterizedTest
  @EnumSource
  @Order(2)
  void aChangedPasswordAsksForOneLogin(BrowserProgram program) throws IOException {
    String user = program.name().toLowerCase(Locale.ROOT);
    setPassword(user, RunningDaemon.PASSWORD);
    eventually(() -> assertThat(daemon.http(user).get("/").statusCode()).isEqualTo(200));
    logIn(program, user);

    setPassword(user, PasswordHash.randomSecret());
    browser.hurry();

    eventually(
        () ->
            assertThat(browser.inSight("#alarm p"))
                .singleElement()
                .asString()
                .contains("login is no longer valid", "Log in again"));
    browser.run("window.fetch = () => { window.askedAgain = true; }");
    String before = browser.text("#alarm");
    browser.hurry();
    eventually(() -> assertThat(browser.text("#alarm")).isNotEqualTo(before));
    assertThat(browser.run("return window.askedAgain")).isNull();
  }

  private static void setPassword(String user, String password) throws IOException {
    new UsersFile(daemon.stateDirectory())
        .put(new Account(user, Role.READER, PasswordHash.ofRandomSecret(password)));
  }

  @Test
  @Order(3)
  void raisesTheAlarmWhenTheFabricAndThenTheDaemonGoAwayAndRecovers() throws IOException {
    logIn(BrowserProgram.CHROMIUM, RunningDaemon.READER);
    ibsim.unlink(TREE.hostPort(1));
    assertThatThrownBy(TriageIT::sweep).isInstanceOf(RuntimeException.class);
    browser.hurry();
    eventually(() -> assertThat(browser.text("#alarm")).contains("not the fabric as it is now"));
    // Whether routes and partitions are there depends on whether their first pass has ended.
    assertThat(browser.texts(".check.UNKNOWN h2"))
        .contains("links", "errors", "congestion", "topology", "sm", "traps", "audit");

    daemon.kill();
    browser.hurry();
    eventually(() -> assertThat(browser.text("#alarm")).contains("The daemon is not answering"));
    assertThat(browser.title()).contains("NO ANSWER");

    daemon =
        RunningDaemon.serve()
            .set("http.port", daemon.httpPort())
            .set("ports", "absent_0:1")
            .start();
    eventually(() -> assertThat(browser.text("h1")).isEqualTo("No fabric is being watched"));
    assertThat(browser.text("#alarm")).isEmpty();
    eventually(
        () -> assertThat(browser.text(".findings")).containsPattern("libibumad|adapter|absent_0"));
    assertThat(browser.element("#map").isDisplayed()).isFalse();
  }

  /** The page is under test, so it should not have to wait for a poll or rely on a trap. */
  private static void sweep() throws Exception {
    daemon.invoke("fabricbeans:type=Fabric,fabric=fabric0", "sweep");
  }
}
