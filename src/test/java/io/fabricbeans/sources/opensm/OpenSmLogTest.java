package io.fabricbeans.sources.opensm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Notice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenSmLogTest {
  private static final Guid HERE = new Guid(0xa);
  private static final Guid THERE = new Guid(0xb);
  private static final Guid ELSEWHERE = new Guid(0xc);
  private static final String BOUND = "osm_opensm_bind: Setting IS_SM on port " + HERE;
  private static final String TRAP =
      "log_trap_info: Received Generic Notice type:1 num:128 (Link state change) Producer:2"
          + " (Switch) from LID:13 TID:0x0000000000000000";

  @TempDir Path folder;
  private String name = "opensm.log";
  private OpenSmLog log;

  @AfterEach
  void stop() throws IOException {
    log.close();
  }

  private void write(String... messages) throws IOException {
    Files.write(
        folder.resolve(name),
        Stream.of(messages).map(each -> "Dec 25 13:16:39 890839 [E805] 0x01 -> " + each).toList(),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
  }

  private void follow(Guid port, Guid... localPorts) {
    log = new OpenSmLog(folder.resolve(name), port, Set.of(localPorts)::contains);
  }

  @Test
  void showsAMissingFileUntilItAppears() throws IOException {
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, HERE);
    assertThat(fabric.works()).isFalse();
    assertThat(fabric.detail()).contains("opensm.log: there is no such file");

    write(BOUND, "Entering MASTER state", TRAP);

    await().until(() -> fabric.works() && fabric.traps.size() == 1);
  }

  @Test
  void givesTrapsToTheWritersOwnFabricOnlyEvenAfterItsManagerHasGone() throws IOException {
    write(BOUND, "Entering MASTER state", TRAP);
    follow(null);
    WatchedFabric other = new WatchedFabric(log, ELSEWHERE);
    WatchedFabric own = new WatchedFabric(log, HERE);

    write(TRAP);
    await().until(() -> own.traps.size() == 1);
    assertThat(own.works()).isTrue();
    own.managedBy(THERE);

    assertThat(other.traps).isEmpty();
    assertThat(other.source.concernsThisFabric()).isFalse();
    assertThat(own.source.concernsThisFabric()).isTrue();
    assertThat(own.works()).isFalse();
    assertThat(own.detail()).contains("at port " + HERE + ", but the master is at port " + THERE);
  }

  @Test
  void deliversNothingFromTheLogOfASubnetThatIsNotWatched() throws IOException {
    write(BOUND, "Entering MASTER state");
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, ELSEWHERE);

    write(TRAP, "Exiting SM");
    await().until(() -> fabric.detail().contains("has exited"));

    assertThat(fabric.traps).isEmpty();
    assertThat(fabric.source.concernsThisFabric()).isTrue();
  }

  @Test
  void takesARotatedLogForThatOfTheOneMasterOnThisHost() throws IOException {
    write();
    follow(null, HERE);
    WatchedFabric other = new WatchedFabric(log, ELSEWHERE);
    WatchedFabric own = new WatchedFabric(log, HERE, THERE);
    assertThat(own.works()).isTrue();
    assertThat(other.source.concernsThisFabric()).isFalse();

    own.managedBy(THERE, HERE);

    assertThat(own.works()).isFalse();
  }

  @Test
  void trustsARotatedLogFromAnotherHostOnceItShowsAMasterAtWork() throws IOException {
    write("SUBNET UP");
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, THERE);
    assertThat(fabric.works()).isFalse();

    write(TRAP);
    await().until(() -> fabric.traps.size() == 1);
    assertThat(fabric.works()).isTrue();

    fabric.managedBy(ELSEWHERE);
    assertThat(fabric.works()).isFalse();
  }

  @Test
  void doesNotGuessBetweenTwoMastersOnThisHost() throws IOException {
    write();
    follow(null, HERE, THERE);
    WatchedFabric first = new WatchedFabric(log, HERE);
    WatchedFabric second = new WatchedFabric(log, THERE);
    assertThat(first.detail()).contains("fabricbeans.traps.opensm-port");

    write(TRAP, "Exiting SM");
    await().until(() -> second.detail().contains("has exited"));

    assertThat(first.traps).isEmpty();
    assertThat(second.traps).isEmpty();
  }

  @Test
  void takesThePortFromTheUserOrElseFromTheNameOfTheFile() throws IOException {
    name = "opensm." + THERE + ".log";
    write();
    follow(null, HERE, THERE);
    assertThat(new WatchedFabric(log, HERE).works()).isFalse();
    assertThat(new WatchedFabric(log, THERE).works()).isTrue();
    log.close();

    follow(HERE);
    assertThat(new WatchedFabric(log, HERE).works()).isTrue();
  }

  @Test
  void aSecondOpenSmThatGivesUpIsNotTheMastersExit() throws IOException {
    write(
        BOUND,
        "Entering MASTER state",
        "OpenSM 3.3.23",
        "OpenSM 3.3.23",
        "Entering DISCOVERING state",
        "osm_vendor_bind: Mgmt class 0x81 binding to port GUID " + THERE,
        "Exiting SM");
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, HERE);
    assertThat(fabric.works()).isTrue();

    write("Exiting SM");
    await().until(() -> fabric.detail().contains("has exited"));
  }

  @Test
  void anAddedFieldLosesNoTrapAndALineThatIsNotUnderstoodShows() throws IOException {
    write(BOUND, "Entering MASTER state");
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, HERE);
    write(
        TRAP + " GUID:0x1",
        TRAP.replace(" from", " Toggle:0 from"),
        TRAP.replace("LID:13", "LID:13 Plane:2 Port 7"));
    await().until(() -> fabric.traps.size() == 3);
    assertThat(fabric.traps).extracting(Notice::port).containsExactly(null, null, 7);
    assertThat(fabric.works()).isTrue();

    write(TRAP.replace("from LID:", "source="));
    await().until(() -> !fabric.works() && fabric.detail().contains("not understood"));
  }

  /** The lines are those of OpenSM 3.3.23 on a ring of switches. */
  @Test
  void tellsOfAFallbackUntilTheEngineRoutesAgainOrAnotherIsMaster() throws IOException {
    write(
        BOUND,
        "setup_routing_engine: cannot find or setup routing engine 'bogus'",
        "Entering MASTER state",
        "ucast_mgr_route: ftree: cannot build lid matrices",
        "ucast_mgr_route: torus-2QoS: cannot build fwd tables",
        "osm_ucast_mgr_process: minhop tables configured on all switches");
    follow(null);
    WatchedFabric fabric = new WatchedFabric(log, HERE);
    assertThat(fabric.source.fallback())
        .isEqualTo(new EngineFallback(List.of("bogus", "ftree", "torus-2QoS"), "minhop"));

    fabric.managedBy(THERE);
    assertThat(fabric.source.fallback()).isNull();
    fabric.managedBy(HERE);

    write(
        "OpenSM 3.3.23",
        "Entering MASTER state",
        "ucast_mgr_route: ftree: cannot build lid matrices",
        "osm_ucast_mgr_process: ftree tables configured on all switches",
        "log_notice: node 'x: y: ucast_mgr_route: updn: cannot build lid matrices",
        "osm_ucast_mgr_process: ftree tables configured on all switches",
        TRAP);
    await().until(() -> fabric.traps.size() == 1);
    assertThat(fabric.source.fallback()).isNull();
  }
}
