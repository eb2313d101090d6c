package io.fabricbeans.outputs.nagios.passive;

import static io.fabricbeans.outputs.nagios.passive.Results.LINKS;
import static io.fabricbeans.outputs.nagios.passive.Results.host;
import static io.fabricbeans.outputs.nagios.passive.Results.result;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutboxTest {
  private final Outbox outbox = new Outbox(3, new Receiver.Pace(1, Duration.ZERO));

  private List<String> drain() throws InterruptedException {
    List<String> texts = new ArrayList<>();
    while (outbox.size() > 0) {
      Result next = outbox.take(Duration.ofSeconds(1));
      texts.add(next.verdict().summary().text());
      outbox.done(next);
    }
    return texts;
  }

  @Test
  void keepsTheLatestOfEachServiceMostUrgentFirstWithinItsBound() throws InterruptedException {
    outbox.offer(result(host("a"), "a repeated"), Outbox.Urgency.ROUTINE);
    outbox.offer(result(host("b"), "b changed"), Outbox.Urgency.HOST_CHANGE);
    outbox.offer(result(host("c"), "c repeated"), Outbox.Urgency.ROUTINE);

    assertThat(outbox.offer(result(host("d"), "d"), Outbox.Urgency.HOST_CHANGE)).isFalse();
    outbox.offer(result(host("c"), "c changed"), Outbox.Urgency.HOST_CHANGE);
    outbox.offer(result(host("b"), "b repeated"), Outbox.Urgency.ROUTINE);
    outbox.offer(result(LINKS, "links"), Outbox.Urgency.CHECK);
    outbox.retry(result(LINKS, "older links"));

    assertThat(drain()).containsExactly("links", "b repeated", "c changed", "a repeated");
  }

  @Test
  void keepsAResultThatCameWhileTheOneBeforeWasUnderWay() throws InterruptedException {
    outbox.offer(result(LINKS, "down", 1), Outbox.Urgency.CHECK);
    Result underWay = outbox.take(Duration.ofSeconds(1));
    outbox.offer(result(LINKS, "up"), Outbox.Urgency.CHECK);
    outbox.done(underWay);

    assertThat(drain()).containsExactly("up");
  }

  @Test
  void sendsSeveralAtOnceButNeverTwoOfAServiceCloseTogether() throws InterruptedException {
    Outbox paced = new Outbox(100, new Receiver.Pace(4, Duration.ofHours(1)));
    Stream.of("a", "b", "c", "d")
        .forEach(name -> paced.offer(result(host(name), name), Outbox.Urgency.ROUTINE));
    Result first = paced.take(Duration.ZERO);
    assertThat(paced.take(Duration.ZERO).service()).isEqualTo(host("b"));
    assertThat(paced.take(Duration.ZERO).service()).isEqualTo(host("c"));
    assertThat(paced.take(Duration.ZERO)).as("routine leaves room").isNull();

    paced.offer(result(LINKS, "news"), Outbox.Urgency.CHECK);
    paced.done(paced.take(Duration.ZERO));
    paced.offer(result(host("a"), "changed"), Outbox.Urgency.HOST_CHANGE);
    assertThat(paced.take(Duration.ZERO)).as("a is under way").isNull();
    paced.done(first);
    assertThat(paced.take(Duration.ZERO).service()).isEqualTo(host("d"));
  }
}
