package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.queries.slurm.HostState;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An adapter's host is what the baseline knows, whatever root on that host writes into it. */
@Tag("slow")
class NameClaimsTest extends EightRails {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "node0004 mlx5_2",
        "node0004 mlx5_9",
        "NODE0004.cluster mlx5_9",
        "node0004",
        "mlx5_9 node0004",
        "other mlx5_2"
      })
  void aClaimDrainsNoOtherHostAndSparesNotItsOwn(String claim) {
    startWithout();
    node("node0003 mlx5_2").describeAs(claim);
    settle();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .startsWith("WARNING")
        .contains("node0003");
    assertThat(watch.findings("audit")).isEmpty();

    watch.sim.port(port("node0003 mlx5_2")).trainAt(new LinkRate(Width.X1, Speed.HDR));
    settle();
    restart();
    assertReady("node0004", 8);
    assertCritical("node0003");
    accept("node0004");
    assertReady("node0004", 8);
    assertCritical("node0003");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        FACTORY,
        "localhost mlx5_0",
        "",
        "Quantum Aggregation Node",
        "login1.elsewhere mlx5_0"
      })
  void aHostCannotShedItsName(String description) {
    fabric.cable("login1 mlx5_0", "leaf2");
    startWithout();
    node("login1 mlx5_0").describeAs(description);
    settle();
    node("login1 mlx5_0").describeAs("node0004 mlx5_9");
    settle();
    node("login1 mlx5_0").unlink();
    settle();

    assertCritical("login1");
    assertReady("node0004", 8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"node0004 mlx5_0", "node0004 mlx5_9", "node0004.cluster mlx5_9"})
  void aNewcomerCannotJoinAHostByNamingIt(String claim) {
    startWithout("spare card");
    settle();
    node("spare card").describeAs(claim).relink();
    settle();
    assertThat(watch.findings("topology")).singleElement().asString().contains("node0004");
    assertThat(watch.findings("audit")).isEmpty();

    node("spare card").unlink();
    settle();
    assertReady("node0004", 8);
  }

  @ParameterizedTest
  @ValueSource(strings = {"node0003", "node0033", "all"})
  void aRenameIsOneFindingThatAnAcceptEnds(String target) {
    startWithout();
    for (int rail = 0; rail < 8; rail++) {
      node("node0003 mlx5_" + rail).describeAs("node0033 mlx5_" + rail);
    }
    settle();
    assertThat(watch.findings("topology"))
        .singleElement()
        .asString()
        .contains("node0003", "node0033");
    assertReady("node0003", 8);

    assertThat(accept(target)).contains("node0033");
    restart();
    assertReady("node0033", 8);
    assertThat(hosts()).map(HostState::host).doesNotContain("node0003");
    assertThat(watch.findings("topology")).isEmpty();
  }

  @Test
  void aRebootThroughPlaceholdersAndAnotherSpellingAreNoFinding() {
    startWithout();
    for (String description : List.of(FACTORY, "localhost mlx5_2", "Node0003.cluster mlx5_2")) {
      node("node0003 mlx5_2").describeAs(description);
      settle();
      assertThat(watch.findings("topology")).isEmpty();
      assertReady("node0003", 8);
    }
  }

  @Test
  void aNewHostMayNameItsAdaptersOneByOne() {
    startWithout("login1 mlx5_0", "login1 mlx5_1");
    settle();
    node("login1 mlx5_0").relink();
    watch.sweep();
    watch.poll();
    node("login1 mlx5_1").relink();
    settle();

    assertThat(watch.findings("topology")).isEmpty();
    assertReady("login1", 2);
  }

  @Test
  void anAdapterThatHasLongHadNoNameCannotJoinAHostThatArrives() {
    prepareWithout("login1 mlx5_0", "spare card");
    node("spare card").describeAs(FACTORY).relink();
    watch.start();
    settle();
    node("login1 mlx5_0").relink();
    watch.sweep();

    node("spare card").describeAs("login1 mlx5_1");
    settle();
    node("spare card").unlink();
    settle();

    assertReady("login1", 1);
  }

  @Test
  void aHostThatHasLongHadNoNameMayNameItsAdaptersOneByOne() {
    List<String> adapters = List.of("login1 mlx5_0", "login1 mlx5_1");
    prepareWithout(adapters.toArray(String[]::new));
    adapters.forEach(name -> node(name).describeAs(FACTORY).relink());
    watch.start();
    settle();

    for (String name : adapters) {
      node(name).describeAs(name);
      watch.sweep();
    }

    assertReady("login1", 2);
  }

  @Test
  void aHostThatGetsTheAdapterThatItsNeighboursHaveIsWholeAtOnce() {
    startWithout("node0003 mlx5_7");
    settle();
    move("node0003 mlx5_7", "leaf2");
    settle();

    assertThat(watch.findings("topology")).isEmpty();
    assertReady("node0003", 8);
  }

  @Test
  void anyOtherAdapterThatAHostGainsIsOneFindingThatAnAcceptEnds() {
    startWithout("node0003 mlx5_8");
    settle();
    node("node0003 mlx5_8").relink();
    settle();
    assertThat(watch.findings("topology")).hasSize(1);
    assertReady("node0003", 8);

    accept("node0003");
    assertThat(watch.findings("topology")).isEmpty();
    assertReady("node0003", 9);
  }

  @Test
  void aHostCannotPassOneAdapterOffAsAnotherThatIsDead() {
    startWithout();
    node("node0003 mlx5_2").unlink();
    node("node0003 mlx5_3").describeAs("node0003 mlx5_2");
    settle();

    assertCritical("node0003");
  }
}
