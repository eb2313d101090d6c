package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.KeyedSubnet;
import io.fabricbeans.testbed.Mstreg;
import io.fabricbeans.testbed.SimulatorBridge;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds our use of key files against the programs that write and read them. */
@Tag("slow")
class KeyToolsTest {
  @TempDir Path folder;

  @Test
  void theFilesOfARealOpenSmNameEveryPortAndItsNeighbour() throws Exception {
    Topology topology = FatTree.of(2, 2, 2).topology();
    try (Ibsim fabric = Ibsim.start(topology)) {
      Path cache = fabric.openSm().log().getParent();
      Watch.until(() -> Files.size(cache.resolve("neighbors")) > 0);
      KeyDirectory directory = new KeyDirectory(cache);

      assertThat(topology.ports().filter(port -> port.peer() != null))
          .isNotEmpty()
          .allSatisfy(
              port -> {
                Guid guid = port.address().portGuid();
                // ibsim forgets the key that it is given, and OpenSM writes what it reads back.
                assertThat(directory.managementKey(guid)).isZero();
                assertThat(directory.behind(guid, port.id().number()))
                    .isEqualTo(topology.peerOf(port).address().portGuid());
              });
      assertThat(directory.ownerOf(new Lid(1))).isNotNull();
    }
  }

  @Test
  void mstregAndSmpquerySendTheSameKeysInTheSameBytes() throws Exception {
    PortId port = Rig.TREE.downlink(5);
    try (Rig rig = new Rig();
        SimulatorBridge bridge = new SimulatorBridge(rig.sim, folder)) {
      KeyedSubnet subnet = new KeyedSubnet(rig.sim, Rig.TREE.topology(), folder);
      bridge.ownKey(subnet.key(Rig.TREE.host(1), "guid2mkey"));
      Mstreg mstreg = new Mstreg(bridge, rig.sim).withKeysFrom(folder);
      rig.with(subnet.settings()).discover();
      assertThat(rig.source().inspect(Set.of(port), false, any -> true).ports()).containsKey(port);

      assertThat(
              mstreg.read(
                  rig.sim.port(port).lid(),
                  "PLIB",
                  "local_port=" + (2 * port.number() - 1) + ",lp_msb=0"))
          .containsEntry("ib_port", (long) port.number());
      String mKey = "0x%x".formatted(subnet.key(port.node(), "guid2mkey"));
      assertThat(bridge.run("smpquery", "-y", mKey, "nodedesc", "" + rig.sim.port(port).lid()))
          .contains("leaf02");
      assertThat(rig.requests().refused()).isZero();
    }
  }
}
