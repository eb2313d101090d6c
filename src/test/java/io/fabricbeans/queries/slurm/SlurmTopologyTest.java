package io.fabricbeans.queries.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.audit.Blueprint;
import java.util.List;
import org.junit.jupiter.api.Test;

class SlurmTopologyTest {
  private static List<String> lines(Blueprint fabric, String nodes) {
    return SlurmTopology.of(fabric.inventory(), HostList.expand(nodes)).stream().skip(1).toList();
  }

  /** A leaf for each of the host lists, under one spine. */
  private static Blueprint leaves(String... hosts) {
    Blueprint fabric = new Blueprint();
    for (int n = 0; n < hosts.length; n++) {
      String leaf = "leaf" + (n + 1);
      HostList.expand(hosts[n]).forEach(host -> fabric.cable(host + " mlx5_0", leaf));
      fabric.cable(leaf, "spine1");
    }
    return fabric;
  }

  @Test
  void noTextFollowsABracket() {
    assertThat(lines(leaves("gpu[01-02]a,cn[1-3],cn[1-2]-ib"), ""))
        .containsExactly("SwitchName=leaf1 Nodes=cn[1-3],cn1-ib,cn2-ib,gpu01a,gpu02a");
  }

  @Test
  void aNodeThatIsNotFoundGetsASwitchOfItsOwn() {
    Blueprint fabric = leaves("cn[01-02].site.example").describe("leaf1", "unplaced");
    assertThat(lines(fabric, "cn[01-03]"))
        .containsExactly(
            "SwitchName=unplaced_2 Nodes=cn[01-02]",
            "SwitchName=unplaced Nodes=cn03",
            "SwitchName=root Switches=unplaced_2,unplaced");
    assertThatThrownBy(() -> lines(fabric, "cn01,cn#2")).hasMessageContaining("'cn#2' cannot be");
  }

  @Test
  void aNameInTwoDomainsIsPlacedOnce() {
    Blueprint fabric = leaves("n[4-5].compute", "n5.storage");
    assertThat(lines(fabric, "n[4-5]")).containsExactly("SwitchName=leaf1 Nodes=n[4-5]");
    assertThat(lines(fabric, ""))
        .startsWith("SwitchName=leaf1 Nodes=n4,n5.compute", "SwitchName=leaf2 Nodes=n5.storage");
    assertThat(lines(fabric, "n5.storage,n4.storage"))
        .startsWith("SwitchName=leaf2 Nodes=n5.storage", "SwitchName=unplaced Nodes=n4.storage");
  }

  @Test
  void eachGroupOfADragonflyPlusIsASwitch() {
    Blueprint fabric = new Blueprint();
    for (int group = 0; group < 3; group++) {
      for (int n = 0; n < 3; n++) {
        String leaf = "leaf" + (3 * group + n + 1);
        fabric.cable("node" + (3 * group + n + 1) + " mlx5_0", leaf);
        for (int spine = 0; spine < 3; spine++) {
          fabric.cable(leaf, "spine" + (3 * group + spine));
        }
        fabric.cable("spine" + (3 * group + n), "spine" + (3 * (group + 1) + n) % 9);
      }
    }
    assertThat(lines(fabric, ""))
        .endsWith(
            "SwitchName=group1 Switches=leaf1,leaf2,leaf3",
            "SwitchName=group2 Switches=leaf4,leaf5,leaf6",
            "SwitchName=group3 Switches=leaf7,leaf8,leaf9",
            "SwitchName=root Switches=group1,group2,group3");
  }

  @Test
  void aTorusHasNoGroups() {
    assertThat(lines(Blueprint.torus(4, 2), "")).hasSize(17).last().asString().contains("sw0,sw1,");
  }
}
