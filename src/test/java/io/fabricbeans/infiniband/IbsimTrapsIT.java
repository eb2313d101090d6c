package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.IbsimDaemon.FABRIC;
import static io.fabricbeans.infiniband.IbsimDaemon.port;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.management.Notification;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Traps from a real OpenSM, with polls an hour apart. It prints how long each fault took to show;
 * {@link IbsimDaemon#givenOr} says how to see that on a larger fabric.
 */
class IbsimTrapsIT {
  private static final String TRAPS = "fabricbeans:type=Traps,fabric=fabric0";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private final BlockingQueue<Notification> notifications = new LinkedBlockingQueue<>();
  private Ibsim ibsim;
  private Tap tap;
  private RunningDaemon daemon;
  private List<PortId> trunks;
  private PortId ownPort;

  @BeforeEach
  void startFabric() throws Exception {
    Topology topology = IbsimDaemon.givenOr(FatTree.of(3, 4, 3));
    ibsim = IbsimDaemon.start(topology);
    tap = new Tap(ibsim, IbsimDaemon.host(topology));
    ownPort = new PortId(IbsimDaemon.host(topology), 1);
    trunks =
        topology
            .links()
            .filter(
                link ->
                    topology.node(link.first().node()).isSwitch()
                        && topology.node(link.second().node()).isSwitch())
            .map(Link::first)
            .sorted(Comparator.reverseOrder())
            .toList();
  }

  @AfterEach
  void stop() throws IOException {
    if (daemon != null) {
      daemon.close();
    }
    if (ibsim != null) {
      ibsim.close();
    }
  }

  private void start(RunningDaemon.Setup setup) throws Exception {
    daemon = setup.start().awaitFirstSweep();
    NotificationFilterSupport filter = new NotificationFilterSupport();
    filter.enableType("fabricbeans.link.down");
    daemon
        .jmx()
        .addNotificationListener(
            new ObjectName(FABRIC), (each, handback) -> notifications.add(each), filter, null);
  }

  /**
   * Asks OpenSM too, since the daemon cannot know at once that a restart ended its subscription.
   */
  private void awaitWorkingSources() throws Exception {

    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              assertThat(subscriptions()).contains("InformInfoRecord dump");
              assertThat((String[]) daemon.attribute(TRAPS, "Sources"))
                  .isNotEmpty()
                  .noneMatch(line -> line.contains("not working"));
            });
  }

  private void assertUnlinkShows(String how, PortId id) throws Exception {
    awaitWorkingSources();
    Tap.Counts before = tap.counts();
    long start = System.nanoTime();

    ibsim.unlink(id);

    Notification down = notifications.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS);
    long millis = (System.nanoTime() - start) / 1_000_000;
    assertThat(down).as(daemon::output).isNotNull();
    assertThat(down.getMessage()).contains("[" + id.number() + "]");
    assertThat(daemon.attribute(port(id), "State")).isEqualTo("Down");
    long mads = tap.counts().since(before).total();
    System.out.printf("Unlink %s: notified after %d ms and %d MADs%n", how, millis, mads);
    assertThat(mads).isLessThan(500);
  }

  @Test
  void theSubscriptionAloneShowsAnUnlinkBeforeAndAfterOpenSmRestarts() throws Exception {
    start(IbsimDaemon.patiently(tap.withReports(), ibsim));

    assertUnlinkShows("by subscription", trunks.get(0));
    ibsim.openSm().restart();
    assertUnlinkShows("by subscription, after a restart", trunks.get(4));

    daemon.close();
    assertThat(subscriptions()).doesNotContain("InformInfoRecord dump");
  }

  private String subscriptions() throws IOException {
    return ibsim.run(trunks.get(0).node(), "saquery", "InformInfoRecord");
  }

  @Test
  void theLogAloneShowsAnUnlinkAndCountsSixtyLinkIntegrityTraps() throws Exception {
    start(IbsimDaemon.patiently(tap, ibsim).set("traps.opensm-log", ibsim.openSm().log()));

    assertUnlinkShows("by the log", trunks.get(0));
    ibsim.openSm().restart();
    assertUnlinkShows("by the log, after a restart", trunks.get(4));

    PortId noisy = trunks.get(2);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    ProcessBuilder command =
        ibsim.command(
            noisy.node(),
            java,
            "-cp",
            classes,
            TrapSender.class.getName(),
            "" + noisy.number(),
            "60");
    try (Child sender = new Child(command, ibsim.folder().resolve("sender.out"))) {
      assertThat(sender.awaitExit()).as(sender::output).isZero();
    }

    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(daemon.attribute(port(noisy), "TrapCount")).isEqualTo(60L));
    assertThat(daemon.attribute(port(noisy), "SuppressedTrapCount")).isEqualTo(54L);
    assertThat(Pattern.compile("trap 129 .* its number (\\d+)").matcher(daemon.output()).results())
        .extracting(line -> line.group(1))
        .containsExactly("1", "2", "8", "18", "33", "53");
  }

  @Test
  void theDaemonOutlivesALocalCableThatIsOutForManyAttemptsToReadTheFabric() throws Exception {
    start(IbsimDaemon.patiently(tap.withReports(), ibsim));
    awaitWorkingSources();

    ibsim.unlink(ownPort);
    // More than ibsim's client has agents for, if none is given back.
    for (int attempt = 0; attempt < 16; attempt++) {
      assertThatThrownBy(() -> daemon.invoke(FABRIC, "sweep"))
          .hasMessageContaining("lost its link");
    }
    ibsim.relink(ownPort);

    await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .untilAsserted(
            () -> {
              daemon.invoke(FABRIC, "sweep");
              assertThat(daemon.attribute(port(ownPort), "State")).isEqualTo("Active");
            });
    notifications.clear();
    assertUnlinkShows("after our own cable was out", trunks.get(0));
  }
}
