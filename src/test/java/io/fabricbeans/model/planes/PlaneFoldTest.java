package io.fabricbeans.model.planes;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Plane;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a Q3400 has besides its planes, and an adapter that is not as we guess. */
class PlaneFoldTest {
  private static final Guid SWITCH = new Guid(0x100);
  private static final Guid ADAPTER = new Guid(0x200);

  @TempDir Path folder;

  /** Four chips, each with the lines that {@code ports} gives for its number, and then the rest. */
  private Topology read(IntFunction<String> ports, String rest) throws Exception {
    StringBuilder text = new StringBuilder();
    for (int chip = 1; chip <= Plane.COUNT; chip++) {
      text.append("vendid=0x2c9\ndevid=0xd2f4\nsysimgguid=0x100\n")
          .append(
              "Switch 149 \"S-000000000000010%d\" # \"MF0;leaf1:Q3400_RA/U%1$d\" base port 0 lid %1$d lmc 0\n"
                  .formatted(chip))
          .append(ports.apply(chip))
          .append("\n\n");
    }
    return TopologyFile.read(Files.writeString(folder.resolve("xdr.topo"), text + rest));
  }

  @Test
  void whatIsBuiltInIsLeftOutAndAManagementHostKeepsAPortOfItsOwn() throws Exception {
    Topology raw =
        read(
            chip ->
                chip != 2
                    ? ""
                    : """
                    [147] "H-0000000000000200"[1](201) # "ufm mlx5_0" lid 9 4xNDR
                    [149] "R-0000000000000300"[2](301) # "MF0;leaf1:Q3400_RA/U2/RT" lid 8 1xXDR\
                    """,
            """
            sysimgguid=0x200
            Ca 1 "H-0000000000000200" # "ufm mlx5_0"
            [1](201) "S-0000000000000102"[147] # lid 9 lmc 0 "U2" lid 2 4xNDR

            sysimgguid=0x100
            Rt 8 "R-0000000000000300" # "MF0;leaf1:Q3400_RA/U2/RT"
            [2](301) "S-0000000000000102"[149] # lid 8 lmc 0 "U2" lid 2 1xXDR
            """);

    Topology folded = PlaneFold.of(raw).topology();

    assertThat(folded.nodes()).containsOnlyKeys(SWITCH, ADAPTER);
    assertThat(folded.node(SWITCH).description()).isEqualTo("MF0;leaf1:Q3400_RA");
    assertThat(folded.links())
        .containsExactly(new Link(new PortId(SWITCH, 152), new PortId(ADAPTER, 1)));
    assertThat(folded.port(new PortId(ADAPTER, 1)).link().rate()).hasToString("4X NDR");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void anAdapterThatAnswersAsPortOneOnEveryPlaneIsNoDuplicate(int portCount) throws Exception {
    Topology met =
        read(
            chip ->
                chip != 3 ? "" : "[1] \"H-0000000000000200\"[1](201) # \"gpu1 mlx5_0\" lid 9 1xXDR",
            "sysimgguid=0x200\nCa "
                + portCount
                + " \"H-0000000000000200\" # \"gpu1 mlx5_0\"\n"
                + "[1](201) \"S-0000000000000103\"[1] # lid 9 lmc 0 \"U3\" lid 3 1xXDR\n");
    // The walk joins the plane by which it first meets the adapter, and doubts the others.
    LinkStatus up = met.port(new PortId(ADAPTER, 1)).link();
    Map<Guid, Node> nodes = new LinkedHashMap<>(met.nodes());
    List<Topology.DuplicateGuid> duplicates = new ArrayList<>();
    for (int chip : List.of(0x101, 0x102, 0x104)) {
      Node node = met.node(new Guid(chip));
      List<Port> ports = new ArrayList<>(node.ports());
      ports.set(0, new Port(ports.get(0).id(), node.address(), up, null));
      nodes.put(node.guid(), new Node(node.guid(), node.description(), node.hardware(), ports));
      duplicates.add(new Topology.DuplicateGuid(ADAPTER, ports.get(0).id()));
    }

    Topology folded =
        PlaneFold.of(new Topology(nodes, null, Set.of(), Set.of(), duplicates)).topology();

    assertThat(folded.duplicates()).isEmpty();
    assertThat(folded.ports().filter(port -> port.peer() != null))
        .hasSize(2)
        .allMatch(
            port ->
                port.link().planesThat(plane -> plane.condition() == Plane.Condition.ACTIVE).size()
                    == 4);
  }
}
