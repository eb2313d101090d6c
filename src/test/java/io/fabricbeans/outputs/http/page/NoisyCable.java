package io.fabricbeans.outputs.http.page;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.history.HistorySettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A watched cable whose spine's end takes 120 errors a minute, and sends at a steady rate. As on a
 * real fabric, the polls are uneven, and each ends a while after it has read the port.
 */
final class NoisyCable {
  static final PortId CLEAN = Watch.TREE.uplink(2, 1);
  static final PortId NOISY = new PortId(Watch.TREE.spine(1), 2);
  private static final int SECONDS_A_POLL_TAKES = 5;

  private final Watch watch;
  private final AtomicBoolean polling = new AtomicBoolean();

  NoisyCable(Watch watch, Path folder) {
    this.watch = watch;
    watch
        .withHistory(folder.resolve("history.db"), HistorySettings.DEFAULT)
        .withoutOwnJudging()
        .withListener(
            new FabricListener() {
              @Override
              public void published(FabricMonitor fabric) {
                if (polling.getAndSet(false)) {
                  pass(SECONDS_A_POLL_TAKES);
                }
              }
            })
        .start();
  }

  NoisyCable run(int minutes) {
    for (int minute = 0; minute < minutes; minute++) {
      poll(20);
      poll(40);
    }
    return this;
  }

  NoisyCable stopDaemon(int minutes) {
    watch.close();
    pass(60 * minutes);
    watch.start();
    return this;
  }

  NoisyCable unread(int minutes) {
    watch.sim.node(NOISY.node()).countersSilent(true);
    run(minutes);
    watch.sim.node(NOISY.node()).countersSilent(false);
    return this;
  }

  NoisyCable down(int minutes) {
    watch.sim.port(NOISY).unlink();
    watch.trySweep(true);
    run(minutes);
    watch.sim.port(NOISY).relink();
    watch.trySweep(true);
    return this;
  }

  private void poll(int seconds) {
    pass(seconds - SECONDS_A_POLL_TAKES);
    polling.set(true);
    watch.trySweep(false);
  }

  private void pass(long seconds) {
    watch.pass(Duration.ofSeconds(seconds));
    watch
        .sim
        .port(NOISY)
        .add(Counter.SYMBOL_ERRORS, 2 * seconds)
        .add(Counter.XMIT_DATA, 1000 * seconds);
  }
}
