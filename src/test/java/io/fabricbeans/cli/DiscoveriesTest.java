package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.InfinibandSettings;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiscoveriesTest {
  private final FatTree tree = FatTree.of(1, 2, 2);
  private final Simulator sim = new Simulator(tree.topology());
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();

  private Discoveries run(Simulator... hosts) throws FabricException {
    List<AttachmentFinder> finders =
        Stream.of(hosts)
            .<AttachmentFinder>map(host -> new InfinibandFinder(host, InfinibandSettings.DEFAULT))
            .toList();
    return Discoveries.run(
        finders, new Progress(new PrintStream(terminal, true, StandardCharsets.UTF_8), true));
  }

  @Test
  void theTableShowsEachCableOnceWithWhatIsWrongWithIt() throws Exception {
    sim.port(tree.downlink(2)).trainAt(new LinkRate(Width.X1, Speed.HDR));
    sim.node(tree.host(2)).describeAs("evil\n\u001b[2J");
    sim.node(tree.host(3)).silent(true);
    sim.node(tree.host(4)).counterSupport(CounterSupport.NARROW_ONLY);
    sim.port(tree.hostPort(4)).set(Counter.SYMBOL_ERRORS, 70_000);
    Discovery discovery = run(sim).found().get(0);
    StringWriter table = new StringWriter();

    new DiscoveryTable(discovery, discovery.names(Map.of(tree.spine(1), "top"))).write(table);

    assertThat(table.toString())
        .startsWith(
            """
            NODE    PORT  LID  PEER             PORT  LID  RATE    STATE   NOTES
            leaf01  1     5    node0001 mlx5_0  1     1    4X HDR  Active
            leaf01  2     5    evil  [2J        1     2    1X HDR  Active  \
            expected 4X HDR, LinkDownedCounter=1, peer LinkDownedCounter=1
            leaf01  3     5    top              1     7    4X HDR  Active
            leaf02  1     6    -                -     -    4X HDR  Active  no answer
            leaf02  2     6    node0004 mlx5_0  1     4    4X HDR  Active  peer SymbolErrorCounter>=65535
            leaf02  3     6    top              2     7    4X HDR  Active

            SIMULATED InfiniBand through mlx5_0:1: 3 switches, 3 adapters, 0 routers and 5 links, in\s\
            """);
    assertThat(discovery.complete()).isFalse();
    assertThat(discovery.warnings(Map.of()))
        .containsExactly("mlx5_0:1: nothing answered behind leaf02[1]");
  }

  @Test
  void withoutAManagerItSaysWhyThereAreNoCounters() throws Exception {
    sim.managers().none();

    assertThat(run(sim).found().get(0).warnings(Map.of()))
        .containsExactly(
            "mlx5_0:1: no master subnet manager answered",
            "mlx5_0:1: the counters of 12 linked ports could not be read");
  }

  @Test
  void twoPortsOnOneSubnetMakeOneDiscoveryWhoseProgressIsWipedAfterwards() throws Exception {
    sim.addLocalPort(tree.hostPort(4));

    assertThat(run(sim).found()).hasSize(1);
    assertThat(terminal.toString(StandardCharsets.UTF_8))
        .startsWith("\rDiscovering through mlx5_0:1: 1 node")
        .endsWith("  \r");
    assertThat(sim.openTransports()).isZero();
  }

  @Test
  void aPortThatIsDownIsAFailureThatNamesIt() {
    sim.port(tree.hostPort(1)).unlink();

    assertThatThrownBy(() -> run(sim))
        .isInstanceOf(FabricException.class)
        .hasMessageContaining("mlx5_0:1");
  }
}
