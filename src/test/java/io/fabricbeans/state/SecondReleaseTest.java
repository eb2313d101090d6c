package io.fabricbeans.state;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistorySettings;
import io.fabricbeans.state.history.Measure;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Goes on from where {@link SecondRelease} stopped. */
class SecondReleaseTest {
  @TempDir Path folder;
  private SqliteStore store;
  private Watch watch;

  @BeforeEach
  void start() throws Exception {
    SecondRelease.copyTo(folder);
    store = new SqliteStore(folder);
    watch =
        SecondRelease.breakFabric(new Watch())
            .withStore(store)
            .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
            .start();
    watch.poll();
  }

  @AfterEach
  void stop() {
    watch.close();
    store.close();
  }

  @Test
  void itsFindingsStayOpenAndItsSilenceHolds() {
    assertThat(store.health().working()).as(store.health().detail()).isTrue();
    assertThat(watch.findings("links")).hasSize(2);
    assertThat(watch.findings("topology")).hasSize(2).noneMatch(text -> text.contains("node0010"));
    assertThat(watch.since("errors")).isEqualTo("2030-06-01T13:10:01Z");
    assertThat(watch.fabric().events().recent(1000))
        .filteredOn(event -> event.time().isAfter(Instant.parse("2030-06-01T13:19:00Z")))
        .isNotEmpty()
        .noneMatch(event -> event.type().startsWith("fabricbeans.finding"));
  }

  @Test
  void itsHistoryIsWhole() {
    assertThat(watch.call("errors", "all", "2h", ""))
        .asString()
        .contains("count=500, counter=SymbolErrorCounter", "count=7, counter=PortRcvErrors");
    assertThat(watch.call("explain", "node0007", "2h", "30m"))
        .asString()
        .contains("from=2030-06-01T12:20:01Z", "to=2030-06-01T12:26:01Z");
    assertThat(
            watch
                .fabric()
                .history()
                .series(Watch.TREE.uplink(2, 1), Measure.SENT, watch.fabric().span("80m", "70m")))
        .isNotEmpty()
        .allSatisfy(point -> assertThat(point.value()).isBetween(999.0, 1001.0));
    assertThat(watch.read("HistorySince")).isEqualTo("2030-06-01T12:00:00Z");
  }
}
