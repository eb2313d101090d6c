package io.fabricbeans.infiniband.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.InformInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.NoticeAttribute;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Topology;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Speaks raw MADs to the simulator, so that a fault is known to bite before other tests rely on it.
 */
class SimulatorTest {
  private final FatTree tree = FatTree.of(2, 2, 2);
  private final Simulator simulator = new Simulator(tree.topology());
  private final SimulatedPort far = simulator.port(tree.hostPort(4));
  private MadTransport transport;

  @BeforeEach
  void open() throws FabricException {
    transport = simulator.open(simulator.list().get(0));
  }

  private Mad ask(Mad request, MadAddress to) throws FabricException {
    transport.send(request, to, 100);
    return transport.receive(0) instanceof Arrival.Received reply ? reply.mad() : null;
  }

  private static Mad smp(Attribute attribute, int modifier, int... path) {
    Mad request = new Mad().begin(MadClass.DIRECTED_ROUTE, Mad.GET, attribute, modifier);
    DirectedRoute route = DirectedRoute.LOCAL;
    for (int port : path) {
      route = route.then(port);
    }
    route.writeTo(request);
    return request;
  }

  private Mad farNodeInfo() throws FabricException {
    return ask(smp(NodeInfo.ATTRIBUTE, 0, 1, 3, 2, 2), MadAddress.DIRECTED);
  }

  private Mad counters(CounterAttribute attribute, int sl, int pKeyIndex) throws FabricException {
    Mad request = new Mad().begin(MadClass.PERFORMANCE, Mad.GET, attribute.attribute(), 0);
    request.data().set(CounterAttribute.PORT_SELECT, 1);
    return ask(request, MadAddress.general(far.lid(), sl, pKeyIndex));
  }

  private void subscribe() throws FabricException {
    Mad request = new Mad().begin(MadClass.SUBNET_ADMINISTRATION, Mad.SET, InformInfo.ATTRIBUTE, 0);
    request
        .data()
        .set(InformInfo.IS_GENERIC, 1)
        .set(InformInfo.SUBSCRIBE, 1)
        .set(InformInfo.TRAP_NUMBER, 0xFFFF);
    assertThat(transport.claimReports()).isTrue();
    assertThat(ask(request, MadAddress.general(transport.port().subnet().smLid(), 0, 0)))
        .isNotNull();
  }

  @Test
  void aDirectedRouteEndsAtAPulledCableOrASilentSwitch() throws Exception {
    assertThat(farNodeInfo().data().getLong(NodeInfo.NODE_GUID)).isEqualTo(tree.host(4).value());
    far.unlink();
    assertThat(farNodeInfo()).isNull();
    far.relink();
    assertThat(farNodeInfo()).isNotNull();
    simulator.node(tree.spine(1)).silent(true);
    assertThat(farNodeInfo()).isNull();
    assertThat(counters(CounterAttribute.NARROW, 0, 0))
        .as("routed by LID over the other spine")
        .isNotNull();
  }

  @Test
  void aDirectedRouteCannotPassThroughAnAdapter() throws Exception {
    assertThat(ask(smp(NodeInfo.ATTRIBUTE, 0, 1, 2, 1), MadAddress.DIRECTED)).isNull();
  }

  @Test
  void aNarrowRegisterSaturatesWhileTheWideOneCountsOn() throws Exception {
    far.set(Counter.SYMBOL_ERRORS, 70_000);

    assertThat(ByteBuffer.wrap(counters(CounterAttribute.NARROW, 0, 0).bytes()).getChar(64 + 4))
        .isEqualTo('\uFFFF');
    assertThat(ByteBuffer.wrap(counters(CounterAttribute.EXTENDED, 0, 0).bytes()).getLong(64 + 72))
        .isEqualTo(70_000);
    simulator.node(tree.host(4)).counterSupport(CounterSupport.NARROW_ONLY);
    assertThat(counters(CounterAttribute.EXTENDED, 0, 0).get(Mad.STATUS))
        .isEqualTo(Mad.STATUS_UNSUPPORTED);
  }

  @Test
  void wrongKeysAndServiceLevelsGetNoReply() throws Exception {
    simulator.network().partition(0x8001, List.of(0xFFFF, 0x8001)).mKey(7, true);
    simulator.node(tree.host(4)).serviceLevel(3);

    assertThat(counters(CounterAttribute.NARROW, 3, 0)).isNull();
    assertThat(counters(CounterAttribute.NARROW, 0, 1)).isNull();
    assertThat(farNodeInfo()).isNull();
    assertThat(counters(CounterAttribute.NARROW, 3, 1)).isNotNull();
    assertThat(ask(smp(NodeInfo.ATTRIBUTE, 0, 1).set(Mad.M_KEY, 7), MadAddress.DIRECTED))
        .isNotNull();
    assertThat(simulator.network().requests().refused()).isEqualTo(3);
  }

  @Test
  void aFullQueueDrops() throws Exception {
    simulator.node(tree.leaf(1)).queueLimit(2);
    for (int n = 0; n < 5; n++) {
      transport.send(smp(NodeInfo.ATTRIBUTE, 0, 1), MadAddress.DIRECTED, 100);
    }

    assertThat(simulator.network().requests().queueDrops()).isEqualTo(3);
  }

  @Test
  void lossTakesItsShare() throws Exception {
    simulator.network().loss(0.1, 1);
    int lost = 0;
    for (int n = 0; n < 2000; n++) {
      lost += farNodeInfo() == null ? 1 : 0;
    }

    assertThat(lost).isBetween(150, 250);
  }

  @Test
  void withoutAManagerOnlyDirectedRoutesWork() throws Exception {
    simulator.managers().none();
    assertThat(transport.port().state()).isEqualTo(PortState.INIT);
    assertThat(farNodeInfo()).isNotNull();
    assertThat(counters(CounterAttribute.NARROW, 0, 0)).isNull();

    simulator.managers().start(tree.hostPort(2), 1, SubnetManager.State.MASTER);
    assertThat(counters(CounterAttribute.NARROW, 0, 0)).isNotNull();
  }

  @Test
  void aPulledCableIsReportedUntilTheReportsAreAnswered() throws Exception {
    subscribe();
    simulator.network().resendReportsAfter(Duration.ZERO);
    far.unlink();

    List<Integer> numbers = new ArrayList<>();
    while (transport.receive(0) instanceof Arrival.Received report) {
      numbers.add(report.mad().data().get(NoticeAttribute.TRAP_NUMBER));
      if (numbers.get(numbers.size() - 1) == 128) {
        transport.send(report.mad().response(0), report.from(), 0);
      }
    }

    assertThat(numbers).containsExactly(128, 65, 65, 65, 65);
  }

  @Test
  void aSetDisablesAPortAndIsCounted() throws Exception {
    Mad set = smp(PortInfo.ATTRIBUTE, 2, 1).set(Mad.METHOD, Mad.SET);
    set.data().set(PortInfo.PHYSICAL_STATE, PhysicalState.DISABLED.code());

    assertThat(ask(set, MadAddress.DIRECTED).get(Mad.STATUS)).isZero();
    assertThat(simulator.port(tree.downlink(2)).physicalState()).isEqualTo(PhysicalState.DISABLED);
    assertThat(simulator.port(tree.hostPort(2)).physicalState()).isEqualTo(PhysicalState.POLLING);
    assertThat(simulator.network().requests().sets()).isOne();
  }

  @Test
  void aRemovedLocalPortFailsItsTransport() {
    simulator.removeLocalPort(tree.hostPort(1));

    assertThat(simulator.list()).isEmpty();
    assertThatThrownBy(this::farNodeInfo).isInstanceOf(FabricException.class);
  }

  @Test
  void everyCableOfATreeWithPodsHasTwoEnds() {
    Topology topology = FatTree.ofPods(2).topology();

    assertThat(topology.nodes()).hasSize(2400);
    assertThat(topology.links().count()).isEqualTo(2 * (1120 + 1024 + 1024));
    assertThat(topology.ports().filter(port -> port.peer() != null))
        .allMatch(port -> topology.peerOf(port).peer().equals(port.id()));
  }
}
