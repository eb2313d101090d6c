package io.fabricbeans.state.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The past is read through the cables that there were then. */
class RecablingTest extends WithHistory {
  private static final PortId SPARE = new PortId(TREE.leaf(3), 9);
  private static final String OLD_CABLE = "leaf02[1] <-> node0005 mlx5_0[1]";

  /** node0005 goes from leaf02 to leaf03, and node0009 the other way. */
  private void swap() {
    watch.sim.port(TREE.downlink(9)).moveCableTo(SPARE);
    watch.sim.port(TREE.downlink(5)).moveCableTo(TREE.downlink(9));
    watch.sim.port(SPARE).moveCableTo(TREE.downlink(5));
  }

  @Test
  void theErrorsCheckBlamesNoNewcomerForWhatItsPortHadCounted() {
    takeErrors(TREE.downlink(5), 5000);
    run(1);
    swap();
    watch.sweep();
    run(1);

    assertThat(watch.findings("errors")).singleElement().asString().contains("node0005");
    assertThat(watch.check("node", "node=node0009").verdict().status()).isEqualTo(Status.WARNING);

    run(15);
    takeErrors(TREE.downlink(5), 5000);
    assertThat(watch.findings("errors")).singleElement().asString().contains("node0009");
  }

  @ParameterizedTest
  @ValueSource(strings = {"seen", "accepted", "while stopped", "and then both go down"})
  void errorsStayWithTheHostThatTookThem(String how) {
    takeErrors(TREE.downlink(5), 5000);
    if (how.equals("while stopped")) {
      watch.close();
      swap();
      watch.pass(Duration.ofMinutes(1));
      watch.start();
    } else {
      swap();
    }
    watch.sweep();
    run(2);
    takeErrors(TREE.downlink(5), 7);
    if (how.equals("accepted")) {
      watch.call("acceptBaseline", "all");
    } else if (how.endsWith("down")) {
      Stream.of(5, 9).forEach(host -> watch.sim.port(TREE.hostPort(host)).unlink());
    }
    watch.sweep();

    assertThat(errors("node0005", "1h", "cable", "count")).containsExactly(OLD_CABLE + " 5000");
    assertThat(errors("node0009", "1h", "cable", "count"))
        .containsExactly("leaf02[1] <-> node0009 mlx5_0[1] 7");
    assertThat(errors("leaf02:1", "1h", "count")).containsExactly("5000", "7");
    assertThat(explain("node0005", "1h", "", "text"))
        .anyMatch(text -> text.startsWith(OLD_CABLE + ": SymbolErrorCounter +5000"))
        .noneMatch(text -> text.contains("+7"));
    assertThat(explain("node0009", "1h", "", "text")).noneMatch(text -> text.contains("+500"));
    assertThat(rows(watch.call("top", "errors", "1h", "", 2), "port", "peer"))
        .containsExactly("leaf02[1] node0005 mlx5_0[1]", "leaf02[1] node0009 mlx5_0[1]");
    assertThat(rows(watch.call("report", "1h", ""), "section", "subject"))
        .containsSubsequence("worst " + OLD_CABLE, "worst leaf02[1] <-> node0009 mlx5_0[1]");
  }

  @Test
  void aLeafsUplinksCountOnlyWhileTheHostWasOnIt() {
    takeErrors(TREE.uplink(2, 1), 300);
    watch.bounce(TREE.uplink(3, 2));
    run(5);
    swap();
    watch.sweep();
    run(1);
    takeErrors(TREE.uplink(2, 1), 40);

    assertThat(explain("node0005", "1h", "", "text"))
        .anyMatch(text -> text.contains("SymbolErrorCounter +300 "))
        .noneMatch(text -> text.contains("spine02"));
    assertThat(explain("node0009", "1h", "", "text"))
        .anyMatch(text -> text.contains("SymbolErrorCounter +40 "))
        .anyMatch(text -> text.contains("spine02"));
  }

  @Test
  void anOutageStaysWithTheHostThatWasAway() {
    watch.sim.port(TREE.downlink(5)).unlink();
    run(6);
    watch.sim.port(TREE.downlink(5)).relink();
    run(5);
    swap();
    watch.sweep();
    run(1);

    assertThat(explain("node0009", "1h", "3m", "text")).isEmpty();
    assertThat(explain("node0005", "1h", "3m", "kind")).containsExactly("drop");
    assertThat(rows(watch.call("report", "1h", "3m"), "text"))
        .anyMatch(text -> text.endsWith("Away: node0005 for 6m"));
  }

  @Test
  void trafficIsRankedWithThePeerThatItWentTo() {
    for (int minute = 0; minute < 10; minute++) {
      watch.sim.port(TREE.downlink(5)).add(Counter.XMIT_DATA, 1_000_000);
      run(1);
    }
    swap();
    watch.sweep();
    run(10);

    assertThat(rows(watch.call("top", "traffic", "1h", "", 1), "port", "peer"))
        .containsExactly("leaf02[1] node0005 mlx5_0[1]");
  }

  @Test
  void aManagedSwitchThatHasLeftTheBaselineKeepsItsShortName() {
    watch.sim.node(TREE.spine(3)).describeAs("MF0;core3:MQM8700/U1");
    watch.sweep();
    takeErrors(TREE.uplink(2, 3), 5000);
    watch.sim.node(TREE.spine(3)).unlink();
    watch.sweep();
    watch.call("acceptBaseline", "all");
    run(1);

    assertThat(errors("leaf02", "1h", "cable"))
        .singleElement()
        .asString()
        .contains("core3 (" + TREE.spine(3) + ")");
  }

  @Test
  void aNodeThatHasLeftTheBaselineKeepsItsName() {
    takeErrors(TREE.downlink(5), 5000);
    watch.sim.port(TREE.downlink(5)).unlink();
    watch.sweep();
    watch.call("acceptBaseline", "all");
    run(1);

    assertThat(errors("leaf02", "1h", "cable"))
        .containsExactly("leaf02[1] <-> node0005 mlx5_0 (" + TREE.host(5) + ")[1]");
  }

  @Test
  void aHostKeepsThePastOfAnAdapterThatWasReplaced() {
    takeErrors(TREE.hostPort(5), 5000);
    // The adapter of node0009 stands in for a new one.
    watch.sim.port(TREE.downlink(5)).moveCableTo(SPARE);
    watch.sim.port(SPARE).unlink();
    watch.sim.port(TREE.downlink(9)).moveCableTo(TREE.downlink(5));
    watch.sim.node(TREE.host(9)).describeAs("node0005 mlx5_0");
    watch.sweep();
    watch.call("acceptBaseline", "all");
    run(1);

    assertThat(errors("node0005", "1h", "count")).containsExactly("5000");
    assertThat(explain("node0005", "1h", "", "text")).anyMatch(text -> text.contains("+5000"));
  }

  @Test
  void aHostWhosePortHasGoneToAnotherIsStillMissed() {
    watch.sim.port(TREE.downlink(5)).moveCableTo(SPARE);
    watch.sim.port(SPARE).unlink();
    watch.sim.port(TREE.downlink(9)).moveCableTo(TREE.downlink(5));
    watch.sweep();
    run(10);

    assertThat(explain("node0005", "5m", "", "kind")).containsExactly("drop");
  }
}
