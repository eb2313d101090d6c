package io.fabricbeans.queries;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EventFilterTest {
  private static final FatTree TREE = Watch.TREE;

  private final Watch watch = new Watch().withoutOwnJudging().start();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<String> events(String target, String type) {
    return events(target, type, "");
  }

  private List<String> events(String target, String type, String to) {
    return Stream.of((CompositeData[]) watch.call("events", target, type, "", to, 0L))
        .map(event -> (String) event.get("message"))
        .toList();
  }

  @Test
  void aPortHasEachSilenceThatCoversItsCableAndNoOther() {
    for (String target : List.of("all", "leaf02", "node[0005-0006]", "leaf03", "leaf02[3]")) {
      watch.call("silence", target, "1h", "work");
    }
    for (String target : List.of("leaf02[2]", "node0006")) {
      assertThat(events(target, "silence"))
          .map(text -> text.split(" ", -1)[1])
          .containsExactly("all", "leaf02", "node[0005-0006]");
    }
  }

  @Test
  void eachCableOfASwitchThatWentHasItsOutage() {
    watch.sim.node(TREE.leaf(2)).unlink();
    watch.sweep();
    for (String target : List.of("leaf02[2]", "node0006", "spine01[2]")) {
      assertThat(events(target, "finding")).as(target).anyMatch(text -> text.contains("leaf02"));
    }
    assertThat(events("node0010", "finding")).isEmpty();
  }

  @Test
  void aHostThatJoinedAnOutageHasItsEndToo() {
    IntStream.of(5, 6, 7).forEach(host -> watch.sim.port(TREE.downlink(host)).unlink());
    watch.sweep();
    watch.sim.port(TREE.downlink(5)).relink();
    watch.sim.port(TREE.downlink(8)).unlink();
    watch.sweep();
    IntStream.of(6, 7, 8).forEach(host -> watch.sim.port(TREE.downlink(host)).relink());
    watch.sweep();
    watch.pollAfter(Duration.ofHours(2));
    for (String host : List.of("node0005", "node0008")) {
      assertThat(events(host, "finding.closed"))
          .as(host)
          .anyMatch(text -> text.startsWith("topology"));
    }
  }

  @Test
  void anEndAloneTakesInAllBeforeItAndAllOfItsSecond() {
    watch.pass(Duration.ofMillis(1500));
    watch.call("silence", "leaf02", "1h", "early");
    watch.pass(Duration.ofSeconds(1));
    watch.call("silence", "leaf03", "1h", "late");
    assertThat(events("all", "silence", "2030-06-01 12:00:01Z"))
        .singleElement()
        .asString()
        .contains("early");
  }

  @Test
  void noEventOfASilenceHasATimeOfDayWhichWouldBeOfOneZone() {
    watch.call("silence", "leaf02", "2h", "first");
    watch.pass(Duration.ofMinutes(30));
    watch.call("silence", "leaf02", "1m", "second");
    watch.pass(Duration.ofMinutes(2));
    watch.judge();
    assertThat(events("leaf02", "silence"))
        .hasSize(3)
        .noneMatch(text -> text.matches(".*\\d:\\d\\d.*"))
        .anyMatch(text -> text.contains("for 1m (second), in place of 'leaf02 for another 1h30m"));
  }
}
