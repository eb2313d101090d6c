package io.fabricbeans.infiniband.sim;

import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;

/** A scenario of the demo under a clock that stands still, so no link flaps and no trap comes. */
public record WatchedDemo(Demo demo, Watch watch) implements AutoCloseable {

  /** Watches the scenario until the checks have found all that is planted in it. */
  public static WatchedDemo of(DemoScenario scenario) {
    Demo demo = scenario.plant();
    Watch watch = new Watch(demo.simulator).withoutOwnJudging();
    watch
        .withSettings(MonitorSettings.DEFAULTS.withRoutes(true, Duration.ofHours(1), false))
        .start();
    watch.fabric().inspect("all");
    watch.readRoutes();
    demo.burst();
    watch.sweep();
    for (int poll = 0; poll < 3; poll++) {
      demo.streams.runFor(Duration.ofMinutes(1));
      watch.pollAfter(Duration.ofMinutes(1));
    }
    watch.readRoutes();
    return new WatchedDemo(demo, watch);
  }

  @Override
  public void close() {
    watch.close();
    demo.close();
  }
}
