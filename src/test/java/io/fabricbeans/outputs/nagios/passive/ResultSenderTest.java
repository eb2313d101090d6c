package io.fabricbeans.outputs.nagios.passive;

import static io.fabricbeans.outputs.nagios.passive.Results.LINKS;
import static io.fabricbeans.outputs.nagios.passive.Results.host;
import static io.fabricbeans.outputs.nagios.passive.Results.result;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.model.RefusedException;
import io.fabricbeans.outputs.nagios.Service;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResultSenderTest implements Receiver {
  private final List<String> received = new CopyOnWriteArrayList<>();
  private final Set<Service> unknown = ConcurrentHashMap.newKeySet();
  private volatile boolean down;
  private final ResultSender sender =
      new ResultSender(this, Duration.ofMillis(10), Duration.ofSeconds(30));

  @Override
  public Pace pace() {
    return new Pace(1, Duration.ZERO);
  }

  @Override
  public String name() {
    return "receiver";
  }

  @Override
  public void send(Result result) throws IOException, RefusedException {
    if (down) {
      throw new IOException("Connection refused");
    }
    if (unknown.contains(result.service())) {
      throw new RefusedException("no such service");
    }
    received.add(result.verdict().summary().text());
  }

  @AfterEach
  void close() {
    sender.close();
  }

  @Test
  void aReceiverThatIsDownShowsAndThenGetsTheFinalState() {
    down = true;
    for (String text : List.of("first", "second", "final")) {
      sender.offer(result(LINKS, text), Outbox.Urgency.CHECK);
    }
    await()
        .until(() -> sender.health().detail().equals("Connection refused, with 1 result waiting"));
    assertThat(sender.health().working()).isFalse();

    down = false;

    await().until(() -> sender.health().working() && received.contains("final"));
    assertThat(received).endsWith("final").hasSizeLessThan(3);
  }

  @Test
  void aRefusedServiceHoldsUpNoOtherAndIsSentOnceItIsKnown() {
    unknown.addAll(List.of(LINKS, host("a"), host("gone")));
    for (Service service : List.of(LINKS, host("a"), host("gone"), host("b"))) {
      sender.offer(result(service, service.host()), Outbox.Urgency.ROUTINE);
    }
    await().until(() -> received.equals(List.of("b")));
    assertThat(sender.health().detail())
        .isEqualTo("refuses fabric-node on a and 2 more: no such service");

    unknown.removeAll(List.of(LINKS, host("a")));

    await().untilAsserted(() -> assertThat(received).contains("fabricbeans", "a"));
    await()
        .until(
            () -> {
              sender.retain(Set.of(LINKS, host("a"), host("b")));
              return sender.health().working();
            });
  }

  @Test
  void aPeerThatDripsBytesIsGivenUpAndShows() throws IOException {
    ScheduledExecutorService drip = Executors.newSingleThreadScheduledExecutor();
    try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        ResultSender stalled =
            new ResultSender(
                new NscaReceiver(
                    "127.0.0.1", server.getLocalPort(), NscaCipher.NONE, "", true, false),
                Duration.ofMinutes(1),
                Duration.ofSeconds(1))) {
      stalled.offer(result(LINKS, "news"), Outbox.Urgency.CHECK);
      try (Socket peer = server.accept()) {
        drip.scheduleAtFixedRate(
            () -> assertThatNoException().isThrownBy(() -> peer.getOutputStream().write(0)),
            0,
            300,
            TimeUnit.MILLISECONDS);

        await()
            .until(
                () ->
                    stalled
                        .health()
                        .detail()
                        .equals("it did not finish answering within 1 s, with 1 result waiting"));
        assertThat(stalled.health().working()).isFalse();
      }
    } finally {
      drip.shutdownNow();
    }
  }
}
