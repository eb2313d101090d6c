package io.fabricbeans.outputs.messages;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.state.MessageOutbox;
import io.fabricbeans.state.SqliteStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class MessagesTest {
  private static final PortId UPLINK = TREE.uplink(2, 1);

  @TempDir Path folder;
  private final Inbox inbox = new Inbox();
  private final Inbox second = new Inbox();
  private final Watch watch = new Watch();
  private final Simulator sim = watch.sim;
  private final MessagingWatch daemon = new MessagingWatch(watch);

  @AfterEach
  void stop() {
    inbox.close();
    second.close();
    daemon.close();
  }

  private WebhookReceiver webhook(Status lowest) {
    return new WebhookReceiver(new HttpEndpoint(inbox.url(), null, null), lowest);
  }

  private void start() {
    daemon.start(webhook(Status.WARNING));
    watch.pass(Duration.ofMinutes(5));
    daemon.minutes(1);
  }

  /** Each message since the last call, as the change, status and kind of each of its alerts. */
  private List<String> told() {
    return inbox.take().stream().map(MessagesTest::changes).toList();
  }

  private static String changes(JsonNode message) {
    return Listing.items(message.get("findings"))
        .map(
            each ->
                each.get("change").asText()
                    + " "
                    + each.get("status").asText()
                    + " "
                    + each.get("kind").asText())
        .collect(Collectors.joining(", "));
  }

  private void unlink(PortId port) {
    sim.port(port).unlink();
    daemon.sweep();
  }

  private void repair(PortId port) {
    sim.port(port).relink();
    watch.sweep();
    watch.call("repaired", watch.fabric().snapshot().names().show(port));
    daemon.minutes(2);
  }

  @Test
  void aFaultIsToldWithWhatWhereSinceAdviceAndLinkAndItsEndUnderTheSameId() {
    start();
    assertThat(told()).isEmpty();
    unlink(UPLINK);

    JsonNode opened = inbox.take().get(0);
    assertThat(opened.get("text").asText())
        .startsWith("CRITICAL links on fabric0: leaf02[" + UPLINK.number() + "] &lt;-&gt; spine01[")
        .contains(
            "(simulated)",
            "Since 2030-06-0",
            Kind.DOWN.advice(),
            MessagingWatch.PAGE + "/#/fabric=fabric0&node=0x");
    assertThat(opened.at("/findings/0/since").asText()).isEqualTo(watch.now().toString());
    daemon.minutes(5);
    assertThat(told()).isEmpty();

    repair(UPLINK);
    assertThat(inbox.take())
        .singleElement()
        .satisfies(
            ended -> {
              assertThat(changes(ended)).isEqualTo("ended CRITICAL down");
              assertThat(ended.at("/findings/0/id")).isEqualTo(opened.at("/findings/0/id"));
            });
  }

  @Test
  void aSecondFaultIsASecondMessageAndFaultsThatComeTogetherAreOne() {
    start();
    unlink(UPLINK);
    unlink(TREE.uplink(2, 2));
    unlink(TREE.uplink(3, 3));
    assertThat(told())
        .containsExactly("opened CRITICAL down", "worsened CRITICAL down", "opened CRITICAL down");

    sim.node(TREE.leaf(3)).unlink();
    sim.node(TREE.host(2)).unlink();
    daemon.sweep();
    daemon.minutes(5);
    assertThat(inbox.take())
        .singleElement()
        .satisfies(
            message -> {
              assertThat(message.get("findings")).hasSize(2);
              assertThat(message.get("text").asText())
                  .startsWith("CRITICAL 2 alerts: 2 opened")
                  .contains("leaf03, and behind it 4 hosts", "node0002");
            });
  }

  @Test
  void aCableThatFailsAgainBeforeItsAlertHasEndedHasWorsened() {
    start();
    unlink(UPLINK);
    daemon.minutes(3);
    sim.port(UPLINK).relink();
    daemon.minutes(3);
    unlink(UPLINK);
    assertThat(told())
        .containsExactly(
            "opened CRITICAL down", "up-again WARNING bounced", "worsened CRITICAL down");
  }

  @Test
  void aReceiverHearsOfAnAlertOnlyWhileItIsAtItsLowestStatus() {
    daemon.start(webhook(Status.CRITICAL));
    watch.pass(Duration.ofMinutes(5));
    daemon.minutes(1);
    sim.port(UPLINK).unlink();
    watch.sweep();
    daemon.minutes(3);
    sim.port(UPLINK).relink();
    daemon.minutes(2);
    assertThat(told()).containsExactly("opened CRITICAL down", "eased WARNING bounced");

    watch.pass(Duration.ofHours(2));
    daemon.minutes(2);
    assertThat(watch.events("finding.closed")).hasSize(1);
    assertThat(told()).isEmpty();
  }

  @Test
  void whatComesAndGoesUnderASilenceIsNeverTold() {
    start();
    watch.call("silence", "leaf02", "1h", "work");
    unlink(UPLINK);
    repair(UPLINK);

    assertThat(watch.events("finding.closed")).hasSize(1);
    assertThat(told()).isEmpty();
  }

  @Test
  void whatOutlastsItsSilenceIsToldThen() {
    start();
    watch.call("silence", "leaf02", "2m", "work");
    unlink(UPLINK);
    daemon.minutes(1);
    assertThat(told()).isEmpty();
    daemon.minutes(2);
    assertThat(told()).containsExactly("opened CRITICAL down");

    watch.call("silence", "leaf02", "2m", "more work");
    daemon.minutes(1);
    assertThat(told()).isEmpty();
    daemon.minutes(2);
    assertThat(told()).containsExactly("unsilenced CRITICAL down");

    watch.call("silence", "leaf02", "1h", "the last of it");
    repair(UPLINK);
    assertThat(told())
        .as("an opening that was told has its end")
        .containsExactly("ended CRITICAL down");
  }

  @Test
  void aFabricThatCannotBeReadIsOneMessageAndEndsNoOtherAlert() {
    start();
    unlink(UPLINK);
    inbox.take();
    sim.port(TREE.hostPort(1)).unlink();
    daemon.minutes(5);
    assertThat(inbox.take())
        .singleElement()
        .satisfies(
            message -> assertThat(message.get("text").asText()).startsWith("CRITICAL monitor: "));

    sim.port(TREE.hostPort(1)).relink();
    watch.tickUntil(() -> watch.status("monitor") == Status.OK);
    daemon.minutes(3);
    assertThat(told())
        .filteredOn(each -> each.contains("ended"))
        .containsExactly("ended CRITICAL access");
  }

  @Test
  void aReceiverThatLimitsUsIsLeftAloneShowsInMonitorAndGetsWhatItMissed() {
    start();
    inbox.answerWith(429, "150");
    unlink(UPLINK);
    inbox.answerWith(200, null);
    unlink(TREE.uplink(3, 1));
    daemon.minutes(2);

    assertThat(inbox.requests()).isEqualTo(1);
    assertThat(watch.findings("monitor"))
        .containsExactly(
            "WARNING webhook: it answered with HTTP status 429, too many requests; 2 changes not"
                + " yet sent");
    daemon.minutes(3);
    assertThat(told()).containsExactly("opened CRITICAL down", "opened CRITICAL down");
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
  }

  @ParameterizedTest
  @CsvSource({"7,7", "999999999999999999,3600", "'Sat, 01 Jun 2030 12:02:00 GMT',120", "soon,0"})
  void retryAfterIsSecondsOrADate(String value, long seconds) {
    assertThat(HttpEndpoint.retryAfter(value, watch.now())).hasSeconds(seconds);
  }

  @Test
  void muchThatWasMissedIsOneSummary() {
    start();
    inbox.answerWith(503, null);
    unlink(UPLINK);
    repair(UPLINK);
    for (int host = 2; host <= 12; host++) {
      sim.node(TREE.host(host)).unlink();
      daemon.sweep();
    }
    inbox.answerWith(200, null);
    daemon.minutes(2);

    assertThat(inbox.take())
        .singleElement()
        .satisfies(
            message -> {
              assertThat(message.get("findings")).hasSize(12);
              assertThat(message.get("text").asText())
                  .contains("Summary of 12 alerts since ", ": 11 opened, 1 ended", "And 2 more");
            });
  }

  @Test
  void aStormIsSentAtTenMessagesAMinute() {
    start();
    for (int host = 2; host <= 12; host++) {
      sim.node(TREE.host(host)).unlink();
      daemon.sweep();
    }
    assertThat(told()).hasSize(10);
    daemon.minutes(1);
    assertThat(told()).hasSize(1);
  }

  @Test
  void aReceiverThatHangsDelaysNoOther() {
    daemon.start(
        webhook(Status.WARNING),
        new AlertmanagerReceiver(second.url(), null, null, Status.WARNING));
    daemon.messages.start();
    CompletableFuture<Void> answers = inbox.stall();
    sim.port(UPLINK).unlink();
    watch.sweep();
    Watch.until(() -> inbox.requests() == 1);
    sim.port(TREE.uplink(3, 1)).unlink();
    watch.sweep();

    Watch.until(() -> second.take().stream().anyMatch(alerts -> alerts.size() == 2));
    assertThat(told()).isEmpty();
    answers.complete(null);
  }

  @Test
  void oneReceiverIsToldThatAnotherIsDown() {
    second.answerWith(500, null);
    daemon.start(
        webhook(Status.WARNING),
        new HeartbeatReceiver(new HttpEndpoint(second.url(), null, null), Status.CRITICAL));
    daemon.minutes(4);

    assertThat(inbox.take())
        .singleElement()
        .asString()
        .contains("WARNING monitor: heartbeat: it answered with HTTP status 500")
        .doesNotContain(Inbox.SECRET);
    daemon.use(webhook(Status.WARNING));
    assertThat(watch.status("monitor")).isEqualTo(Status.OK);
  }

  @Test
  void aRestartRepeatsNothingAndLosesNothing() throws Exception {
    MessageOutbox before;
    try (SqliteStore store = new SqliteStore(folder)) {
      watch.withStore(store);
      start();
      unlink(UPLINK);
      inbox.answerWith(500, null);
      sim.node(TREE.leaf(3)).unlink();
      daemon.sweep();
      daemon.close();
      before = store.outbox("webhook");
    }
    assertThat(told()).containsExactly("opened CRITICAL down");
    inbox.answerWith(200, null);
    sim.port(TREE.uplink(1, 2)).unlink();

    try (SqliteStore store = new SqliteStore(folder)) {
      assertThat(store.outbox("webhook")).isEqualTo(before);
      watch.withStore(store);
      start();
      assertThat(told()).containsExactly("opened CRITICAL switch-missing", "opened CRITICAL down");
      daemon.close();
    }
  }

  @Test
  void aRestartWithNoWayIntoTheFabricEndsNoAlert() {
    start();
    unlink(UPLINK);
    sim.port(TREE.hostPort(1)).unlink();
    daemon.minutes(2);
    assertThat(told()).hasSize(2);
    daemon.close();
    start();

    assertThat(told()).isEmpty();
  }

  @Test
  void aNewReceiverIsToldWhatIsOpenAndAReplacedOneNothingAgain() {
    daemon.start();
    unlink(UPLINK);
    daemon.use(webhook(Status.WARNING));
    daemon.tell();
    assertThat(told()).containsExactly("opened CRITICAL down");

    daemon.use(new WebhookReceiver(new HttpEndpoint(second.url(), null, null), Status.WARNING));
    unlink(TREE.uplink(3, 1));
    assertThat(told()).isEmpty();
    assertThat(second.take()).map(MessagesTest::changes).containsExactly("opened CRITICAL down");
  }

  @Test
  void theHeartBeatsEachMinuteUntilMonitorIsCritical() {
    daemon.start(new HeartbeatReceiver(new HttpEndpoint(inbox.url(), null, null), Status.CRITICAL));
    daemon.tell();
    unlink(UPLINK);
    daemon.minutes(2);
    assertThat(inbox.requests()).isEqualTo(3);

    sim.port(TREE.hostPort(1)).unlink();
    daemon.minutes(3);
    assertThat(inbox.requests()).isEqualTo(3);
  }

  @Test
  void aDescriptionMakesNoMentionAndNoLink() {
    sim.node(TREE.leaf(2)).describeAs("<!channel> @here [a](http://evil.example/x)");
    start();
    inbox.take();
    unlink(UPLINK);

    JsonNode message = inbox.take().get(0);
    assertThat(message.get("text").asText())
        .contains("evil[.]example")
        .doesNotContain("<", "@", "](", "http://evil");
    assertThat(message.at("/findings/0/text").asText())
        .as("data keeps its value")
        .contains("@here");
  }
}
