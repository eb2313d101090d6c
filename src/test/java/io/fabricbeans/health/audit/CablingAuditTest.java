package io.fabricbeans.health.audit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.checks.AuditResult;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class CablingAuditTest {
  private static AuditResult audit(Blueprint fabric) {
    return AuditResult.of(fabric.inventory());
  }

  private static List<String> findings(Blueprint fabric) {
    return audit(fabric).findings().stream()
        .map(each -> each.kind().label() + " " + each.text())
        .toList();
  }

  private static Blueprint railed() {
    return Blueprint.tree(1, 2, 4, 8, 4, 2);
  }

  /** The dimensions of a generated tree, and one host and leaf in it. */
  @Test
  void findsAnAdapterOnItsOwnRailAmongOtherHosts() {
    Blueprint fabric = railed();
    fabric.pull(fabric.port("node0015 mlx5_3", 1)).cable("node0015 mlx5_3", "leaf4");

    assertThat(findings(fabric))
        .singleElement()
        .asString()
        .contains("node0015: move the cable of mlx5_3 from leaf4[17] to leaf8");
  }

  private record Dice(
      int pods, int units, int rails, int hosts, int spines, int cables, int host, int leaf) {
    static Dice of(long seed) {
      Random random = new Random(seed);
      int pods = random.nextInt(1, 4);
      int rails = 1 << random.nextInt(4);
      int units = random.nextInt(rails > 2 ? 1 : 3, rails > 2 ? 3 : 5);
      int hosts = random.nextInt(4, 12);
      return new Dice(
          pods,
          units,
          rails,
          hosts,
          random.nextInt(2, 7),
          random.nextInt(1, 3),
          random.nextInt(pods * units * hosts) + 1,
          random.nextInt(pods * units * rails) + 1);
    }

    Blueprint build() {
      return Blueprint.tree(pods, units, rails, hosts, spines, cables);
    }

    String adapter(int rail) {
      return "node%04d mlx5_%d".formatted(host, rail);
    }

    void expectOne(String kind, Consumer<Blueprint> fault) {
      Blueprint fabric = build();
      fault.accept(fabric);
      assertThat(findings(fabric))
          .as(this::toString)
          .singleElement()
          .asString()
          .startsWith(kind + " ");
    }
  }

  @Test
  void aSoundTreeHasNoFindingAndEachPlantedFaultHasOne() {
    for (int seed = 0; seed < 60; seed++) {
      Dice dice = Dice.of(seed * 7919L);
      String leaf = "leaf" + dice.leaf;
      String other = "leaf" + (dice.leaf == 1 ? 2 : dice.leaf - 1);
      assertThat(findings(dice.build())).as(dice::toString).isEmpty();
      dice.expectOne("uplinks", fabric -> fabric.pull(fabric.port(leaf, dice.hosts + 1)));
      dice.expectOne("wiring", fabric -> fabric.cable(leaf, other));
      dice.expectOne(
          "wiring", fabric -> fabric.pull(fabric.port(leaf, dice.hosts + 1)).cable(leaf, other));
      dice.expectOne("wiring", fabric -> fabric.cable("spine1", "spine2"));
      dice.expectOne("wiring", fabric -> fabric.cable(leaf, leaf));
      dice.expectOne("rate", fabric -> fabric.slow(fabric.port(leaf, 1)));
      dice.expectOne("rate", fabric -> fabric.slow(fabric.port(leaf, dice.hosts + 1)));
      dice.expectOne(
          "names",
          fabric -> fabric.describe(dice.adapter(0), "MT4123 ConnectX6   Mellanox Technologies"));
      if (dice.pods > 1) {
        dice.expectOne("wiring", fabric -> fabric.cable(leaf, "core1"));
        dice.expectOne("uplinks", fabric -> fabric.pull(fabric.port("core1", 1)));
      }
      if (dice.rails > 1) {
        dice.expectOne(
            "rail",
            fabric ->
                fabric.swap(fabric.port(dice.adapter(0), 1), fabric.port(dice.adapter(1), 1)));
        dice.expectOne("adapters", fabric -> fabric.pull(fabric.port(dice.adapter(1), 1)));
      }
    }
  }

  @Test
  void aTorusIsNoTreeAndTheRulesOfTreesAreSkipped() {
    for (int side = 3; side < 7; side++) {
      Blueprint torus = Blueprint.torus(side, 4);
      assertThat(findings(torus)).isEmpty();
      assertThat(audit(torus).shape()).contains("form no tree");
      assertThat(audit(torus).skipped())
          .anyMatch(rule -> rule.startsWith("uplinks"))
          .anyMatch(rule -> rule.startsWith("rail"));
      assertThat(findings(torus.cable("sw1", "sw1")))
          .singleElement()
          .asString()
          .contains("cabled to itself");
    }
  }

  @Test
  void theShapeIsSaidInWords() {
    assertThat(audit(Blueprint.tree(2, 1, 4, 8, 4, 1)).shape())
        .isEqualTo(
            "a tree of 3 tiers and 2 pods: 8 leaves, 8 spines, 8 cores; 16 hosts on 4 rails");
  }

  @Test
  void eachFindingSaysWhatToDo() {
    Blueprint fabric = railed();
    fabric
        .swap(fabric.port("node0005 mlx5_0", 1), fabric.port("node0005 mlx5_1", 1))
        .swap(fabric.port("node0010 mlx5_2", 1), fabric.port("node0011 mlx5_3", 1))
        .pull(fabric.port("node0012 mlx5_0", 1))
        .cable("node0012 mlx5_0", "leaf6")
        .pull(fabric.port("node0002 mlx5_3", 1))
        .pull(fabric.port("leaf3", 9))
        .pull(fabric.port("leaf3", 10))
        .pull(fabric.port("leaf4", 11))
        .cable(fabric.port("leaf4", 11), fabric.port("spine1", 40));
    assertThat(findings(fabric))
        .containsExactly(
            "rail node0005: swap the cables of mlx5_0 and mlx5_1 (leaf2[5] and leaf1[5])",
            "rail node0012: move the cable of mlx5_0 from leaf6[17] to leaf5",
            "rail swap the cables of node0010 mlx5_2 and node0011 mlx5_3 (leaf8[3] and leaf7[2])",
            "uplinks leaf3 has 6 uplinks, where its peers have 8; none to spine1. Ports 9 and 10"
                + " are down",
            "uplinks leaf4 has 8 uplinks, like its peers; 1 instead of 2 to spine2; but 3 instead"
                + " of 2 to spine1",
            "adapters node0002 has 3 adapters, where the other hosts on its switches have 4: look"
                + " for mlx5_3; no cable to leaf4");
  }

  @Test
  void aMissingLeafOfOneRailIsOneFinding() {
    Blueprint fabric = railed();
    IntStream.rangeClosed(1, 16).forEach(port -> fabric.pull(fabric.port("leaf2", port)));
    assertThat(findings(fabric))
        .singleElement()
        .asString()
        .startsWith("adapters node[0001-0008]: 3 adapters each");
  }

  @Test
  void managementHostsStorageAndSharpAreNoFaults() {
    Blueprint fabric = Blueprint.tree(2, 1, 4, 8, 4, 2);
    fabric
        .cable("ufm1 mlx5_0", "leaf3")
        .cable("ufm1 mlx5_1", "leaf4")
        .cable("login1 mlx5_0", "leaf2")
        .cable("node0099 mlx5_0", "leaf2")
        .cable("sm1 mlx5_0", "spine1")
        .cable("sm2 mlx5_0", "core1");
    for (int n = 1; n <= 4; n++) {
      fabric
          .cable("oss" + n + " mlx5_0", "storage1")
          .cable("oss" + n + " mlx5_1", "storage1")
          .slow(fabric.port("oss" + n + " mlx5_0", 1))
          .cable("sharp " + n, "leaf" + n)
          .describe("sharp " + n, "Mellanox Technologies Aggregation Node");
    }
    fabric.cable("storage1", "spine1").cable("storage1", "spine2").cable("storage1", "spine3");
    assertThat(findings(fabric)).isEmpty();
    assertThat(audit(fabric).shape())
        .startsWith("a tree of 3 tiers and 2 pods: 9 leaves, 8 spines, 8 cores");
  }

  @Test
  void halfFilledAndEmptyPodsAreNoFaults() {
    Blueprint fabric = Blueprint.tree(4, 4, 1, 8, 4, 2);
    for (int leaf = 9; leaf <= 16; leaf++) {
      for (int port = leaf <= 12 ? 3 : 1; port <= 8; port++) {
        fabric.pull(fabric.port("leaf" + leaf, port));
      }
    }
    IntStream.of(9, 11, 13, 15).forEach(port -> fabric.pull(fabric.port("leaf12", port)));
    IntStream.rangeClosed(9, 12)
        .forEach(
            spine ->
                fabric
                    .pull(fabric.port("spine" + spine, 11))
                    .pull(fabric.port("spine" + spine, 12)));
    assertThat(findings(fabric)).isEmpty();
    assertThat(audit(fabric).shape())
        .startsWith("a tree of 3 tiers and 4 pods: 16 leaves, 16 spines, 8 cores");
  }

  @Test
  void aDirectorWithHostsAndEdgeSwitchesOnItsLineCardsIsNoFault() {
    Blueprint fabric =
        Blueprint.tree(1, 4, 1, 8, 3, 2)
            .chassis("leaf1", "leaf2", "leaf3", "leaf4", "spine1", "spine2", "spine3");
    for (int n = 0; n < 16; n++) {
      fabric
          .cable("edge" + n + " mlx5_0", "edge" + n / 8)
          .cable("edge" + n / 8, "leaf" + (n % 3 + 1));
    }
    assertThat(findings(fabric)).isEmpty();
    assertThat(findings(fabric.pull(fabric.port("leaf4", 9))))
        .singleElement()
        .asString()
        .startsWith("uplinks leaf4 has 5");
  }

  @Test
  void uplinksThatCannotBeSharedEvenlyAreNoFault() {
    Blueprint fabric = Blueprint.tree(1, 6, 1, 8, 3, 2);
    IntStream.rangeClosed(1, 6)
        .forEach(leaf -> fabric.cable("leaf" + leaf, "spine" + (leaf % 3 + 1)));
    assertThat(findings(fabric)).isEmpty();
    assertThat(findings(fabric.pull(fabric.port("leaf2", 9))))
        .singleElement()
        .asString()
        .startsWith("uplinks leaf2 has 6 uplinks, where its peers have 7");
  }

  @Test
  void firmwareIsComparedWithinOnePsid() {
    Blueprint fabric = railed();
    List<FirmwareAudit.Firmware> boards =
        Stream.of("leaf1 A 27.10", "leaf2 A 27.10", "leaf3 A 27.9", "leaf4 B 31.1")
            .map(line -> line.split(" "))
            .map(words -> new FirmwareAudit.Firmware(fabric.guid(words[0]), words[1], words[2]))
            .toList();
    assertThat(FirmwareAudit.findings(boards, fabric.inventory().names()))
        .extracting(AuditFinding::text)
        .containsExactly("PSID A: 2 of 3 nodes run 27.10, but not leaf3 (27.9)");
  }
}
