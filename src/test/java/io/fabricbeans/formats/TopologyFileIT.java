package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.testbed.Ibsim;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the topology format against the programs that define it. */
class TopologyFileIT {
  @TempDir Path folder;

  @Test
  void ibsimLoadsWhatWeWriteAndWeReadWhatIbnetdiscoverMakesOfIt() throws Exception {
    FatTree tree = new FatTree(2, 2, 2, 2, new LinkRate(Width.X4, Speed.HDR));
    Map<Guid, Node> nodes = new LinkedHashMap<>(tree.topology().nodes());
    Node host = nodes.get(tree.host(2));
    String hostile = "\" w=0 lid 9\ndo Quit\n" + "x".repeat(400);
    nodes.put(host.guid(), new Node(host.guid(), hostile, host.hardware(), host.ports()));
    Topology written = Topology.of(nodes.values(), tree.hostPort(1));

    try (Ibsim ibsim = Ibsim.start(written)) {
      for (String option : List.of("--full", "--grouping")) {
        String output = ibsim.run(tree.host(1), "ibnetdiscover", option);
        Topology read = TopologyFile.read(Files.writeString(folder.resolve("found"), output));

        assertThat(read.origin()).isEqualTo(written.origin());
        assertThat(read.ports()).containsExactlyInAnyOrderElementsOf(written.ports().toList());
        assertThat(read.node(tree.leaf(3))).isEqualTo(written.node(tree.leaf(3)));
        assertThat(read.node(host.guid()).description()).startsWith("' w=0 lid 9 do Quit xxx");
      }
    }
  }
}
