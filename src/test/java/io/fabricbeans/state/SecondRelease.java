package io.fabricbeans.state;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/**
 * The state.db and history.db that release 0.2.0 left after watching {@link Watch#TREE} on the
 * simulator, from 12:00 to 13:20 by {@link Watch}'s clock.
 *
 * <p>At 12:20 node0006's switch port took 7 receive errors, and node0007 went away for 6 minutes.
 * At 13:10 those errors were reset, node0010 was silenced for two hours, and {@link #breakFabric}
 * happened, whose six findings are open.
 */
public final class SecondRelease {
  private SecondRelease() {}

  /** Copies both files into the folder. */
  public static void copyTo(Path folder) throws IOException {
    for (String name : List.of("state.db", "history.db")) {
      try (InputStream in = SecondRelease.class.getResourceAsStream("release-0.2.0/" + name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
  }

  /** Brings a new watch's fabric and clock to where they were when the release stopped. */
  public static Watch breakFabric(Watch watch) {
    FatTree tree = Watch.TREE;
    watch.sim.port(tree.downlink(10)).unlink();
    watch.sim.port(tree.downlink(5)).unlink();
    watch.sim.node(tree.spine(4)).unlink();
    watch.sim.port(tree.uplink(3, 2)).unlink();
    watch.sim.port(tree.downlink(8)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    watch.sim.port(tree.uplink(2, 1)).add(Counter.SYMBOL_ERRORS, 500);
    watch.pass(Duration.ofMinutes(80));
    return watch;
  }
}
