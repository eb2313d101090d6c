package io.fabricbeans.outputs.messages;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.SqliteStore;
import io.fabricbeans.state.StateLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The last message about a fault is true of it, and a cable that comes and goes costs few. */
class LastWordTest {
  private static final PortId UPLINK = Watch.TREE.uplink(2, 1);
  private static final PortId TO_HOST = Watch.TREE.downlink(9);

  private final Inbox inbox = new Inbox();
  private final Watch watch = new Watch();
  private final Simulator sim = watch.sim;
  private final MessagingWatch daemon = new MessagingWatch(watch);

  @AfterEach
  void stop() {
    inbox.close();
    daemon.close();
  }

  private WebhookReceiver webhook(Status lowest) {
    return new WebhookReceiver(new HttpEndpoint(inbox.url(), null, null), lowest);
  }

  private void start(Status lowest) {
    daemon.start(webhook(lowest));
    watch.pass(Duration.ofMinutes(5));
    daemon.minutes(1);
  }

  private List<String> told() {
    return inbox.take().stream().map(each -> each.get("text").asText()).toList();
  }

  private List<String> beginnings() {
    return told().stream().map(text -> text.substring(0, text.indexOf(" on fabric0"))).toList();
  }

  private void drop(PortId port, int times, int seconds) {
    for (int i = 0; i < times; i++) {
      sim.port(port).unlink();
      stay(seconds);
      sim.port(port).relink();
      stay(seconds);
    }
  }

  private void stay(int seconds) {
    daemon.sweep();
    watch.pass(Duration.ofSeconds(seconds - 2));
    daemon.sweep();
  }

  @Test
  void theEndOfASwitchsAlertNamesTheHostThatIsStillDown() {
    start(Status.CRITICAL);
    sim.node(Watch.TREE.leaf(3)).unlink();
    stay(26);
    sim.node(Watch.TREE.leaf(3)).relink();
    sim.port(TO_HOST).unlink();
    daemon.sweep();
    daemon.minutes(5);

    assertThat(told())
        .hasSize(2)
        .last(InstanceOfAssertFactories.STRING)
        .startsWith("PARTLY ENDED (was CRITICAL)")
        .contains("Still down: host node0009");
  }

  @Test
  void anAlertOfManyHostsIsNarrowedOnceToThoseThatStayAway() {
    start(Status.WARNING);
    IntStream.rangeClosed(9, 12).forEach(host -> sim.port(Watch.TREE.downlink(host)).unlink());
    stay(120);
    for (int host = 10; host <= 12; host++) {
      sim.port(Watch.TREE.downlink(host)).relink();
      stay(40);
    }
    daemon.minutes(5);

    assertThat(told())
        .hasSize(2)
        .last(InstanceOfAssertFactories.STRING)
        .startsWith("WARNING (changed) topology on fabric0: host node0009 ");
  }

  @Test
  void anUplinkThatFlapsAndThenDiesIsToldAsEach() {
    start(Status.WARNING);
    drop(UPLINK, 4, 2);
    stay(37);
    sim.port(UPLINK).unlink();
    daemon.sweep();
    daemon.minutes(20);
    assertThat(beginnings())
        .containsExactly("CRITICAL links", "CRITICAL (worse) links", "CRITICAL (stays down) links");
  }

  @Test
  void anUplinkThatHoldsIsUpAgain() {
    start(Status.WARNING);
    drop(UPLINK, 1, 5);
    daemon.minutes(5);
    assertThat(beginnings()).containsExactly("CRITICAL links", "WARNING (up again) links");
  }

  @Test
  void aHostsCableThatFlapsIsOneAlert() {
    start(Status.WARNING);
    drop(TO_HOST, 3, 3);
    daemon.minutes(4);
    assertThat(beginnings()).containsExactly("WARNING topology", "WARNING (worse) links");

    daemon.minutes(2);
    assertThat(told())
        .singleElement(InstanceOfAssertFactories.STRING)
        .startsWith("WARNING (up again) links")
        .doesNotContain("is down");
  }

  @ParameterizedTest
  @CsvSource({"true,3", "true,200", "false,200"})
  void aCableThatGoesOnFlappingIsNoStream(boolean uplink, int seconds) {
    start(Status.WARNING);
    drop(uplink ? UPLINK : TO_HOST, 4, seconds);
    inbox.take();
    drop(uplink ? UPLINK : TO_HOST, 3, seconds);
    assertThat(told()).isEmpty();
  }

  @Test
  void aHigherLowestStatusEasesNothing() {
    start(Status.WARNING);
    sim.port(TO_HOST).unlink();
    daemon.sweep();
    daemon.use(webhook(Status.CRITICAL));
    daemon.minutes(3);
    assertThat(beginnings()).containsExactly("WARNING topology");
  }

  @Test
  void anEndSaysWhenTheFaultWasOver() {
    start(Status.CRITICAL);
    sim.node(Watch.TREE.leaf(3)).unlink();
    stay(26);
    sim.node(Watch.TREE.leaf(3)).relink();
    daemon.sweep();
    daemon.minutes(3);

    assertThat(told())
        .last(InstanceOfAssertFactories.STRING)
        .startsWith("ENDED")
        .containsPattern("Began .*:01 .*, and was over at .*:27 .*, after 26s");
  }

  @Test
  void aDaemonThatHasLostItsStateDirectorySendsNothing(@TempDir Path folder) throws Exception {
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store);
      start(Status.WARNING);
      synchronized (store.lock()) {
        Files.delete(folder.resolve("state.lock"));
        try (StateLock other = new StateLock(folder)) {
          other.hold();
        }
      }
      assertThat(store.flush()).isFalse();

      sim.port(UPLINK).unlink();
      daemon.sweep();
      assertThat(told()).isEmpty();
    }
  }

  @Test
  void theEndOfASwitchsAlertNamesItsUplinkThatIsStillDown() {
    start(Status.CRITICAL);
    sim.node(Watch.TREE.leaf(2)).unlink();
    stay(26);
    sim.node(Watch.TREE.leaf(2)).relink();
    sim.port(UPLINK).unlink();
    daemon.sweep();
    daemon.minutes(3);

    assertThat(told()).anyMatch(text -> text.contains("Still down: leaf02[5]"));
  }
}
