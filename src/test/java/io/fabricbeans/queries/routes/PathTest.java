package io.fabricbeans.queries.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.Watch;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PathTest {
  private final Blueprint fabric = Blueprint.tree(1, 2, 2, 2, 1, 1);
  private final Watch watch = new Watch(fabric.topology()).start();

  @AfterEach
  void stop() {
    watch.close();
  }

  private List<CompositeData> hops(String from, String to) {
    return List.of((CompositeData[]) watch.call("path", from, to));
  }

  private CompositeData last() {
    List<CompositeData> hops = hops("node0001 mlx5_0", "node0003 mlx5_0");
    return hops.get(hops.size() - 1);
  }

  @Test
  void hostsArePairedByRailAtTwoSmpsASwitch() {
    long before = watch.sim.network().requests().smps();
    assertThat(hops("node0001", "node0003"))
        .extracting(
            hop ->
                hop.get("route")
                    + " "
                    + hop.get("inPort")
                    + " "
                    + hop.get("node")
                    + " "
                    + hop.get("outPort"))
        .containsExactly(
            "1 null node0001 mlx5_0 1",
            "1 1 leaf1 3",
            "1 1 spine1 3",
            "1 3 leaf3 1",
            "1 1 node0003 mlx5_0 null",
            "2 null node0001 mlx5_1 1",
            "2 1 leaf2 3",
            "2 2 spine1 4",
            "2 3 leaf4 1",
            "2 1 node0003 mlx5_1 null");
    assertThat(watch.sim.network().requests().smps() - before).isEqualTo(12);
  }

  @Test
  void aLoopADeadEndAndASilentSwitchAreNamed() {
    Guid target = fabric.guid("node0003 mlx5_0");
    Guid spine = fabric.guid("spine1");
    watch.sim.tables().misroute(spine, target, 1);
    assertThat(last().get("problem"))
        .asString()
        .endsWith("is sent in a loop: leaf1 -> spine1 -> leaf1");
    watch.sim.tables().misroute(spine, target, 9);
    assertThat(last().get("problem")).isEqualTo("the route leaves by spine1[9], which is down");
    watch.sim.tables().misroute(spine, target, FabricSource.NO_PORT);
    assertThat(last().get("end")).isEqualTo("dead end");
    watch.sim.node(spine).loss(1);
    assertThat(last().get("end")).isEqualTo("unknown");
  }

  @Test
  void aHopTellsOfAdaptiveRoutingAndOfItsCablesFindings() {

    watch.sim.port(fabric.port("spine1", 3)).add(Counter.SYMBOL_ERRORS, 5000);
    watch.poll();
    CompositeData spine = hops("node0001 mlx5_0", "node0003 mlx5_0").get(2);
    assertThat(hops("node0001 mlx5_0", "node0003 mlx5_0"))
        .extracting(hop -> hop.get("adaptive"))
        .containsExactly(false, true, true, false, false);
    assertThat(spine.get("rate")).isEqualTo("4X HDR");
    assertThat((String[]) spine.get("findings"))
        .singleElement()
        .asString()
        .contains("SymbolErrorCounter");
  }

  @Test
  void callsAreRationedAndSeveralHostsAreNoEnd() {
    assertThatThrownBy(() -> hops("node[0001-0002]", "node0003"))
        .hasMessageContaining("one host, node or port");
    assertThatThrownBy(() -> IntStream.range(0, 200).forEach(n -> last()))
        .hasMessageContaining("try again in");
    watch.pass(Duration.ofSeconds(5));
    assertThat(last().get("end")).isEqualTo("arrived");
  }
}
