package io.fabricbeans.jmx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.monitor.WatchedTest;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.Notification;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;

class BeansTest extends WatchedTest {
  @Test
  void everyAttributeOfEveryBeanCanBeReadAndNoReadSendsAMad() throws JMException {
    watch.start();
    sim.node(TREE.leaf(3)).unlink();
    watch.sweep();
    Object sent = watch.read("MadsSent");
    Map<String, Integer> types = new TreeMap<>();
    for (ObjectName name : watch.server.queryNames(new ObjectName("fabricbeans:*"), null)) {
      types.merge(name.getKeyProperty("type"), 1, Integer::sum);
      String[] attributes =
          Arrays.stream(watch.server.getMBeanInfo(name).getAttributes())
              .map(MBeanAttributeInfo::getName)
              .toArray(String[]::new);
      assertThat(watch.server.getAttributes(name, attributes))
          .as(name.toString())
          .hasSameSizeAs(attributes);
    }
    assertThat(types)
        .containsAllEntriesOf(
            Map.of(
                "Switch",
                7,
                "Hca",
                12,
                "Port",
                7 * 10 + 12,
                "Fabric",
                1,
                "Traps",
                1,
                "SubnetManager",
                1,
                "LocalPort",
                1));
    assertThat(watch.read("MadsSent")).isEqualTo(sent);
  }

  @Test
  void aPortShowsItsRatePeerAndTraffic() {
    sim.port(DOWNLINK).set(Counter.RCV_PACKETS, -2);
    watch.start();
    sim.port(DOWNLINK).add(Counter.XMIT_DATA, 30 * 12_500_000_000L / 4);
    watch.poll();
    assertThat(BeanNames.port("fabric0", DOWNLINK))
        .hasToString("fabricbeans:type=Port,fabric=fabric0,guid=" + TREE.leaf(2) + ",port=1");
    assertThat(
            Stream.of(
                    "Width",
                    "Speed",
                    "RateGbps",
                    "PeerName",
                    "PeerPort",
                    "XmitBytesPerSecond",
                    "XmitUtilizationPercent")
                .map(name -> watch.read(DOWNLINK, name)))
        .containsExactly("4X", "HDR", 200.0, "node0005 mlx5_0", 1, 12.5e9, 50.0);
    assertThat(
            ((TabularData) watch.read(DOWNLINK, "RawCounters"))
                .get(new Object[] {"PortRcvPkts"})
                .get("value"))
        .isEqualTo(new BigInteger("18446744073709551614"));
    assertThat(watch.read(BeanNames.localPort("mlx5_0", 1), "Speed")).isEqualTo("HDR");
  }

  @Test
  void staleCountersKeepTheirTotalsAndGiveNoRates() {
    watch.start().poll();
    assertThat(watch.read(DOWNLINK, "XmitBytesPerSecond")).isEqualTo(0.0);

    watch.pass(Duration.ofMinutes(5));

    assertThat(watch.read(DOWNLINK, "XmitBytesPerSecond")).isNull();
    assertThat(watch.read(DOWNLINK, "RcvUtilizationPercent")).isNull();
    assertThat(watch.read(DOWNLINK, "XmitBytes")).isEqualTo(0L);
  }

  @Test
  void findTakesPartOfANameALidOrAGuid() {
    watch.start();
    for (String text :
        List.of(
            "NODE0005",
            "e0005 ml",
            TREE.host(5).toString(),
            String.valueOf(sim.port(TREE.hostPort(5)).lid()))) {
      assertThat(((CompositeData[]) watch.call("find", text))[0].get("objectName"))
          .as(text)
          .isEqualTo("fabricbeans:type=Hca,fabric=fabric0,guid=" + TREE.host(5));
    }
    assertThat((CompositeData[]) watch.call("find", "nobody")).isEmpty();
  }

  @Test
  void costsFallWithTheRateAndUnreachableIsNull() {
    watch.start();
    assertThat(watch.call("switchCost", "leaf02", "leaf02")).isEqualTo(0);
    assertThat(watch.call("switchCost", "leaf02", "spine01")).isEqualTo(48);
    sim.port(UPLINK).trainAt(new LinkRate(Width.X4, Speed.EDR));
    watch.sweep();
    assertThat(watch.call("switchCost", "leaf02", "spine01")).isEqualTo(96);
    sim.port(UPLINK).trainAt(ONE_LANE);
    sim.node(TREE.leaf(3)).unlink();
    watch.sweep();
    assertThat(watch.call("switchCost", "leaf02", "spine01"))
        .as("round by another spine")
        .isEqualTo(3 * 48);
    assertThat(watch.call("switchCost", "leaf02", "leaf03")).isNull();
    assertThat(watch.events("costs.changed")).hasSize(2);
    assertThatThrownBy(() -> watch.call("switchCost", "leaf02", "node0001"))
        .hasMessageContaining("not a switch");
  }

  @Test
  void notificationsCanBeSelectedByPrefixAndAreTheRecentEvents() throws JMException {
    watch.start();
    List<Notification> seen = new CopyOnWriteArrayList<>();
    NotificationFilterSupport links = new NotificationFilterSupport();
    links.enableType("fabricbeans.link.");
    watch.server.addNotificationListener(
        BeanNames.fabric(Watch.FABRIC),
        (notification, handback) -> seen.add(notification),
        links,
        null);
    watch.bounce(DOWNLINK);
    Watch.until(() -> seen.size() == 2);
    assertThat(seen)
        .map(Notification::getType)
        .containsExactly("fabricbeans.link.down", "fabricbeans.link.up");
    assertThat(seen.get(0).getSource()).isEqualTo(BeanNames.fabric(Watch.FABRIC));
    assertThat((Object[]) watch.call("recentEvents", 100))
        .containsSubsequence(seen.get(0).getUserData(), seen.get(1).getUserData());
  }

  @Test
  void aListenerThatHangsDelaysNoSweepAndACheckThatChangesIsAnEvent() throws JMException {
    watch.start();
    CompletableFuture<Void> release = new CompletableFuture<>();
    watch.server.addNotificationListener(
        BeanNames.fabric(Watch.FABRIC), (notification, handback) -> release.join(), null, null);
    sim.port(UPLINK).unlink();
    watch.sweep();
    Watch.until(() -> !watch.events("check.changed").isEmpty());
    release.complete(null);
    assertThat(watch.events("check.changed").get(0)).startsWith("links is CRITICAL, was OK");
  }
}
