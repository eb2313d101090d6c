package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How {@code explain} tells of a host with several adapters. */
class AbsentHostTest {
  @Test
  void adaptersThatWentTogetherAreOneCauseWithAllTheirCables(@TempDir Path folder) {
    Blueprint fabric = Blueprint.tree(1, 1, 2, 4, 2, 2);
    try (Watch watch = new Watch(fabric.topology())) {
      watch.withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT).start();
      watch.pollAfter(Duration.ofMinutes(1));
      Stream.of("node0003 mlx5_0", "node0003 mlx5_1")
          .forEach(adapter -> watch.sim.port(fabric.port(adapter, 1)).unlink());
      watch.sweep();
      watch.pollAfter(Duration.ofMinutes(1));

      CompositeData answer = (CompositeData) watch.call("explain", "node0003", "1h", "");

      assertThat(WithHistory.rows(answer.get("causes"), "text"))
          .containsExactly(
              "host node0003, 2 adapters (leaf1[3] <-> node0003 mlx5_0[1],"
                  + " leaf2[3] <-> node0003 mlx5_1[1]): missing");
    }
  }
}
