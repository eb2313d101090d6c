package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.TrapKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.Notification;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;

class FindingEventsTest extends WatchedTest {
  private static final String CABLE = "leaf02[5] <-> spine01[2]";

  private void errors(long count) {
    sim.port(UPLINK).add(Counter.SYMBOL_ERRORS, count);
    watch.poll();
  }

  @Test
  void aFindingThatOpensWorsensAndClosesSaysWhichCable() throws JMException {
    List<Notification> heard = new CopyOnWriteArrayList<>();
    watch
        .start()
        .server
        .addNotificationListener(
            BeanNames.fabric(Watch.FABRIC),
            (notification, unused) -> heard.add(notification),
            each -> each.getType().contains("finding"),
            null);
    errors(20);
    errors(20);
    errors(100);
    watch.pollAfter(Duration.ofMinutes(62));
    watch.pollAfter(Duration.ofMinutes(30));

    assertThat(watch.events("finding."))
        .containsExactly(
            "errors WARNING: " + CABLE + ": SymbolErrorCounter +20 at leaf02[5]",
            "errors CRITICAL: " + CABLE + ": SymbolErrorCounter +140 at leaf02[5]",
            "errors ended, was CRITICAL: " + CABLE + ": SymbolErrorCounter +140 at leaf02[5]");
    Watch.until(() -> heard.size() == 3);
    assertThat(heard)
        .extracting(Notification::getType)
        .containsExactly(
            "fabricbeans.finding.opened",
            "fabricbeans.finding.worsened",
            "fabricbeans.finding.closed");
    assertThat(((CompositeData) heard.get(0).getUserData()).get("guid"))
        .isIn(TREE.leaf(2).toString(), TREE.spine(1).toString());
  }

  @Test
  void aSilenceIsNoRepairAndItsExpiryIsAnEvent() {
    watch.start();
    sim.port(UPLINK).unlink();
    watch.poll();
    watch.call("silence", "leaf02:5", "10m", "new cable");
    watch.poll();
    assertThat(watch.events("check.changed"))
        .last()
        .isEqualTo("links is OK, was CRITICAL: 24 of 24 links read, 1 silenced");
    watch.pollAfter(Duration.ofMinutes(10));

    assertThat(watch.events("finding."))
        .containsExactly(
            "links CRITICAL: " + CABLE + ": down",
            "links still CRITICAL, silenced: " + CABLE + ": down",
            "links still CRITICAL, and its silence is over: " + CABLE + ": down");
    assertThat(watch.events("silence.expired"))
        .singleElement()
        .asString()
        .contains("leaf02:5", "new cable");
  }

  @Test
  void aCableThatGoesDownOrAFabricThatCannotBeReadMendsNothing() {
    watch.start();
    errors(20);
    sim.port(UPLINK).unlink();
    watch.poll();
    watch.pass(Duration.ofMinutes(5));
    watch.fabric().watchChecks();

    assertThat(watch.status("links")).isEqualTo(Status.UNKNOWN);
    assertThat(watch.events("finding.closed")).isEmpty();
  }

  @Test
  void errorsThatGoOnKeepTheirStartPastAnHourAndARestart() {
    watch.start();
    errors(20);
    Instant start = watch.since("errors");
    for (int i = 0; i < 5; i++) {
      watch.pollAfter(Duration.ofMinutes(20));
      errors(20);
    }
    watch.close();

    assertThat(watch.start().since("errors")).isEqualTo(start);
    watch.poll();
    assertThat(watch.events("finding.")).isEmpty();
  }

  @Test
  void aLinkThatBeginsToFlapKeepsTheTimeOfItsFirstDrop() {
    watch.start().bounce(UPLINK);
    Instant start = watch.since("links");
    for (int i = 0; i < 15; i++) {
      watch.pollAfter(Duration.ofMinutes(5));
      sim.port(UPLINK).unlink();
      sim.port(UPLINK).relink();
      watch.poll();
      assertThat(watch.since("links")).isEqualTo(start);
    }
    assertThat(watch.findings("links")).singleElement().asString().endsWith("flapping");
  }

  @Test
  void aLinkThatWasStuckAtFirstSightKeepsItsStartOverARestart() {
    sim.port(UPLINK).stickInInit();
    watch.start().poll();
    Instant start = watch.since("links");
    watch.close();
    watch.pass(Duration.ofMinutes(10));

    assertThat(watch.start().since("links")).isEqualTo(start);
  }

  @Test
  void trapAlarmsOutliveARestartAndStillEnd() {
    watch.withLog().start();
    int lid = sim.port(UPLINK).lid();
    IntStream.range(0, 10).forEach(unused -> watch.log.raise(TrapKind.LINK_INTEGRITY, 129, lid, 5));
    watch.log.raise(TrapKind.BAD_P_KEY, 257, lid, null);
    Watch.until(() -> watch.findings("traps").size() == 2);
    List<String> before = watch.findings("traps");
    watch.close();
    watch.pass(Duration.ofMinutes(1));

    assertThat(watch.start().findings("traps")).isEqualTo(before);
    watch.pollAfter(Duration.ofMinutes(60));
    assertThat(watch.findings("traps")).isEmpty();
  }

  @Test
  void theDaemonsStartAndStopAreEvents() {
    watch.start().close();

    assertThat(watch.events("daemon.started")).hasSize(1);
    assertThat(watch.events("daemon.stopped")).hasSize(1);
  }

  @Test
  void aHostThatLosesItsLastAdapterHasWorsened() {
    sim.node(TREE.host(9)).describeAs("node0005 mlx5_1");
    watch.start();
    for (int adapter : List.of(5, 9)) {
      sim.node(TREE.host(adapter)).unlink();
      watch.sweep();
    }

    assertThat(watch.events("finding.worsened"))
        .singleElement()
        .asString()
        .contains("host node0005, all 2 adapters");
  }
}
