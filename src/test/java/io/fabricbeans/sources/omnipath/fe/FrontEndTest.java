package io.fabricbeans.sources.omnipath.fe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.sources.omnipath.Bench;
import io.fabricbeans.sources.omnipath.ManagerSession;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.ImageRecord;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.sim.BadReply;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrontEndTest {
  private static final Duration PATIENT = Duration.ofSeconds(30);

  private final Bench bench = new Bench();

  @AfterEach
  void stop() {
    bench.close();
  }

  /** On a loaded machine, even connecting may take longer than a short timeout. */
  private ManagerSession connect(int timeoutMillis) {
    return await()
        .atMost(PATIENT)
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .until(bench.way(Duration.ofMillis(timeoutMillis))::connect, Objects::nonNull);
  }

  @ParameterizedTest
  @CsvSource({
    "STALL_MID_FRAME, 300, did not answer within 300 ms",
    "ANSWER_LATE, 300, did not answer within 300 ms",
    "HUGE_LENGTH, 30000, a frame of 4294967280 bytes",
    "CLOSE, 30000, closed the connection",
    "NOT_A_FRONT_END, 30000, does not speak the protocol"
  })
  void aFaultEndsTheSessionWithItsCauseAndTheNextOneWorks(BadReply fault, int millis, String cause)
      throws Exception {
    CountDownLatch injected = new CountDownLatch(1);
    bench.frontEnd.inject(
        request -> {
          injected.countDown();
          return Optional.of(fault)
              .filter(unused -> request.attribute() == ManagerTable.NODES.attribute());
        });
    try (ManagerSession session = connect(millis)) {
      assertThatThrownBy(() -> session.table(ManagerTable.NODES))
          .isInstanceOf(FabricException.class)
          .hasMessageContaining(cause)
          .hasMessageContaining(":" + bench.frontEnd.port());
      assertThatThrownBy(() -> session.table(ManagerTable.LINKS)).hasMessageContaining(cause);
    }
    injected.await();

    try (ManagerSession session = bench.way(PATIENT).connect()) {
      assertThat(session.table(ManagerTable.LINKS)).hasSize(24);
    }
  }

  @Test
  void aLateReplyIsDroppedAndNeverTakenForTheNextOne() throws Exception {
    try (ManagerSession impatient = connect(300);
        ManagerSession session = bench.way(PATIENT).connect()) {
      session.image(ImageRecord.LIVE);
      bench.frontEnd.inject(
          request ->
              Optional.of(BadReply.ANSWER_LATE)
                  .filter(unused -> request.payload().get(CountersRecord.LID) == 1));
      assertThatThrownBy(() -> impatient.counters(ImageRecord.LIVE, 1, 1))
          .isInstanceOf(FabricException.class);

      Watch.until(
          () -> {
            assertThat(session.counters(ImageRecord.LIVE, 2, 1).get(CountersRecord.LID))
                .isEqualTo(2);
            return session.statistics().dropped() == 1;
          });
    }
  }

  @Test
  void noticesBetweenRepliesChangeNoAnswerAndBecomeHints() throws Exception {
    try (FabricSource calm = bench.open();
        FabricSource pestered = bench.open()) {
      Topology expected = calm.discover(count -> {}).topology();
      List<Notice> heard = new CopyOnWriteArrayList<>();
      NoticeSource notices = pestered.subscribe(heard::add);
      bench.frontEnd.inject(request -> Optional.of(BadReply.NOTICE_FIRST));

      Survey survey = pestered.discover(count -> {});

      assertThat(survey.topology()).isEqualTo(expected);
      assertThat(survey.samples()).hasSize(24);
      assertThat(notices.reach()).isEqualTo(NoticeSource.Reach.HINTS);
      assertThat(heard)
          .as("a burst is merged")
          .isNotEmpty()
          .hasSizeLessThan((int) survey.mads() / 2);
    }
  }

  @Test
  void aConnectionThatIsLostWhileIdleIsToldAtOnce() throws Exception {
    try (FabricSource source = bench.open()) {
      source.discover(count -> {});
      List<Notice> heard = new CopyOnWriteArrayList<>();
      NoticeSource notices = source.subscribe(heard::add);
      assertThat(notices.health().working()).isTrue();

      bench.frontEnd.dropConnections();

      Watch.until(() -> !heard.isEmpty());
      assertThat(notices.health().working()).isFalse();
    }
  }

  @Test
  void aPortWhereNothingListensIsNamed() throws IOException {
    // Bound but not listening, so that the port stays ours and refuses.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress("127.0.0.1", 0));
      FrontEnd absent =
          new FrontEnd("127.0.0.1", reserved.getLocalPort(), null, false, PATIENT, false);

      assertThatThrownBy(absent::open)
          .isInstanceOf(FabricException.class)
          .hasMessageContaining(absent.label() + " cannot be reached");
    }
  }
}
