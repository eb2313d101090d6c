package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Status;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sheet that is imported before its hosts are there. */
class AwaitedHostsTest extends EightRails {
  private void importTwoHosts(String first, String second) {
    fabric
        .cable(port("node0007 mlx5_0"), fabric.port("leaf1", 20))
        .cable(port("node0007 mlx5_1"), fabric.port("leaf2", 20));
    startWithout("node0007 mlx5_0", "node0007 mlx5_1", "login1 mlx5_0");
    assertThat(lay(sheet(first, second))).hasLineCount(1);
    settle();
  }

  private static SheetRow[] sheet(String first, String second) {
    return new SheetRow[] {
      row("node0007", first, "leaf1", 20),
      row("node0007", second, "leaf2", 20),
      row("node0008", first.replace("node0007", "node0008"), "leaf1", 21)
    };
  }

  @Test
  void theyAreOneWarningAndNotReadyAlsoAfterARestart(@TempDir Path folder) throws Exception {
    prepareWithout();
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store).start();
      lay(sheet("mlx5_0", "mlx5_1"));
      restart();

      assertThat(watch.findings("topology"))
          .containsExactly("WARNING 2 hosts (node[0007-0008]): not yet seen");
      assertThat(nodeCheck("node0007")).contains("0 of 2", "not yet seen");
      assertThat(host("node0007").reason()).startsWith("not yet seen");
      assertCritical("node0008");
      assertThat(List.of("links", "audit", "errors", "monitor"))
          .map(watch::status)
          .containsOnly(Status.OK);
      assertThat(lay(sheet("mlx5_0", "mlx5_1"))).doesNotContain("added", "dropped").hasLineCount(1);
      watch.close();
    }
  }

  @Test
  void theyCanBeSilencedAndAcceptedAway() {
    importTwoHosts("mlx5_0", "mlx5_1");
    watch.call("silence", "node0007", "1d", "on its way");
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("node0008")
        .doesNotContain("node0007");

    accept("node0008");
    assertThat(watch.status("topology")).isEqualTo(Status.OK);
    assertThat(hosts()).map(HostState::host).contains("node0007").doesNotContain("node0008");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mlx5_0,mlx5_1",
        "1,2",
        "HCA 1,HCA 2",
        "mlx5_0/1,mlx5_1/1",
        "node0007 mlx5_0,node0007 mlx5_1"
      })
  void theyEndByThemselvesAndKeepTheirRack(String adapters) {
    importTwoHosts(adapters.split(",")[0], adapters.split(",")[1]);
    accept("node0008");
    node("node0007 mlx5_0").describeAs(FACTORY).relink();
    settle();
    assertThat(watch.findings("topology")).singleElement().asString().contains("not yet seen");
    node("node0007 mlx5_0").describeAs("node0007.cluster mlx5_0");
    settle();
    assertThat(nodeCheck("node0007")).contains("CRITICAL", "1 of 2");

    node("node0007 mlx5_1").relink();
    settle();
    assertThat(watch.findings("topology")).isEmpty();
    assertThat(nodeCheck("node0007")).contains("2 of 2");
    assertThat(location("node0007 mlx5_0")).isEqualTo("rack R1 U12");
    assertThat(location("node0007 mlx5_1")).isEqualTo("rack R1 U12");
  }

  @Test
  void oneThatAppearsElsewhereHasMoved() {
    importTwoHosts("mlx5_0", "mlx5_1");
    accept("node0008");
    node("node0007 mlx5_0").relink();
    move("node0007 mlx5_1", "leaf3");
    settle();

    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("moved, expected leaf2[20]");
  }

  @Test
  void anotherHostInItsPortIsAFinding() {
    importTwoHosts("mlx5_0", "mlx5_1");
    accept("node0008");
    node("node0007 mlx5_0").relink();
    swap("node0007 mlx5_1", "login1 mlx5_0");
    settle();

    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("node0007", "login1");
    assertCritical("node0007");
  }

  @ParameterizedTest
  @ValueSource(strings = {"mlx5_7", "8"})
  void anAdapterThatTheSheetListsIsLackingThoughNoPeerTells(String eighth) {
    startWithout("node0003 mlx5_7");
    accept("node0003");
    lay(row("node0003", eighth, "leaf8", 3), row("node0004", eighth, "leaf8", 4));
    settle();
    assertCritical("node0003");
    assertThat(nodeCheck("node0003")).contains("7 of 8", "mlx5_7", "not yet seen");

    node("node0003 mlx5_7").relink();
    settle();
    assertReady("node0003", 8);
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void aSwitchOrAMisspeltHostIsNotTakenForAHostToCome() {
    startWithout();

    assertThatThrownBy(
            () ->
                lay(
                    row("spine3", "1", "leaf1", 20),
                    row("nod0003", "mlx5_0", "leaf1", 3),
                    row("node0003", "eth0", "leaf1", 21)))
        .hasMessageContaining("no row of the plan could be matched");
  }
}
