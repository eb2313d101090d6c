package io.fabricbeans.infiniband.transport;

import static io.fabricbeans.infiniband.transport.ScriptedTransport.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.PhysicalState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MadSchedulerTest {
  private final ScriptedTransport port = new ScriptedTransport();
  private final List<String> outcomes = new ArrayList<>();
  private MadScheduler scheduler = scheduler(Duration.ofMinutes(1));

  private MadScheduler scheduler(Duration timeout) {
    return new MadScheduler(port, port.port(), new MadLimits(3, 5, 2, timeout, 2));
  }

  private Request smp(Target target, int modifier) {
    return Request.directed(target, DirectedRoute.LOCAL, PortInfo.ATTRIBUTE, modifier)
        .then(data -> outcomes.add("answer " + modifier))
        .otherwise(failure -> outcomes.add(failure + " " + modifier));
  }

  private Request counters(Target target, int lid) {
    return Request.addressed(
            target,
            MadClass.PERFORMANCE,
            MadAddress.general(lid, 0, 0),
            CounterAttribute.NARROW.attribute())
        .then(data -> outcomes.add("counters"))
        .otherwise(failure -> outcomes.add(failure.toString()));
  }

  private void run(Request... requests) throws FabricException {
    Stream.of(requests).forEach(scheduler::submit);
    scheduler.run();
  }

  @Test
  void probesThatMeetNobodyWaitOutTheirTimeoutsSideBySide() throws Exception {
    scheduler = scheduler(Duration.ofSeconds(1));
    port.script = request -> List.of();
    List<Integer> sentByTheFirstTimeout = new ArrayList<>();
    Target nearSwitch = new Target();
    for (int each = 0; each < 6; each++) {
      scheduler.submit(
          smp(nearSwitch, each)
              .probing()
              .retriedIf(false)
              .otherwise(failure -> sentByTheFirstTimeout.add(port.sent.size())));
    }
    scheduler.pump();
    assertThat(port.sent).as("at first, the node's share").hasSize(2);
    scheduler.run();
    assertThat(sentByTheFirstTimeout).hasSize(6).allMatch(sent -> sent > 2);
  }

  @Test
  void fillsBothWindowsAndCountsEveryKindOfRequestAgainstItsNode() throws Exception {
    for (int node = 1; node <= 10; node++) {
      Target target = new Target();
      for (int each = 0; each < 6; each++) {
        scheduler.submit(smp(target, node));
        int number = node;
        scheduler.submit(counters(target, node).with(mad -> mad.set(Mad.MODIFIER, number)));
      }
    }
    Map<String, Long> most = new HashMap<>();
    port.beforeReceive =
        () ->
            port.arrivals.stream()
                .map(Arrival::mad)
                .flatMap(mad -> Stream.of(mad.madClass().name(), "node " + mad.get(Mad.MODIFIER)))
                .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                .forEach(
                    (key, count) ->
                        most.merge(key.startsWith("node") ? "node" : key, count, Math::max));

    scheduler.run();

    assertThat(most).isEqualTo(Map.of("DIRECTED_ROUTE", 3L, "PERFORMANCE", 5L, "node", 2L));
    assertThat(outcomes).hasSize(120);
  }

  @Test
  void sendsLowerRanksFirstAndSkipsWhatIsNoLongerWanted() throws Exception {
    run(
        smp(new Target(), 1).ranked(9),
        smp(new Target(), 2).ranked(5).onlyIf(() -> false),
        smp(new Target(), 3));

    assertThat(outcomes).containsExactly("SKIPPED 2", "answer 3", "answer 1");
    assertThat(scheduler.statistics().sent()).isEqualTo(2);
  }

  @Test
  void retriesWithANewIdEachTimeAndThenGivesUp() throws Exception {
    port.script = request -> List.of(new Arrival.Expired(request.copy().cutTo(Mad.HEADER_SIZE)));

    run(smp(new Target(), 1));

    assertThat(outcomes).containsExactly("SILENT 1");
    assertThat(port.sent)
        .extracting(sent -> sent.mad().get(Mad.TRANSACTION_ID_LOW))
        .hasSize(3)
        .doesNotHaveDuplicates();
    assertThat(scheduler.statistics()).isEqualTo(new MadStatistics(3, 3, 0));
  }

  @Test
  void aSilentNodeEndsByOurOwnDeadlineAndDelaysNoOther() throws Exception {
    scheduler = scheduler(Duration.ofMillis(20));
    port.script =
        request -> request.get(Mad.MODIFIER) == 1 ? List.of() : List.of(reply(request.response(0)));
    Target other = new Target();

    run(smp(new Target(), 1), smp(other, 2), smp(other, 3), smp(other, 4));

    assertThat(outcomes).containsExactly("answer 2", "answer 3", "answer 4", "SILENT 1");
  }

  @Test
  void repliesThatWaitedThroughOurOwnPauseAreNotTimeouts() throws Exception {
    scheduler = scheduler(Duration.ofMillis(1));
    port.beforeReceive = () -> LockSupport.parkNanos(3_000_000);

    run(smp(new Target(), 1), smp(new Target(), 2), smp(new Target(), 3));

    assertThat(scheduler.statistics()).isEqualTo(new MadStatistics(3, 0, 0));
  }

  @Test
  void dropsAndCountsWhatIsLateDoubledShortOrNonsense() throws Exception {
    port.script =
        request -> {
          Mad good = request.response(0);
          good.data().set(PortInfo.LID, 7);
          return Stream.of(
                  good.copy().set(Mad.TRANSACTION_ID_LOW, 999),
                  good.copy().cutTo(10),
                  good.copy().cutTo(100),
                  good.copy().set(Mad.CLASS, 4),
                  good.copy().set(Mad.METHOD, Mad.GET),
                  good.copy().set(Mad.ATTRIBUTE_ID, 0x11),
                  good.copy().set(Mad.MODIFIER, 2),
                  request.response(0),
                  good,
                  good)
              .map(ScriptedTransport::reply)
              .toList();
        };

    run(smp(new Target(), 1).expecting(data -> data.get(PortInfo.LID) == 7));
    scheduler.pump();

    assertThat(outcomes).containsExactly("answer 1");
    assertThat(scheduler.statistics()).isEqualTo(new MadStatistics(1, 0, 9));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 3, answer 1",
    "1, 99, BUSY 1",
    "12, 1, UNSUPPORTED 1",
    "28, 1, REFUSED 1",
    "768, 1, REFUSED 1"
  })
  void asksABusyAgentAgainAndTakesARefusalAsFinal(int status, int times, String outcome)
      throws Exception {
    scheduler = scheduler(Duration.ofMillis(16));
    port.script =
        request -> List.of(reply(request.response(port.sent.size() <= times ? status : 0)));

    run(smp(new Target(), 1));

    assertThat(outcomes).containsExactly(outcome);
  }

  @ParameterizedTest
  @CsvSource({"1, counters", "99, REFUSED"})
  void followsARedirectButNotForEver(int times, String outcome) throws Exception {
    port.script =
        request -> {
          Mad response = request.response(port.sent.size() <= times ? Mad.STATUS_REDIRECT : 0);
          response
              .data()
              .set(ClassPortInfo.REDIRECT_LID, 44)
              .set(ClassPortInfo.REDIRECT_QP, 7)
              .set(ClassPortInfo.REDIRECT_SL, 3);
          response
              .data()
              .set(ClassPortInfo.REDIRECT_Q_KEY, 5)
              .set(ClassPortInfo.REDIRECT_P_KEY, 0x8001);
          return List.of(reply(response));
        };

    run(counters(new Target(), 4));

    assertThat(outcomes).containsExactly(outcome);
    assertThat(port.sent.get(1).to()).isEqualTo(new MadAddress(44, 7, 5, 3, 2, null));
  }

  @Test
  void answersAReportAtItsSourceWithAllOfItsIdAndNoTimeout() throws Exception {
    scheduler.claimReports(report -> outcomes.add("report"));
    Mad report =
        new Mad().begin(MadClass.SUBNET_ADMINISTRATION, Mad.REPORT, NoticeAttribute.ATTRIBUTE, 0);
    port.arrivals.add(reply(report.set(Mad.TRANSACTION_ID, 0x1122334455667788L)));

    scheduler.pump();

    ScriptedTransport.Sent answer = port.sent.get(0);
    assertThat(answer.mad().get(Mad.METHOD)).isEqualTo(0x86);
    assertThat(answer.mad().getLong(Mad.TRANSACTION_ID)).isEqualTo(0x1122334455667788L);
    assertThat(answer.to()).isEqualTo(ScriptedTransport.FAR_END);
    assertThat(answer.timeoutMillis()).isZero();
    assertThat(outcomes).containsExactly("report");
  }

  @Test
  void aTimeoutWithOurLinkDownEndsTheRun() {
    port.script = request -> List.of(new Arrival.Expired(request));
    port.link = PhysicalState.POLLING;

    assertThatThrownBy(() -> run(smp(new Target(), 1)))
        .hasMessageContaining("mlx5_0:1 has lost its link");
  }

  @Test
  void aCancelledRunEndsAndClosingLetsRepliesLandFirst() {
    scheduler.cancel();
    assertThatThrownBy(() -> run(smp(new Target(), 1), smp(new Target(), 2)))
        .hasMessageContaining("interrupted");
    assertThat(port.arrivals).hasSize(2);

    scheduler.close();

    assertThat(port.arrivals).isEmpty();
    assertThat(port.closed).isTrue();
  }

  @Test
  void aClassThatThePortMayNotSendIsUnsupportedAndEndsNothing() throws Exception {
    port.refusedClass = MadClass.PERFORMANCE;

    run(counters(new Target(), 4), smp(new Target(), 1));

    assertThat(outcomes).containsExactlyInAnyOrder("UNSUPPORTED", "answer 1");
    assertThat(port.sent).hasSize(1);
  }
}
