package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiscoverIT {
  private final FatTree tree = FatTree.of(2, 2, 2);

  @TempDir Path folder;

  private String topologyFile(Topology topology) throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(topology, text);
    return Files.writeString(folder.resolve("in.topo"), text).toString();
  }

  @Test
  void aSimulatedFileComesOutAsItWentIn() throws Exception {
    Topology topology = tree.at(new LinkRate(Width.X2, Speed.XDR)).topology();

    Run.Result result =
        Run.fabricbeans(
                "discover", "--topology", topologyFile(topology), "--format", "ibnetdiscover")
            .finish();

    assertThat(result.err()).isEmpty();
    assertThat(result.exit()).isZero();
    assertThat(result.firstLine()).isEqualTo("# SIMULATED");
    assertThat(TopologyFile.read(Files.writeString(folder.resolve("out.topo"), result.out())))
        .isEqualTo(topology);
  }

  @Test
  void aBrokenFileIsOneLine() throws Exception {
    Path broken = Files.writeString(folder.resolve("broken"), "Switch 4 \"s\"\n[1] \"h\"[1]\n");

    Run.Result result = Run.fabricbeans("discover", "--topology", broken.toString()).finish();

    assertThat(result.exit()).isOne();
    assertThat(result.err()).hasLineCount(1).contains(broken + ", line 2: ");
  }

  @Test
  void aSilentHostUnderIbsimGivesPartialJsonWithMappedNames() throws Exception {
    Path names = Files.writeString(folder.resolve("names"), tree.host(1) + " \"héad\"\n");
    try (Ibsim ibsim = Ibsim.start(tree.topology())) {
      ibsim.setCounter(tree.hostPort(1), "PortCounters.SymbolErrorCounter", 77);
      ibsim.console("Error " + ibsim.nameOf(tree.host(4)) + " 100");

      Run.Result result =
          Run.fabricbeans("discover", "--format", "json", "--set", "node-name-map=" + names)
              .environment(ibsim.environment(tree.host(1)))
              .in(ibsim.folder())
              .finish();

      assertThat(result.err()).contains("nothing answered behind leaf02[2]");
      assertThat(result.exit()).isEqualTo(3);
      JsonNode json = new ObjectMapper().readTree(result.out());
      assertThat(json.get("simulated").asBoolean(true)).isFalse();
      assertThat(json.get("nodes")).hasSize(7);
      assertThat(json.get("nodes"))
          .filteredOn(node -> node.get("name").asText().equals("héad"))
          .extracting(node -> node.at("/ports/0/rawCounters/SymbolErrorCounter").asInt())
          .containsExactly(77);
    }
  }
}
