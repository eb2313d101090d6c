package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.keys.KeyDirectory;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.testbed.KeyedSubnet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A subnet with keys of its own at every port. */
class PortKeysTest {
  private static final FatTree TREE = Rig.TREE;
  private static final int NODES = TREE.topology().nodes().size();

  @TempDir Path directory;
  private final Rig rig = new Rig();
  private KeyedSubnet subnet;

  @BeforeEach
  void giveKeys() throws Exception {
    subnet = new KeyedSubnet(rig.sim, TREE.topology(), directory);
    rig.with(subnet.settings());
  }

  @AfterEach
  void close() {
    rig.close();
  }

  private void unlist(Guid node) throws Exception {
    subnet.unlisted.add(node);
    subnet.write();
    rig.with(subnet.settings());
  }

  private void assertWhole(Survey survey) {
    assertThat(survey.topology().nodes()).hasSize(NODES);
    assertThat(survey.topology().unresponsive()).isEmpty();
    assertThat(survey.samples().keySet()).isEqualTo(Rig.linkedPorts(survey.topology()));
    assertThat(survey.management().masters()).hasSize(1);
  }

  @Test
  void everyKindOfRequestHasItsPortsKeyAlsoAfterTheKeysChange() throws Exception {
    PortId uplink = TREE.uplink(3, 2);
    for (int round = 0; round < 2; round++) {
      assertWhole(rig.discover());
      rig.sim.port(uplink).set(Counter.SYMBOL_ERRORS, 5);
      assertWhole(rig.poll());
      FabricSource source = rig.source();
      assertThat(source.reset(Map.of(uplink, Set.of(Counter.SYMBOL_ERRORS)))).containsKey(uplink);
      source.setEnabled(uplink, false);
      assertThat(rig.refresh(uplink.node()).topology().port(uplink).link().up()).isFalse();
      source.setEnabled(uplink, true);
      assertWhole(rig.discover());
      Lid host = new Lid(rig.sim.port(TREE.hostPort(9)).lid());
      assertThat(source.forwarding(TREE.leaf(3), host)).isEqualTo(TREE.downlink(9).number());
      Set<PortId> ports = Set.of(uplink, TREE.hostPort(9));
      assertThat(source.inspect(ports, false, any -> true).ports().values())
          .hasSize(2)
          .allSatisfy(port -> assertThat(port.bitErrors()).isNotNull());
      subnet.changeKeys();
      subnet.write();
    }
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void aNewAdapterIsLeftAloneUntilTheManagerHasWrittenItsKey() throws Exception {
    PortId socket = TREE.downlink(7);
    rig.sim.port(socket).unlink();
    unlist(TREE.host(7));
    rig.discover();

    rig.sim.port(socket).relink();
    assertThat(rig.refresh(socket.node()).topology().keyless()).containsExactly(socket);
    assertThat(rig.poll().topology().keyless()).containsExactly(socket);
    assertThat(rig.discover().topology().keyless()).containsExactly(socket);

    subnet.unlisted.clear();
    subnet.write();
    Survey joined = rig.poll();
    assertWhole(joined);
    assertThat(joined.lossy()).isEmpty();
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void aKeyThatLeavesTheFilesIsNoLongerUsedAndReturnsInOnePoll() throws Exception {
    rig.discover();
    subnet.unlisted.add(TREE.leaf(3));
    subnet.write();
    // The file may be half written.
    assertWhole(rig.poll());

    rig.skipped = Duration.ofMinutes(1);
    Topology without = rig.poll().topology();
    assertThat(without.node(TREE.leaf(3))).isNull();
    assertThat(without.keyless()).hasSize(3).isEqualTo(without.unresponsive());

    subnet.unlisted.clear();
    subnet.write();
    assertWhole(rig.poll());
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void aStaleKeyIsSentEverMoreRarelyAndANewOneAtOnce() throws Exception {
    rig.discover();
    rig.sim.node(TREE.host(7)).mKey(1);
    assertThat(rig.discover().topology().unresponsive()).containsExactly(TREE.downlink(7));
    long atFirst = rig.requests().refused();

    for (int minute = 1; minute <= 60; minute++) {
      rig.skipped = Duration.ofMinutes(minute);
      rig.poll();
      rig.discover();
    }
    assertThat(rig.requests().refused() - atFirst).isBetween(5L, 9L);

    subnet.changeKeys();
    subnet.write();
    assertWhole(rig.poll());
  }

  @Test
  void aSilentHostThatRebootsIsAskedAtOnce() throws Exception {
    rig.discover();
    rig.sim.node(TREE.host(7)).silent(true);
    for (int minute = 1; minute <= 10; minute++) {
      rig.skipped = Duration.ofMinutes(minute);
      rig.poll();
    }
    rig.sim.node(TREE.host(7)).silent(false);
    rig.sim.port(TREE.downlink(7)).unlink();
    rig.sim.port(TREE.downlink(7)).relink();

    assertThat(rig.poll().topology().nodes()).hasSize(NODES);
  }

  @Test
  void anotherAdapterInAKnownPortIsProbedWithItsOwnKey() throws Exception {
    Topology roomy = TREE.topology();
    rig.discover();
    PortId socket = TREE.downlink(7);
    PortId spare =
        roomy.node(TREE.leaf(3)).ports().stream()
            .filter(port -> port.peer() == null)
            .findFirst()
            .orElseThrow()
            .id();
    rig.sim.port(socket).moveCableTo(spare);
    rig.sim.port(TREE.downlink(8)).moveCableTo(socket);
    String end = "0x%016x:%d ";
    long leaf = roomy.port(socket).address().portGuid().value();
    Path neighbors = directory.resolve("neighbors");
    Files.writeString(
        neighbors,
        Files.readString(neighbors)
            .replace(end.formatted(leaf, socket.number()), end.formatted(leaf, spare.number()))
            .replace(
                end.formatted(leaf, TREE.downlink(8).number()),
                end.formatted(leaf, socket.number())));

    assertThat(rig.refresh(TREE.leaf(3)).topology().port(socket).peer())
        .isEqualTo(TREE.hostPort(8));
    assertWhole(rig.discover());
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void withoutOurOwnPortsKeyNothingIsSent() throws Exception {
    unlist(TREE.host(1));

    assertThatThrownBy(rig::discover)
        .hasMessageContainingAll("no guid2mkey lists", "key-directory");
    assertThat(rig.requests().total()).isZero();
  }

  @Test
  void eachSubnetOfAHostHasItsOwnDirectoryOrTheCommonKey(@TempDir Path other) throws Exception {
    Files.writeString(other.resolve("guid2mkey"), "0x1 0x2\n");
    Files.writeString(other.resolve("neighbors"), "");
    List<KeyDirectory> both = List.of(new KeyDirectory(other), new KeyDirectory(directory));
    assertWhole(
        rig.with(InfinibandSettings.DEFAULT.keyedBy(new KeySettings(7L, VendorKeys.NONE, both)))
            .discover());

    rig.sim.everyNode(node -> node.mKey(7).performanceKey(0));
    assertWhole(
        rig.with(
                InfinibandSettings.DEFAULT.keyedBy(
                    new KeySettings(7L, VendorKeys.NONE, both.subList(0, 1))))
            .discover());
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void theMasterIsFoundWithoutGuid2lid() throws Exception {
    Files.delete(directory.resolve("guid2lid"));

    assertWhole(rig.with(subnet.settings()).discover());
    assertThat(rig.requests().refused()).isZero();
  }
}
