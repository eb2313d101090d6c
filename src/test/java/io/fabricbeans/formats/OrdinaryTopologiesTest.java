package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrdinaryTopologiesTest {
  @TempDir Path folder;

  private Topology read(String text) throws Exception {
    return TopologyFile.read(Files.writeString(folder.resolve("saved"), text));
  }

  private static List<String> cables(Topology topology) {
    return topology
        .links()
        .map(
            link ->
                link.ends()
                        .map(
                            end ->
                                topology.node(end.node()).description() + "[" + end.number() + "]")
                        .sorted()
                        .collect(Collectors.joining(" "))
                    + " "
                    + topology.port(link.first()).link().rate())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ops@head:~$ exit\nlogout",
        "[root@head ~]# ibstat\nCA 'mlx5_0'",
        "\033[01;32mops@head\033[00m:~$ ",
        "head:~ # ",
        "ufm1 [ ha-active ] (config) # ",
        "[12:01:07] ops at head in ~/my files\n❯ grep \"x\" y",
        "PS C:\\Users\\A B> ",
        "[1]+  Done   ibnetdiscover\n[2] 14:02 head%",
        "head# env\nTERM=xterm",
        "$ exit\nScript done on Friday"
      })
  void aTerminalsLogWithoutItsTabs(String end) throws Exception {
    String log =
        """
        [root@head ~]# ibnetdiscover
        Switch36 "S-00000000000000a0"# "edge" enhanced port 0 lid 1 lmc 0
        [7]"H-00000000000000b0"[1](b1) # "gpu1 mlx5_2" lid 2 4xNDR
        Ca1 "H-00000000000000b0"# "gpu1 mlx5_2"
        """;

    assertThat(cables(read(log + end))).containsExactly("edge[7] gpu1 mlx5_2[1] 4X NDR");
  }

  @Test
  void aListOfPorts() throws Exception {
    Topology topology =
        read(
            """
            SW     9  1 0x00000000000000a0 4x SDR                                    'it's - an edge'
            SW     9  2 0x00000000000000a0 2x FDR10 - CA    12  2 0x00000000000000b2 ( 'it's - an edge' - 'gpu1 HCA-1' )
            SW     9  3 0x00000000000000a0 4x ???                                    'it's - an edge'
            CA    12  2 0x00000000000000b2 2x FDR10 - SW     9  2 0x00000000000000a0 ( 'gpu1 HCA-1' - 'it's - an edge' )
            """);

    assertThat(cables(topology)).containsExactly("gpu1 HCA-1[2] it's - an edge[2] 2X FDR10");
    assertThat(topology.node(new Guid(0xa0)).ports()).hasSize(3);
    assertThat(topology.node(new Guid(0xb2)).address().lid()).isEqualTo(new Lid(12));
  }

  @Test
  void aPlanWithABareRate() throws Exception {
    assertThat(cables(read("Switch 8 \"edge\"\n[3] \"gpu1\"[1] 4xEDR # spare\nHca 1 \"gpu1\"\n")))
        .containsExactly("edge[3] gpu1[1] 4X EDR");
  }

  @Test
  void aCaptureWithNoCableSaysSo() {
    assertThatThrownBy(() -> read("Ca 1 \"H-00000000000000b0\" # \"gpu1 HCA-1\""))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("saved: has no cable");
  }

  @Test
  void anOversizedFileIsRefusedByItsSizeBeforeAnyOfItIsRead() throws IOException {
    Path huge = folder.resolve("huge");
    try (var file = new java.io.RandomAccessFile(huge.toFile(), "rw")) {
      file.setLength(129 << 20);
    }

    assertThatThrownBy(() -> TopologyFile.read(huge))
        .hasMessageEndingWith("larger than the limit of 128 MiB");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ufm1 [ ha-active ] (config) # ", "--More--", "[2 \"gpu2\"[1]", "a 1"})
  void aForeignLineAmongTheNodesIsDamage(String line) {
    assertThatThrownBy(
            () -> read("Switch 8 \"edge\"\n[3] \"gpu1\"[1]\n" + line + "\nHca 1 \"gpu1\"\n"))
        .hasMessageContaining("line 3: expected a node");
  }

  @ParameterizedTest
  @ValueSource(strings = {"[4", "[4] \"gp", "[4] gpu2", "Hca 1", "Hac 1 \"gpu2\""})
  void aDamagedLastLineIsNoPrompt(String line) {
    assertThatThrownBy(() -> read("Hca 1 \"gpu1\"\nSwitch 8 \"edge\"\n[3] \"gpu1\"[1]\n" + line))
        .hasMessageContaining("line 4: expected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(1/2/1)", "(1/1/2/1)", "(3)", "(sw2p1)", "(B12D0F0/0/0/1)"})
  void ibdiagnetsLabelsAndItsGuidOfAChassis(String label) throws Exception {
    Topology topology =
        read(
            """
            sysimgguid=0xc0
            switchguid=0xc0(a0)
            Switch 65 "S-00000000000000a0" # "chip1"
            [3]LABEL "H-00000000000000b0"[1](b1) # "gpu1" lid 2 4xNDR
            sysimgguid=0xc0
            switchguid=0xc0(a8)
            Switch 65 "S-00000000000000a8" # "chip2"
            Ca 1 "H-00000000000000b0" # "gpu1"
            [1]LABEL(b7) "S-00000000000000a0"[3]LABEL # lid 2 lmc 0 "chip1" lid 1 4xNDR
            """
                .replace("LABEL", label));

    assertThat(cables(topology)).containsExactly("chip1[3] gpu1[1] 4X NDR");
    assertThat(topology.nodes()).containsOnlyKeys(new Guid(0xa0), new Guid(0xa8), new Guid(0xb0));
    assertThat(topology.node(new Guid(0xb0)).address().portGuid()).isEqualTo(new Guid(0xb7));
  }
}
