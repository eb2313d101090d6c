package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.history.HistorySettings;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the counters of real devices come to in the checks, the rankings and the history. */
class CountingTest {
  private static final FatTree TREE = Watch.TREE;
  private static final PortId ADAPTER = TREE.hostPort(5);
  private static final PortId DOWNLINK = TREE.downlink(5);

  @TempDir Path folder;

  private final Watch watch = new Watch(TREE.ofRealDevices());

  @AfterEach
  void stop() {
    watch.close();
  }

  private void start() {
    watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
  }

  private List<Object> rows(String field, String operation, Object... arguments) {
    return Stream.of((CompositeData[]) watch.call(operation, arguments))
        .map(row -> row.get(field))
        .toList();
  }

  private String explained() {
    return watch.call("explain", "node0005", "1h", "").toString();
  }

  @ParameterizedTest
  @CsvSource({
    "RCV_ERRORS, true",
    "VL15_DROPPED, false",
    "QP1_DROPPED, false",
    "XMIT_DISCARDS, false"
  })
  void everyViewMeansTheSameByErrors(Counter counter, boolean error) {
    start();
    watch.sim.port(DOWNLINK).add(counter, 500);
    watch.poll();

    assertThat(
            Map.of(
                "check", watch.check("errors", "").verdict().toString().contains(counter.label()),
                "top", !rows("port", "top", "errors", "", "", 5).isEmpty(),
                "top of a span", !rows("port", "top", "errors", "1h", "", 5).isEmpty(),
                "report", rows("section", "report", "1h", "").contains("worst"),
                "explain", explained().contains("kind=errors")))
        .allSatisfy((view, shown) -> assertThat(shown).as(view).isEqualTo(error));
  }

  @Test
  void aSiteMayStillSetALimitOnARoutineDrop() {
    Thresholds limits = Thresholds.DEFAULTS.withWarnings(Map.of(Counter.VL15_DROPPED, 100L));
    watch.withSettings(null, null, limits, MonitorSettings.DEFAULTS.disablePolicy()).start();
    watch.sim.port(ADAPTER).add(Counter.VL15_DROPPED, 500);
    watch.poll();

    assertThat(watch.status("errors")).isEqualTo(Status.WARNING);
  }
}
