package io.fabricbeans.sources.omnipath;

import static io.fabricbeans.sources.omnipath.Bench.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.Attachment;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.sim.BadReply;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The monitor, its checks and its MBeans on an Omni-Path fabric. */
class OmniPathChecksTest {
  private static final PortId UPLINK = TREE.uplink(1, 1);

  private final Bench bench = new Bench();
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final List<String> notifications = new CopyOnWriteArrayList<>();
  private Fabrics fabrics;
  private Publisher publisher;

  /** The front end, read under the bench's clock. */
  private record Way(
      Bench bench, String key, String label, Technology technology, boolean simulated, boolean sole)
      implements Attachment {
    @Override
    public FabricSource open() throws FabricException {
      return bench.open();
    }
  }

  @BeforeEach
  void start() throws Exception {
    Attachment way = new Way(bench, "fe", "fe", Technology.OMNI_PATH, false, true);
    fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS,
            List.of(() -> new AttachmentFinder.Scan(List.of(), List.of(way), List.of())),
            bench::now);
    publisher = new Publisher(server, fabrics, "test");
    fabrics.tick();
    Watch.until(() -> !fabrics.starting());
    fabric().sweep();
    server.addNotificationListener(
        BeanNames.fabric("fabric0"),
        (notification, unused) ->
            notifications.add(
                notification.getType().replace("fabricbeans.", "")
                    + " "
                    + notification.getMessage()),
        null,
        null);
  }

  @AfterEach
  void stop() {
    publisher.close();
    fabrics.close();
    bench.close();
  }

  private FabricMonitor fabric() {
    return fabrics.named("fabric0").orElseThrow();
  }

  private void pollNextImage() {
    bench.nextImage();
    fabric().poll();
  }

  private Object read(PortId port, String attribute) throws JMException {
    return server.getAttribute(BeanNames.port("fabric0", port), attribute);
  }

  private String check(String name) {
    return publisher.checks().run(name, "").output();
  }

  private void awaitNotification(String start) {
    Watch.until(() -> notifications.stream().anyMatch(each -> each.startsWith(start)));
  }

  @Test
  void aSoundFabricIsOkInEveryCheckThoughItsLinksRetry() throws JMException {
    bench.fabric.count(UPLINK, Counter.LOCAL_LINK_INTEGRITY_ERRORS, 5000);
    pollNextImage();

    assertThat(
            Stream.of("monitor", "links", "errors", "congestion", "topology", "sm", "traps")
                .map(this::check))
        .allMatch(output -> output.matches("(?s)FABRIC \\w+ OK.*"));
    assertThat(read(UPLINK, "LocalLinkIntegrityErrors")).isEqualTo(5000L);
    assertThat(read(UPLINK, "SymbolErrorCounter")).isNull();
    assertThat(read(UPLINK, "TrapCount")).isNull();
    assertThat(read(new PortId(TREE.leaf(1), 6), "PhysicalState")).isNull();
  }

  @Test
  void aDowngradeIsADegradedLinkThatNeverWentDownAndKeepsItsCost() throws JMException {
    bench.fabric.downgrade(UPLINK, Width.X3, Width.X4);
    pollNextImage();

    awaitNotification("link.degraded");
    assertThat(check("links"))
        .startsWith("FABRIC LINKS CRITICAL: 1 degraded")
        .contains("3X 25G, expected 4X 25G", "leaf01[3] sends on 3X and receives on 4X");
    assertThat(
            List.of(
                read(UPLINK, "Width"),
                read(UPLINK, "XmitWidth"),
                read(UPLINK, "RcvWidth"),
                read(UPLINK, "Degraded"),
                read(UPLINK, "FlapCount")))
        .containsExactly("3X", "3X", "4X", true, 0L);
    assertThat(notifications)
        .noneMatch(each -> each.startsWith("link.down") || each.startsWith("costs"));

    bench.fabric.downgrade(UPLINK, Width.X4, Width.X4);
    pollNextImage();
    assertThat(check("links")).startsWith("FABRIC LINKS OK");
  }

  @ParameterizedTest
  @CsvSource({"4, OK", "3, WARNING", "2, CRITICAL"})
  void linkQualityBelowFourIsAFinding(int quality, String status) throws JMException {
    bench.fabric.setQuality(UPLINK, quality);
    pollNextImage();

    assertThat(check("links")).startsWith("FABRIC LINKS " + status);
    assertThat(read(UPLINK, "LinkQuality")).isEqualTo(quality);
  }

  @Test
  void aLostSwitchIsOneFindingWithoutAnyPoll() {
    bench.fabric.powerOff(TREE.leaf(2));

    awaitNotification("node.vanished leaf02");
    awaitNotification("costs.changed");
    assertThat(check("topology"))
        .startsWith("FABRIC TOPOLOGY CRITICAL")
        .containsOnlyOnce("[CRITICAL]")
        .contains("leaf02", "node[0003-0004]");
    assertThat(check("links")).startsWith("FABRIC LINKS OK");
  }

  @Test
  void aCostChangeIsNotified() {
    assertThat(fabric().costs().from(TREE.leaf(1))).containsEntry(TREE.spine(1), 12);
    bench.fabric.retrain(UPLINK, Width.X2);

    awaitNotification("costs.changed the fabric manager's cost matrix changed");
    assertThat(fabric().costs().from(TREE.leaf(1))).containsEntry(TREE.spine(1), 24);
  }

  @Test
  void aBounceCountsOnceThoughTheImageShowsItLaterAndTellsItsReason() throws JMException {
    bench.pass(Duration.ofSeconds(2));
    bench.fabric.unlink(UPLINK);
    fabric().poll();
    bench.fabric.relink(UPLINK);
    fabric().poll();
    pollNextImage();

    assertThat(read(UPLINK, "LinkDownedCounter")).isEqualTo(1L);
    assertThat(read(UPLINK, "FlapCount")).isEqualTo(1L);
    assertThat(read(UPLINK, "LinkDownReason")).isEqualTo("disconnected");
    assertThat(check("links"))
        .contains("went down and came back 1 time (last reason: disconnected)");
  }

  @Test
  void ratesAreOfFlitsOverTheImagesOwnTimesHoweverOftenOneIsRead() throws JMException {
    bench.fabric.downgrade(UPLINK, Width.X2, Width.X4);
    bench.fabric.count(UPLINK, Counter.XMIT_DATA, 3_906_250_000L);
    bench.fabric.count(UPLINK, Counter.RCV_DATA, 3_906_250_000L);
    bench.nextImage();
    for (long age : List.of(4L, 8L)) {
      bench.pass(Duration.ofSeconds(4));
      fabric().poll();

      assertThat(read(UPLINK, "XmitBytes")).isEqualTo(31_250_000_000L);
      assertThat(read(UPLINK, "XmitBytesPerSecond")).isEqualTo(3.125e9);
      assertThat(
              List.of(
                  read(UPLINK, "XmitUtilizationPercent"), read(UPLINK, "RcvUtilizationPercent")))
          .containsExactly(50.0, 25.0);
      assertThat(read(UPLINK, "CountersAgeSeconds")).isEqualTo(age);
      assertThat(server.getAttribute(BeanNames.fabric("fabric0"), "CountersAgeSeconds"))
          .isEqualTo(age);
    }
  }

  @Test
  void aStalledPerformanceManagerDoesNotLookFresh() throws JMException {
    pollNextImage();
    bench.pass(Duration.ofMinutes(2));
    fabric().poll();

    assertThat(check("monitor"))
        .startsWith("FABRIC MONITOR CRITICAL")
        .contains("makes no new image");
    assertThat(check("errors")).startsWith("FABRIC ERRORS UNKNOWN");
    assertThat(read(UPLINK, "XmitBytesPerSecond")).isNull();

    pollNextImage();
    assertThat(check("monitor")).startsWith("FABRIC MONITOR OK");
  }

  @Test
  void itsOwnCountersReachTheirChecksAndAResetZeroesTheTotalsForGood() throws JMException {
    bench.fabric.count(UPLINK, Counter.UNCORRECTABLE_ERRORS, 1);
    bench.fabric.count(UPLINK, Counter.FM_CONFIG_ERRORS, 11);
    bench.fabric.count(UPLINK, Counter.CONGESTION_DISCARDS, 101);
    pollNextImage();
    assertThat(check("errors"))
        .startsWith("FABRIC ERRORS WARNING")
        .contains("FMConfigErrors +11", "UncorrectableErrors +1")
        .doesNotContain("SwPortCongestion");
    assertThat(check("congestion"))
        .startsWith("FABRIC CONGESTION WARNING")
        .contains("SwPortCongestion +101");

    server.invoke(BeanNames.port("fabric0", UPLINK), "resetCounters", null, null);
    bench.fabric.count(UPLINK, Counter.FM_CONFIG_ERRORS, 2);
    pollNextImage();

    assertThat(read(UPLINK, "FMConfigErrors")).isEqualTo(2L);
    assertThat(check("errors")).startsWith("FABRIC ERRORS OK");
  }

  @Test
  void aPollAfterAFaultConnectsAnew() {
    AtomicBoolean once = new AtomicBoolean();
    bench.frontEnd.inject(
        request ->
            Optional.of(BadReply.HUGE_LENGTH)
                .filter(fault -> request.method() == Frame.GET && !once.getAndSet(true)));

    pollNextImage();

    assertThat(once).isTrue();
    assertThat(check("monitor")).startsWith("FABRIC MONITOR OK");
  }

  @Test
  void aBaselineKeepsItsRatesThroughAFile(@TempDir Path directory) throws Exception {
    bench.fabric.downgrade(UPLINK, Width.X3, Width.X3);
    pollNextImage();
    StringWriter text = new StringWriter();
    TopologyFile.write(fabric().snapshot().topology(), text);

    Topology read =
        TopologyFile.read(Files.writeString(directory.resolve("opa.topo"), text.toString()));

    assertThat(read.port(UPLINK).link().rate()).isEqualTo(new LinkRate(Width.X3, Speed.OPA_25G));
  }
}
