package io.fabricbeans.outputs.http.jolokia;

import static io.fabricbeans.monitor.Watch.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A reader races the publishing of snapshots, and must never get parts of two. */
@Tag("slow")
class OneMomentTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int CHANGES = 100;

  private final Watch watch = new Watch();

  @AfterEach
  void stop() {
    watch.close();
  }

  /** Each of these attributes changes when a leaf goes. */
  static Stream<Arguments> beans() {
    return Stream.of(
        Arguments.of(BeanNames.check(Watch.FABRIC, "topology"), "Status,ExitCode"),
        Arguments.of(
            BeanNames.fabric(Watch.FABRIC), "SwitchCount,HcaCount,LinkCount,HostsUp,HostsDown"),
        Arguments.of(
            BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, TREE.leaf(3)),
            "Reachable,Lid,ActivePortCount"),
        Arguments.of(
            BeanNames.port(Watch.FABRIC, TREE.uplink(3, 1)),
            "Reachable,State,RateGbps,PeerName,Width"));
  }

  @ParameterizedTest
  @MethodSource("beans")
  void oneReadSeesOneSnapshot(ObjectName bean, String attributes) throws Exception {
    watch.start();
    JolokiaAgent agent = new JolokiaAgent(watch.server);
    String exact = "/read/" + bean + "/" + attributes;
    String pattern = "/read/" + bean + ",*/" + attributes;
    List<Callable<Object>> readers =
        List.of(
            () -> watch.server.getAttributes(bean, attributes.split(",")).toString(),
            () -> jolokia(agent, exact),
            () -> jolokia(agent, pattern));
    Set<Object> whole = new HashSet<>();
    for (boolean linked : List.of(false, true)) {
      change(linked);
      for (Callable<Object> reader : readers) {
        whole.add(reader.call());
      }
    }
    assertThat(whole).hasSize(2 * readers.size());

    CompletableFuture<Void> publishing =
        CompletableFuture.runAsync(
            () -> {
              for (int n = 0; n < CHANGES; n++) {
                change(n % 2 == 1);
              }
            });
    Set<Object> seen = new HashSet<>();
    do {
      for (Callable<Object> reader : readers) {
        seen.add(reader.call());
      }
    } while (!publishing.isDone());

    publishing.get();
    assertThat(seen).isSubsetOf(whole);
  }

  private void change(boolean linked) {
    if (linked) {
      watch.sim.node(TREE.leaf(3)).relink();
    } else {
      watch.sim.node(TREE.leaf(3)).unlink();
    }
    watch.fabric().sweep();
  }

  private JsonNode jolokia(JolokiaAgent agent, String path) throws Exception {
    try (var exchange =
        new JolokiaExchange(
            agent,
            watch.server,
            false,
            new ReadLimits(1000, 1000),
            new HeavyReads(1, Duration.ZERO))) {
      return JSON.readTree(JSON.writeValueAsString(exchange.handleGetRequest("", path, Map.of())))
          .required("value");
    }
  }
}
