package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyFileTest {
  private static final Guid CORE = new Guid(0x200000000000101L);
  private static final Guid HOST = new Guid(0x200000000000a00L);
  private static final Guid ROUTER = new Guid(0x200000000000b00L);

  @TempDir Path folder;

  static String grouped() throws IOException {
    try (var in = TopologyFileTest.class.getResourceAsStream("grouped.topo")) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private Topology read(String text) throws Exception {
    return TopologyFile.read(Files.writeString(folder.resolve("fabric.topo"), text));
  }

  private static String write(Topology topology) throws IOException {
    StringBuilder text = new StringBuilder();
    TopologyFile.write(topology, text);
    return text.toString();
  }

  @Test
  void readsChassisRoutersAndASwitchCabledToItself() throws Exception {
    Topology topology = read(grouped());

    assertThat(topology.origin()).isEqualTo(new PortId(HOST, 2));
    Node core = topology.node(CORE);
    assertThat(core.description()).isEqualTo("core \"east\" lid 9");
    assertThat(core.hardware())
        .isEqualTo(new Hardware(NodeKind.SWITCH, new Guid(0x200000000000100L), 0x8f1, 0x5a37, 24));
    assertThat(core.address().lid()).isEqualTo(new Lid(3));
    assertThat(core.ports()).hasSize(24);
    assertThat(core.port(3).link().up()).isFalse();
    assertThat(core.port(5).peer()).isEqualTo(new PortId(CORE, 6));
    assertThat(topology.node(HOST).description()).isEqualTo("node01 mlx5_0 ");
    assertThat(topology.node(HOST).address())
        .isEqualTo(new Address(new Guid(0x200000000000a02L), new Lid(8), 2, false));
    assertThat(topology.node(ROUTER).kind()).isEqualTo(NodeKind.ROUTER);
    assertThat(topology.links().map(link -> topology.port(link.first()).link().rate().toString()))
        .containsExactly("4X FDR10", "2X NDR", "12X QDR");
  }

  @Test
  void readsTheSameWhateverTheLineEndsSpacingAndBanner() throws Exception {
    String pasted =
        "\uFEFF[root@head ~]# ibnetdiscover -g\nibwarn: [7] mad_rpc: failed\n"
            + grouped()
                .replace("\t", " \u00a0 ")
                .replace("\n", " \r\n\r\n  ")
                .replace("Switch", "SWITCH");

    assertThat(read(pasted)).isEqualTo(read(grouped()));
  }

  @Test
  void readsBackWhatItWrote() throws Exception {
    Topology topology = read(grouped().replace("\"east\"", "east"));

    assertThat(read(write(topology))).isEqualTo(topology);
  }

  @Test
  void completesAPlanThatListsEachCableOnce() throws Exception {
    Topology plan =
        read(
            """
            Switch 8 "leaf"
            [1] "a"[2]  w=12
            [2] "b"     # 4xHDR
            [3] "c" [1]
            Hca 2 "a"
            Hca 1 "b"
            Hca 1 "c"
            """);

    assertThat(plan.nodes().values())
        .extracting(Node::description, node -> node.ports().get(0).link().rate().toString())
        .map(Object::toString)
        .containsExactly(
            "(\"leaf\", \"12X SDR\")",
            "(\"a\", \"12X SDR\")",
            "(\"b\", \"4X HDR\")",
            "(\"c\", \"4X SDR\")");
    assertThat(plan.links()).hasSize(3);
    assertThat(plan.nodes())
        .containsKeys(read("Hca 1 \"c\"").nodes().keySet().toArray(Guid[]::new));
  }

  @Test
  void keepsAHostileDescriptionWithinItsQuotes() throws Exception {
    Map<Guid, Node> nodes = new LinkedHashMap<>(read(grouped()).nodes());
    Node host = nodes.get(HOST);
    String hostile = "x\" w=0\ndo Quit\n" + "é".repeat(200);
    nodes.put(HOST, new Node(HOST, hostile, host.hardware(), host.ports()));

    String text = write(Topology.of(nodes.values(), null));

    assertThat(text.lines()).noneMatch(line -> line.startsWith("do"));
    assertThat(text.lines().filter(line -> line.startsWith("[")))
        .noneMatch(line -> line.contains("="));
    assertThat(read(text).node(HOST).description()).isEqualTo("x' w=0 do Quit " + "é".repeat(24));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Switch 4 "s";[1] "h"[1]                            | line 2: the cable leads to "h", which the file lacks
          Switch 4 "s";[5] "s"[1]                            | line 2: "s" has no port 5
          Switch 4 "s";[1] "s"[9]                            | line 2: "s" has no port 9
          Switch 4 "s";[1] "s"[1]                            | line 2: "s"[1] is cabled to itself
          Switch 4 "s";[1] "s"[2];[1] "s"[3]                 | line 3: "s"[1] already has a cable on line 2
          Switch 4 "s";[1] "h"[1];Ca 1 "h";[1] "s"[2]        | line 2: "s"[1] leads to "h"[1], but line 4 joins that port to "s"[2]
          Switch 4 "s";Switch 4 "s"                          | line 2: "s" is already declared on line 1
          caguid=0x1;Ca 1 "a";caguid=0x1;Ca 1 "b"            | line 4: 0x0000000000000001 is already the GUID on line 2
          Switch 99999999999 "s"                             | line 1: the number of ports must be from 1 to 254
          Switch 4 "s";[1] "s"[2] # 4xZDR                    | line 2: ZDR is not a link speed
          Switch 4 "s";[1] "s"[2] s=7                        | line 2: of ibsim's options only
          Switch 4 "s";Swich 4 "t"                           | line 2: expected a node
          Switch 4 s                                         | line 1: expected a node
          [1] "s"[2]                                         | line 1: a cable must follow its node
          include "other"                                    | line 1: ibsim's "include" is not supported
          hello                                              | no Switch, Ca or Rt line
          """)
  void refusesByFileAndLine(String lines, String message) {
    assertThatThrownBy(() -> read(lines.replace(';', '\n')))
        .isInstanceOf(FormatException.class)
        .hasMessageContainingAll("fabric.topo", message);
  }

  @Test
  void refusesMoreThanAMillionPorts() {
    String huge =
        IntStream.range(0, 4000)
            .mapToObj(n -> "Switch 254 \"s" + n + "\"\n")
            .collect(Collectors.joining());

    assertThatThrownBy(() -> read(huge)).hasMessageContaining("limit of 1000000 ports");
  }
}
