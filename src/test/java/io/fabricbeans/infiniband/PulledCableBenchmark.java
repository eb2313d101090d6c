package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/**
 * From a cable pulled under ibsim to a remote client's notification. {@code bin/benchmark} runs it.
 */
class PulledCableBenchmark {
  private static final int PULLS = 9;

  private static final Pattern TRAP_LOGGED =
      Pattern.compile("(\\d\\d:\\d\\d:\\d\\d) (\\d+) .* Received Generic Notice .* num:128 ");

  private record Pull(double toOpenSm, double toNotification, long mads) {}

  private final BlockingQueue<LocalTime> notifiedAt = new LinkedBlockingQueue<>();

  @Test
  void pullCables() throws Exception {
    Topology topology = IbsimDaemon.givenOr(FatTree.ofPods(2));
    List<PortId> trunks =
        topology
            .links()
            .filter(link -> link.ends().allMatch(end -> topology.node(end.node()).isSwitch()))
            .map(Link::first)
            .sorted()
            .collect(Collectors.toCollection(ArrayList::new));
    Collections.shuffle(trunks, new Random(1));
    System.out.printf(
        "%,d nodes; medians of %d pulls%n%n| Trap source | First pull, ms | Median | Slowest | Of the median, until OpenSM logs the trap | MADs |%n|%s%n",
        topology.nodes().size(), PULLS, "---|".repeat(6));
    try (Ibsim ibsim = IbsimDaemon.start(topology)) {
      Guid host = IbsimDaemon.host(topology);
      measure("OpenSM's log", ibsim, host, false, trunks.subList(0, PULLS));
      measure("SA subscription", ibsim, host, true, trunks.subList(PULLS, 2 * PULLS));
      // The sweep that the same trap sets off competes with the daemon for ibsim and for the cores.
      ibsim.openSm().restartWith("sweep_on_trap FALSE");
      measure(
          "SA subscription, OpenSM not sweeping",
          ibsim,
          host,
          true,
          trunks.subList(2 * PULLS, 3 * PULLS));
    }
  }

  private void measure(
      String title, Ibsim ibsim, Guid host, boolean subscribed, List<PortId> cables)
      throws Exception {
    Tap tap = new Tap(ibsim, host);
    RunningDaemon.Setup setup =
        subscribed
            ? IbsimDaemon.through(tap.withReports(), ibsim)
            : IbsimDaemon.through(tap, ibsim).set("traps.opensm-log", ibsim.openSm().log());
    List<Pull> pulls = new ArrayList<>();
    try (RunningDaemon daemon = setup.start().awaitFirstSweep()) {
      NotificationFilterSupport filter = new NotificationFilterSupport();
      filter.enableType("fabricbeans.link.down");
      daemon
          .jmx()
          .addNotificationListener(
              new ObjectName(IbsimDaemon.FABRIC),
              (each, handback) -> notifiedAt.add(LocalTime.now()),
              filter,
              null);
      for (PortId cable : cables) {
        IbsimDaemon.awaitIdle(ibsim.openSm().pid());
        IbsimDaemon.awaitIdle(daemon.pid());
        pulls.add(pull(ibsim, tap, cable));
      }
    }
    double first = pulls.get(0).toNotification();
    pulls.sort(Comparator.comparingDouble(Pull::toNotification));
    Pull median = pulls.get(PULLS / 2);
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f | %.0f | %.0f | %.0f | %d |%n",
        title,
        first,
        median.toNotification(),
        pulls.get(PULLS - 1).toNotification(),
        median.toOpenSm(),
        median.mads());
  }

  /** Times are of the wall clock, which is the one in OpenSM's log. */
  private Pull pull(Ibsim ibsim, Tap tap, PortId cable) throws Exception {
    int logged = ibsim.openSm().logText().length();
    Tap.Counts before = tap.counts();
    LocalTime start = LocalTime.now();
    ibsim.unlink(cable);
    LocalTime notified = notifiedAt.poll(1, TimeUnit.MINUTES);
    assertThat(notified).as("the notification for %s", cable).isNotNull();
    long mads = tap.counts().since(before).total();
    Matcher trap = TRAP_LOGGED.matcher(ibsim.openSm().logText());
    assertThat(trap.find(logged)).as("OpenSM logged the trap").isTrue();
    LocalTime received =
        LocalTime.parse(trap.group(1)).plusNanos(1000 * Long.parseLong(trap.group(2)));
    return new Pull(
        Duration.between(start, received).toNanos() / 1e6,
        Duration.between(start, notified).toNanos() / 1e6,
        mads);
  }
}
