package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.sim.XdrFabric;
import io.fabricbeans.infiniband.transport.HostPorts;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Growth;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import io.fabricbeans.model.planes.PlaneFaults;
import io.fabricbeans.testbed.KeyedSubnet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The walk over four planes, and what the source makes of it. */
class PlaneSourceTest {
  private static final FatTree TREE = FatTree.of(2, 2, 2);
  private static final XdrFabric XDR = new XdrFabric(TREE.topology());
  private static final PortId UPLINK = TREE.uplink(2, 1);

  private final Simulator sim = new Simulator(XDR.topology());
  private final FabricSource source;

  PlaneSourceTest() throws FabricException {
    source = new InfinibandFinder(sim, InfinibandSettings.DEFAULT).scan().usable().get(0).open();
  }

  @AfterEach
  void close() {
    source.close();
  }

  private CounterSample poll() throws FabricException {
    return source.poll(Set.of(), Set.of()).samples().get(UPLINK);
  }

  @Test
  void fourPlanesAreOneFabricAndNoRequestIsLost() throws Exception {
    Survey survey = source.discover(count -> {});

    assertThat(survey.topology().links())
        .containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
    assertThat(survey.topology().ports().filter(port -> port.peer() != null))
        .allMatch(port -> port.link().rate().equals(new LinkRate(Width.X4, Speed.XDR)))
        .allMatch(port -> survey.samples().containsKey(port.id()));
    assertThat(survey.management().masters()).hasSize(1);
    assertThat(source.poll(Set.of(), Set.of()).topology()).isSameAs(survey.topology());
    assertThat(source.statistics().timeouts()).isZero();
  }

  @ParameterizedTest
  @CsvSource({"1,true", "3,true", "1,false", "3,false"})
  void aPlaneThatCannotBeOpenedIsUnreadAndNotDead(int plane, boolean ring) throws Exception {
    try (FabricSource rest =
        withClosedPlanes(
            new Simulator(XDR.topology(ring)), Map.of(plane, "run modprobe ib_umad"))) {
      for (Survey survey : List.of(rest.discover(count -> {}), rest.poll(Set.of(), Set.of()))) {
        assertThat(survey.topology().links()).hasSameSizeAs(TREE.topology().links().toList());
        assertThat(survey.topology().ports()).allMatch(port -> port.link().poorPlanes().isEmpty());
        assertThat(PlaneFaults.of(survey.topology()).unread()).containsExactly(plane);
      }
      assertThat(rest.statistics().timeouts()).isZero();
      assertThat(rest.limits()).anyMatch(limit -> limit.contains("run modprobe ib_umad"));
    }
  }

  /** A source whose SMPs into closed planes are lost. */
  private FabricSource withClosedPlanes(Simulator host, Map<Integer, String> closed)
      throws FabricException {
    HostPorts ports =
        new WrappedPorts(
            host,
            real ->
                new ForwardingTransport(real) {
                  @Override
                  public Map<Integer, String> closedPlanes() {
                    return closed;
                  }

                  @Override
                  public void send(Mad mad, MadAddress to, int timeoutMillis)
                      throws FabricException {

                    if (mad.madClass() != MadClass.DIRECTED_ROUTE
                        || DirectedRoute.of(mad).hops() == 0
                        || !closed.containsKey(DirectedRoute.of(mad).port(0))) {
                      super.send(mad, to, timeoutMillis);
                    }
                  }
                });
    return new InfinibandFinder(ports, InfinibandSettings.DEFAULT).scan().usable().get(0).open();
  }

  @Test
  void aManagerOnAnAdapterIsOneManager() throws Exception {
    sim.managers().start(TREE.hostPort(3), 0, SubnetManager.State.STANDBY);

    assertThat(source.discover(count -> {}).management().managers())
        .extracting(SubnetManager::node)
        .containsExactlyInAnyOrder(TREE.leaf(1), TREE.host(3));
  }

  @Test
  void thePlanesCountersAddUpAndOutlastAChip() throws Exception {
    XDR.planes(UPLINK).forEach(plane -> sim.port(plane).add(Counter.SYMBOL_ERRORS, 10));
    CounterSample first = source.discover(count -> {}).samples().get(UPLINK);
    assertThat(first.count(Counter.SYMBOL_ERRORS)).isEqualTo(40);
    assertThat(first.beginsAnew()).isTrue();

    sim.node(XdrFabric.chip(TREE.leaf(2), 2)).reboot();
    sim.port(XDR.plane(UPLINK, 3)).add(Counter.SYMBOL_ERRORS, 5);

    assertThat(new Growth(first, poll()).of(Counter.SYMBOL_ERRORS)).isEqualTo(5);
  }

  @Test
  void aCableThatWasPulledHasDroppedOnce() throws Exception {
    source.discover(count -> {});

    XDR.planes(UPLINK).forEach(plane -> sim.port(plane).unlink());
    XDR.planes(UPLINK).forEach(plane -> sim.port(plane).relink());

    assertThat(poll().count(Counter.LINK_DOWNED)).isOne();
  }

  @Test
  void aResetAndADisableReachEveryPlane() throws Exception {
    XDR.planes(UPLINK).forEach(plane -> sim.port(plane).add(Counter.SYMBOL_ERRORS, 10));
    source.discover(count -> {});

    ResetOutcome.Cleared cleared =
        (ResetOutcome.Cleared)
            source.reset(Map.of(UPLINK, Set.of(Counter.SYMBOL_ERRORS))).get(UPLINK);
    source.setEnabled(UPLINK, false);

    assertThat(cleared.before().count(Counter.SYMBOL_ERRORS)).isEqualTo(40);
    assertThat(cleared.after().count(Counter.SYMBOL_ERRORS)).isZero();
    assertThat(XDR.planes(UPLINK))
        .allMatch(plane -> sim.port(plane).counter(Counter.SYMBOL_ERRORS) == 0)
        .allMatch(plane -> sim.port(plane).physicalState().equals(PhysicalState.DISABLED));
  }

  @Test
  void thePhysicalLayerOfEveryChipIsRead() throws Exception {
    sim.node(XdrFabric.chip(TREE.leaf(2), 3)).temperature(99);
    sim.port(XDR.plane(UPLINK, 2)).addSymbolBitErrors(3);
    sim.port(XDR.plane(UPLINK, 4)).addSymbolBitErrors(4);
    source.discover(count -> {});

    Readings read =
        source.inspect(
            Set.of(UPLINK, PortId.ofNode(TREE.leaf(2)), TREE.hostPort(2)), false, model -> true);

    assertThat(read.nodes().get(TREE.leaf(2)).temperatureCelsius()).isEqualTo(99);
    assertThat(read.ports()).containsOnlyKeys(UPLINK, TREE.hostPort(2));
    assertThat(read.ports().get(UPLINK).bitErrors().symbol()).isEqualTo(7);
  }

  @Test
  void aChipsTrapIsItsSwitchs() throws Exception {
    Topology topology = source.discover(count -> {}).topology();
    BlockingQueue<Notice> traps = new LinkedBlockingQueue<>();
    source.subscribe(traps::add);

    sim.port(XDR.plane(UPLINK, 3)).raiseTrap(129);

    Notice notice = traps.poll(30, TimeUnit.SECONDS);
    assertThat(notice.lid()).isEqualTo(topology.node(TREE.leaf(2)).address().lid());
    assertThat(notice.port()).isEqualTo(UPLINK.number());
  }

  @Test
  void everyPlaneIsWalkedWithItsOwnKeys(@TempDir Path directory) throws Exception {
    KeyedSubnet subnet = new KeyedSubnet(sim, XDR.topology(), directory);
    sim.port(XDR.plane(TREE.hostPort(1), 1)).unlink();

    try (FabricSource keyed =
        new InfinibandFinder(sim, subnet.settings()).scan().usable().get(0).open()) {
      Survey survey = keyed.discover(count -> {});

      assertThat(
              survey
                  .topology()
                  .ports()
                  .filter(port -> !port.link().poorPlanes().isEmpty())
                  .map(Port::id))
          .containsExactlyInAnyOrder(TREE.hostPort(1), TREE.downlink(1));
      assertThat(survey.samples()).hasSize(2 * (int) TREE.topology().links().count());
      assertThat(keyed.statistics().timeouts()).isZero();
    }
  }

  @Test
  void aChipWhoseKeyIsNotKnownIsUnreadAndNotLost(@TempDir Path directory) throws Exception {
    KeyedSubnet subnet = new KeyedSubnet(sim, XDR.topology(), directory);
    subnet.unlisted.add(XdrFabric.chip(TREE.leaf(2), 3));
    subnet.write();

    try (FabricSource keyed =
        new InfinibandFinder(sim, subnet.settings()).scan().usable().get(0).open()) {
      Topology topology = keyed.discover(count -> {}).topology();

      assertThat(topology.ports()).allMatch(port -> port.link().poorPlanes().isEmpty());
      assertThat(PlaneFaults.of(topology).unread()).containsExactly(3);
    }
  }
}
