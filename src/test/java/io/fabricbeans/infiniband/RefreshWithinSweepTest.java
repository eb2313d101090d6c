package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.Rig.TREE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A discovery or poll pauses for a refresh, publishes it, and goes on. */
@Tag("slow")
class RefreshWithinSweepTest implements FabricSource.Refreshes {
  private final Set<Guid> waiting = new HashSet<>();
  private final List<Survey> published = new ArrayList<>();
  private final List<Long> publishedAfter = new ArrayList<>();
  private Rig rig = new Rig();

  @Override
  public boolean waiting() {
    return !waiting.isEmpty();
  }

  @Override
  public Set<Guid> take() {
    Set<Guid> nodes = Set.copyOf(waiting);
    waiting.clear();
    return nodes;
  }

  @Override
  public void done(Survey survey) {
    published.add(survey);
    publishedAfter.add(rig.requests().total());
  }

  @AfterEach
  void closeSource() {
    rig.close();
  }

  private Survey sweep(boolean discovery) throws FabricException {
    return discovery ? rig.discover() : rig.poll();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aPulledCableIsPublishedWithinAFewRequestsAndTheSweepIsStillWhole(boolean discovery)
      throws Exception {
    FatTree tree = FatTree.ofPods(2);
    rig = new Rig(tree.topology());
    Management managers = rig.discover().management();
    rig.source().giveWayTo(this);
    PortId cable = tree.uplink(tree.leaves(), 5);
    long pulledAfter = rig.requests().total() + 3000;
    rig.sim
        .network()
        .after(
            3000,
            () -> {
              rig.sim.port(cable).unlink();
              waiting.add(cable.node());
            });

    Survey survey = sweep(discovery);

    assertThat(publishedAfter).hasSize(1);
    assertThat(publishedAfter.get(0) - pulledAfter).isLessThan(survey.mads() / 10);
    Survey between = published.get(0);
    assertThat(between.topology().port(cable).link().up()).isFalse();
    assertThat(between.management()).isEqualTo(managers);
    assertThat(survey.topology())
        .isSameAs(between.topology())
        .isEqualTo(rig.freshDiscovery().topology());
    assertThat(survey.samples().keySet()).isEqualTo(Rig.linkedPorts(survey.topology()));
  }

  @ParameterizedTest
  @CsvSource({"true, 1", "true, 2", "false, 3", "false, 4"})
  void whateverChangesAtWhateverMomentIsPublishedAsItIs(boolean discovery, long seed)
      throws Exception {
    Random random = new Random(seed);
    Topology sound = rig.discover().topology();
    rig.source().giveWayTo(this);
    List<Node> victims =
        sound.nodes().values().stream()
            .filter(node -> !node.guid().equals(TREE.host(1)) && !node.guid().equals(TREE.leaf(1)))
            .toList();
    int refreshes = 0;
    for (int round = 0; round < 150; round++) {
      Node victim = victims.get(random.nextInt(victims.size()));
      SimulatedNode node = rig.sim.node(victim.guid());
      PortId end = victim.ports().get(0).id();
      Runnable fault =
          List.<Runnable>of(node::unlink, () -> node.silent(true), rig.sim.port(end)::unlink)
              .get(random.nextInt(3));
      published.clear();
      rig.sim
          .network()
          .after(
              5 + random.nextInt(discovery ? 110 : 40),
              () -> {
                fault.run();
                waiting.add(victim.guid());
              });

      Survey survey = sweep(discovery);

      Topology truth = rig.freshDiscovery().topology();
      refreshes += published.size();
      for (Survey each : published) {
        assertThat(each.topology()).as("round %d", round).isEqualTo(truth);
        assertThat(survey.topology()).isEqualTo(truth);
        assertThat(survey.samples().keySet()).containsAll(Rig.linkedPorts(truth));
      }
      waiting.clear();
      node.silent(false);
      node.relink();
      assertThat(rig.discover().topology()).isEqualTo(sound);
    }
    assertThat(refreshes).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSampleFromBeforeADropThatWasPublishedIsReadAgain(boolean discovery) throws Exception {
    rig.discover();
    rig.source().giveWayTo(this);
    // Its retries give the last pass over the counters something to pause in.
    rig.sim.node(TREE.host(9)).countersSilent(true);
    SimulatedPort port = rig.sim.port(TREE.downlink(2));
    long length = sweep(discovery).mads();
    int paused = 0;
    for (int moment = 5; moment < length - 2; moment++) {
      LinkRate other = new LinkRate(moment % 2 == 0 ? Width.X1 : Width.X2, Speed.HDR);
      published.clear();
      rig.sim
          .network()
          .after(
              moment,
              () -> {
                port.trainAt(other);
                waiting.add(TREE.leaf(1));
              });

      Survey survey = sweep(discovery);

      if (!published.isEmpty()) {
        paused++;
        assertThat(survey.samples().get(TREE.downlink(2)).value(Counter.LINK_DOWNED))
            .as("after request %d", moment)
            .isEqualTo(port.counter(Counter.LINK_DOWNED));
      }
      waiting.clear();
      rig.discover();
    }
    assertThat(paused).isGreaterThan(30);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Timeout(60)
  void aSweepEndsWholeThoughRefreshesNeverDo(boolean discovery) throws Exception {
    rig.discover();
    rig.source().giveWayTo(this);
    rig.sim.node(TREE.host(7)).silent(true);
    rig.sim.node(TREE.leaf(4)).countersSilent(true);
    rig.losing =
        (mad, to) -> {
          waiting.add(TREE.host(2));
          return false;
        };

    Survey survey = sweep(discovery);

    assertThat(published).hasSizeGreaterThan(5);
    assertThat(survey.topology()).isEqualTo(rig.freshDiscovery().topology());
    assertThat(survey.samples().keySet()).isEqualTo(rig.freshDiscovery().samples().keySet());
  }
}
