package io.fabricbeans.sources.opensm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.OpenSm;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Follows the logs of a real master and a real standby. */
class OpenSmLogIT {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final Topology topology = FatTree.of(2, 2, 2).topology();
  private final List<Node> switches =
      topology.nodes().values().stream().filter(Node::isSwitch).toList();
  private final Node host =
      topology.nodes().values().stream().filter(node -> !node.isSwitch()).findFirst().orElseThrow();

  private static OpenSmLog follow(OpenSm manager) {
    return new OpenSmLog(manager.log(), null, port -> false);
  }

  /** Pulls or plugs the host's cable, and expects one more trap 128 from its leaf. */
  private void expectOneTrap(Ibsim ibsim, WatchedFabric fabric, Consumer<PortId> change)
      throws IOException {
    PortId cable = host.ports().get(0).peer();
    Matcher lid =
        Pattern.compile("(?m)^Lid:\\.+(\\d+)")
            .matcher(ibsim.run(cable.node(), "smpquery", "-D", "portinfo", "0", "0"));
    assertThat(lid.find()).isTrue();
    Notice expected =
        new Notice(
            TrapKind.LINK_STATE_CHANGE, 128, new Lid(Integer.parseInt(lid.group(1))), null, null);
    int before = Collections.frequency(fabric.traps, expected);
    change.accept(cable);
    await()
        .atMost(PATIENCE)
        .until(() -> Collections.frequency(fabric.traps, expected) == before + 1);
  }

  @Test
  void followsTheMasterOverRotationTruncationAndATakeover() throws Exception {
    Guid first = switches.get(0).address().portGuid();
    Guid second = switches.get(1).address().portGuid();
    try (Ibsim ibsim = Ibsim.start(topology);
        OpenSmLog masterLog = follow(ibsim.openSm());
        OpenSmLog standbyLog =
            follow(ibsim.startOpenSm(switches.get(1).guid(), "--priority", "1"))) {
      OpenSm master = ibsim.openSm();
      WatchedFabric byMaster = new WatchedFabric(masterLog, first, second);
      WatchedFabric byStandby = new WatchedFabric(standbyLog, first, second);
      assertThat(byMaster.works()).isTrue();
      assertThat(byStandby.detail()).contains("is not the master");
      expectOneTrap(ibsim, byMaster, ibsim::unlink);

      Files.move(master.log(), master.log().resolveSibling("opensm.log.1"));
      Files.createFile(master.log());
      expectOneTrap(ibsim, byMaster, ibsim::relink);
      master.reopenLog();
      expectOneTrap(ibsim, byMaster, ibsim::unlink);
      assertThat(byMaster.works()).isTrue();

      Files.writeString(master.log(), "");
      expectOneTrap(ibsim, byMaster, ibsim::relink);
      assertThat(master.logText()).contains("num:128");

      master.close();
      byMaster.managedBy(second);
      byStandby.managedBy(second);
      await().atMost(PATIENCE).until(byStandby::works);
      assertThat(byMaster.detail()).contains("it is from the OpenSM at port " + first);
    }
  }
}
