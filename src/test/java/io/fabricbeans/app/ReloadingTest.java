package io.fabricbeans.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.ServerConfig;
import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.SettingsMXBean.SettingInfo;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.state.Sql;
import io.fabricbeans.state.SqliteStore;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReloadingTest {

  private static final PortId UPLINK = Watch.TREE.uplink(2, 1);

  @TempDir Path folder;
  private final Watch watch = new Watch();
  private final int port = RunningDaemon.freePort();
  private Reloading reloading;

  @AfterEach
  void stop() {
    if (reloading != null) {
      reloading.close();
    }
    watch.close();
  }

  private Path write(String lines) throws IOException {
    return Files.writeString(
        folder.resolve("site.properties"),
        lines
            + "\njmx.enabled=false\nhttp.port="
            + port
            + "\nstate-dir="
            + folder.resolve("state"));
  }

  private Configuration load(String lines) throws IOException {
    return Configuration.load(write(lines), Map.of(), List.of());
  }

  private void start(String lines) throws IOException {
    Configuration configuration = load(lines);
    reloading =
        new Reloading(
            configuration, DaemonPlan.serving(configuration, () -> {}), watch.start().fabrics());
    watch.sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, 5);
    watch.poll();
  }

  @Test
  void thresholdsHoldAtOnceAndTheRestIsSaidToNeedARestart() throws Exception {
    start("");
    write("checks.warning.SymbolErrorCounter=2\npoll-interval=10s\nmax-hops=5");

    assertThat(reloading.reload())
        .isEqualTo(
            "Applied: checks.warning.SymbolErrorCounter. A restart is needed for: max-hops,"
                + " poll-interval.");
    assertThat(watch.status("errors")).isEqualTo(Status.WARNING);
    assertThat(reloading.getInForce())
        .contains(
            new SettingInfo("poll-interval", "30s", "default", true),
            new SettingInfo(
                "checks.warning.SymbolErrorCounter",
                "2",
                folder.resolve("site.properties") + ":1",
                false));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pol-interval=1s",
        "history.step=7m",
        "node-name-map=/nonexistent",
        "traps.opensm-port=x",
        "passive.nsca.cipher=rot13",
        "mad.sl=99",
        "require-login=true"
      })
  void whatTheCheckRefusesAReloadRefusesTooAndItChangesNothing(String mistake) throws Exception {
    start("");
    String lines = "checks.warning.SymbolErrorCounter=2\n" + mistake;
    write(lines);
    String complaint = catchThrowable(() -> StartCheck.of(load(lines))).getMessage();

    assertThatThrownBy(reloading::reload).hasMessageEndingWith(complaint);
    assertThat(watch.status("errors")).isEqualTo(Status.OK);
    assertThat(watch.findings("monitor"))
        .singleElement()
        .asString()
        .contains("WARNING settings", complaint);

    write("");
    reloading.reload();
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
  }

  @Test
  void aReceiverComesAndGoes() throws Exception {
    start("");
    try (ServerSocket nsca = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      nsca.setSoTimeout(30_000);
      write("passive.nsca.host=127.0.0.1\npassive.nsca.port=" + nsca.getLocalPort());
      reloading.reload();
      nsca.accept().close();
      Watch.until(() -> watch.status("monitor") == Status.WARNING);

      write("");
      reloading.reload();
      assertThat(watch.status("monitor")).isEqualTo(Status.OK);
    }
  }

  @Test
  void theCheckMakesNothingAndKnowsOfPortsAndNewerState() throws Exception {
    Path state = folder.resolve("state");
    assertThat(StartCheck.of(load(""))).isEmpty();
    assertThat(state).doesNotExist();

    try (ServerSocket unused = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      assertThatThrownBy(() -> StartCheck.of(load(""))).hasMessageContaining("cannot listen");
      try (SqliteStore daemon = new SqliteStore(state)) {
        assertThat(StartCheck.of(load(""))).isPresent();
      }
    }
    try (Sql sql = Sql.open(state.resolve("state.db"))) {
      sql.script("PRAGMA user_version = 99");
      sql.commit();
    }
    assertThatThrownBy(() -> StartCheck.of(load(""))).hasMessageContaining("newer fabricbeans");
  }

  @Test
  void aSecretThatHasStrayedIntoAValueIsNotShown() throws Exception {
    Configuration configuration =
        load(
            "passive.icinga.url=https://root:hunter2@icinga\n"
                + "passive.icinga.login-file=https://hooks/hunter2");

    assertThat(SettingsList.of(configuration).toString())
        .contains("https://***@icinga")
        .doesNotContain("hunter2");
    assertThatThrownBy(() -> StartCheck.of(configuration)).hasMessageNotContaining("hunter2");
  }

  @Test
  void commandsFindTheDaemonInSpiteOfAMistakeElsewhere() throws Exception {
    Configuration address = Configuration.loadAddress(write("nonsense"), Map.of(), List.of());

    assertThat(address.get(ServerConfig.class).http().port()).isEqualTo(port);
  }

  @Test
  void aRulesCounterIsShownByItsOwnName() throws Exception {
    Configuration configuration =
        load("checks.rule.old.target=leaf01\nchecks.rule.old.warning.symbolerrorcounter=9");

    assertThat(SettingsList.of(configuration))
        .filteredOn(each -> each.key().equals("checks.rule.old.warning.SymbolErrorCounter"))
        .singleElement()
        .satisfies(each -> assertThat(each.origin()).isNotEqualTo(Configuration.DEFAULT));
  }
}
