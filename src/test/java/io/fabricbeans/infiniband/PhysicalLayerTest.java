package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the source reads of the physical layer, and how it takes refusals and silence. */
class PhysicalLayerTest {
  private static final FatTree TREE = Rig.TREE;
  private static final PortId PORT = TREE.downlink(5);
  private static final PortId HOST = TREE.hostPort(5);
  private static final Guid LEAF = PORT.node();
  private static final PortId SWITCH = PortId.ofNode(LEAF);
  private static final int PPCNT = 0x5008;

  private Rig rig = new Rig();
  private final List<Mad> vendorMads = new CopyOnWriteArrayList<>();

  @BeforeEach
  void watchVendorClass() {
    rig.losing =
        (mad, to) -> {
          if (mad.madClass() == MadClass.VENDOR) {
            vendorMads.add(mad.copy());
          }
          return false;
        };
  }

  @AfterEach
  void close() {
    rig.close();
  }

  private Readings read(PortId... targets) throws FabricException {
    vendorMads.clear();
    return rig.source().inspect(Set.of(targets), false, any -> true);
  }

  private PortReading port(PortId id) throws FabricException {
    return read(id).ports().get(id);
  }

  private NodeReading leaf() throws FabricException {
    return read(SWITCH).nodes().get(LEAF);
  }

  @Test
  void aPortTellsItsErrorsCableAndLight() throws Exception {
    rig.sim.port(PORT).bitErrorRates(2e-5, 3e-11, 4e-12).rxPower(2, -14).moduleTemperature(61.5);
    rig.sim.port(PORT).set(Counter.RCV_ERRORS, 7).set(Counter.XMIT_DISCARDS, 9);
    rig.discover();

    PortReading reading = port(PORT);

    BitErrors errors = reading.bitErrors();
    assertThat((double) errors.raw() / errors.bits()).isCloseTo(2e-5, within(1e-8));
    assertThat((double) errors.effective() / errors.bits()).isCloseTo(3e-11, within(1e-13));
    assertThat((double) errors.symbol() / errors.bits()).isCloseTo(4e-12, within(1e-13));
    assertThat(errors.millisSinceClear()).isBetween(600_000L, 660_000L);
    assertThat(reading.fecMode().label()).isEqualTo("RS(544,514)");
    assertThat(reading.fecHistogram().counts()).hasSize(16);
    assertThat(reading.fecBlocks().uncorrectable()).isCloseTo(errors.effective(), within(100L));
    assertThat(reading.errorDetails())
        .isEqualTo(Map.of("PortLocalPhysicalErrors", 7, "PortSwHOQLifetimeLimitDiscards", 9));
    String serial = rig.sim.port(PORT).cableSerialNumber();
    assertThat(reading.cable())
        .isEqualTo(new CableIdentity("Simulated", "SIM-AOC-10M", serial, "active cable", 10.0))
        .isEqualTo(port(HOST).cable());
    assertThat(reading.module().temperatureCelsius()).isEqualTo(61.5);
    assertThat(reading.module().volts()).isEqualTo(3.3);
    assertThat(reading.module().rxPowerDbm()).containsExactly(-1.002, -1.002, -13.979, -1.002);
    assertThat(reading.module().alarms().rxPowerDbm()).isEqualTo(new ModuleSensors.Range(-10, 5));
    assertThat(reading.diagnosis()).isNull();
  }

  @Test
  void everyPortGetsItsOwnCableAndItsOwnLanes() throws Exception {
    Set<PortId> ports = Rig.linkedPorts(rig.discover().topology());
    ports.forEach(id -> rig.sim.port(id).txPower(0, id.number() % 4));

    Readings readings = read(ports.toArray(PortId[]::new));

    assertThat(readings.ports()).containsOnlyKeys(ports);
    readings
        .ports()
        .forEach(
            (id, reading) -> {
              assertThat(reading.cable().serialNumber())
                  .isEqualTo(rig.sim.port(id).cableSerialNumber());
              assertThat(reading.module().txPowerDbm().get(0))
                  .isCloseTo(id.number() % 4, within(0.01));
            });
  }

  @Test
  void withoutCapabilitiesLightIsInWholeDecibelsAndEffectiveErrorsAreNotCounted() throws Exception {
    rig.sim.node(LEAF).refuseRegisters(Set.of(0x507F));
    rig.sim.port(PORT).rxPower(0, -14.2);
    rig.discover();

    PortReading reading = port(PORT);

    assertThat(reading.module().rxPowerDbm()).containsExactly(-14.0, -1.0, -1.0, -1.0);
    assertThat(reading.bitErrors().effective()).isEqualTo(BitErrors.NOT_COUNTED);
  }

  @Test
  void aLinkThatIsDownTellsWhyAndHasNoLight() throws Exception {
    rig.sim.port(HOST).unlink();
    rig.sim.port(PORT).linkDownReason(102);
    rig.discover();

    PortReading reading = port(PORT);

    assertThat(reading.diagnosis()).isEqualTo("Signal not detected");
    assertThat(reading.linkDownReason()).isEqualTo("high bit error rate, at the other end");
    assertThat(reading.module().rxPowerDbm()).isEmpty();
    assertThat(reading.bitErrors()).isNull();
    rig.sim.port(PORT).linkDownReason(77).unlink();
    assertThat(port(PORT).linkDownReason()).isEqualTo("reason 77");
    assertThat(port(PORT).cable()).isNull();
  }

  @Test
  void copperHasNoSensorsAndACablesTextStaysOnOneLine() throws Exception {
    rig.sim.port(PORT).replaceCable("A\n\u001b[2JB  ");
    rig.sim.port(PORT).copper();
    rig.discover();

    assertThat(port(PORT).module()).isNull();
    assertThat(port(PORT).cable())
        .isEqualTo(new CableIdentity("Simulated", "SIM-DAC-1M5", "A  [2JB", "passive copper", 1.5));
  }

  @Test
  void aSwitchTellsItsFirmwareTemperatureFansAndSupplies() throws Exception {
    rig.sim.node(LEAF).temperature(107.5).fan(3, 900).supply(1, true, false);
    rig.discover();

    NodeReading reading = leaf();

    assertThat(reading.firmwareVersion()).isEqualTo("27.2012.1010");
    assertThat(reading.psid()).isEqualTo("SIM_0000000001");
    assertThat(reading.partNumber()).isEqualTo("SIM-SWITCH");
    assertThat(reading.uptimeSeconds()).isCloseTo(30 * 86_400L, within(60L));
    assertThat(reading.temperatureCelsius()).isEqualTo(107.5);
    assertThat(reading.warningCelsius()).isEqualTo(105);
    assertThat(reading.fans()).hasSize(6).contains(new NodeReading.Fan(3, 900, 4000, 25_000, true));
    assertThat(reading.supplies()).allMatch(NodeReading.Supply::present);
    assertThat(reading.supplies()).map(NodeReading.Supply::outputGood).containsExactly(true, false);

    rig.sim.node(LEAF).waterCooled().chassisPowered();
    assertThat(leaf().fans()).isEmpty();
    assertThat(leaf().supplies()).noneMatch(NodeReading.Supply::present);
  }

  @Test
  void firmwareThatDoesNotAdvertiseRegistersIsAskedForNone() throws Exception {
    rig.sim.node(LEAF).withoutRegisters();
    rig.discover();

    Readings readings = read(SWITCH, PORT);

    assertThat(vendorMads).map(mad -> mad.get(Mad.ATTRIBUTE_ID)).containsExactly(0x17);
    assertThat(readings.nodes().get(LEAF).firmwareVersion()).isNotNull();
    assertThat(readings.ports().get(PORT).fecMode().label()).isEqualTo("RS(544,514)");
  }

  @Test
  void anotherVendorGetsOnlyStandardAttributes() throws Exception {
    List<Node> nodes = new ArrayList<>();
    for (Node node : TREE.topology().nodes().values()) {
      Hardware other =
          new Hardware(node.kind(), node.guid(), 0x1175, 1, node.hardware().portCount());
      nodes.add(new Node(node.guid(), node.description(), other, node.ports()));
    }
    rig = new Rig(Topology.of(nodes, TREE.topology().origin()));
    watchVendorClass();
    rig.discover();

    assertThat(read(SWITCH, PORT).ports().get(PORT).fecBlocks()).isNotNull();
    assertThat(vendorMads).isEmpty();
  }

  @Test
  void aRefusedRegisterIsAskedForOnceAndThenRarely() throws Exception {
    rig.sim.node(LEAF).refuseRegisters(Set.of(PPCNT));
    rig.discover();
    Predicate<Mad> counters = mad -> mad.get(Mad.MODIFIER) == PPCNT;

    assertThat(read(PORT, TREE.downlink(6)).ports().get(PORT).cable()).isNotNull();
    assertThat(vendorMads).filteredOn(counters).as("once for each group").hasSize(2);
    rig.sim.node(LEAF).refuseRegisters(Set.of());
    rig.skipped = Duration.ofMinutes(59);
    assertThat(port(PORT).bitErrors()).isNull();
    assertThat(vendorMads).noneMatch(counters);

    rig.skipped = Duration.ofMinutes(61);
    assertThat(port(PORT).bitErrors()).isNotNull();
  }

  @Test
  void silenceIsRememberedUnlessAnOperatorInsists() throws Exception {
    rig.sim.everyNode(node -> node.ignoreVendorClass(true));
    rig.discover();

    assertThat(port(PORT).fecMode()).isNotNull();
    assertThat(vendorMads).hasSize(2);
    assertThat(leaf()).isNull();
    assertThat(vendorMads).isEmpty();
    assertThat(rig.source().statistics().timeouts()).isZero();
    Survey poll = rig.poll();
    assertThat(poll.topology().unresponsive()).isEmpty();
    assertThat(poll.lossy()).isEmpty();
    assertThat(poll.samples()).containsKey(PORT);

    rig.sim.node(LEAF).ignoreVendorClass(false);
    assertThat(rig.source().inspect(Set.of(SWITCH), true, any -> true).nodes()).containsKey(LEAF);
    assertThat(leaf()).isNotNull();
  }

  @Test
  void aNodeThatDiesDuringAVisitIsReadAgainWhenItIsBack() throws Exception {
    rig.discover();
    rig.sim.network().after(1, () -> rig.sim.node(LEAF).silent(true));
    assertThat(leaf()).isNull();

    rig.sim.node(LEAF).silent(false);

    assertThat(leaf().supplies()).hasSize(2);
  }

  @Test
  void nothingIsTakenFromAnotherNodeThatHasGotTheLid() throws Exception {
    rig.discover();
    rig.sim.network().after(4, () -> rig.sim.port(HOST).swapLidWith(TREE.hostPort(6)));

    assertThat(port(HOST)).as("swapped during the visit").isNull();
    assertThat(port(HOST)).as("swapped before it").isNull();
    assertThat(vendorMads).isEmpty();
  }

  @Test
  void eachPortGetsItsKey() throws Exception {
    rig.sim.node(LEAF).vendorKey(0x1111);
    rig.sim.node(HOST.node()).vendorKey(0x2222);
    Guid portGuid = TREE.topology().port(HOST).address().portGuid();
    VendorKeys keys = new VendorKeys(0x1111, Map.of(portGuid, 0x2222L));
    rig.with(InfinibandSettings.DEFAULT.keyedBy(new KeySettings(null, keys, List.of()))).discover();

    assertThat(read(SWITCH, PortId.ofNode(HOST.node())).nodes()).hasSize(2);
    assertThat(rig.requests().refused()).isZero();
  }

  @Test
  void aPollEndsWhileAReadingStillWaitsForItsAnswer() throws Exception {
    rig.with(Rig.limited(new MadLimits(8, 64, 2, Duration.ofSeconds(1), 2))).discover();
    CountDownLatch asked = new CountDownLatch(1);
    AtomicInteger lost = new AtomicInteger();
    rig.losing =
        (mad, to) -> {
          if (mad.madClass() != MadClass.VENDOR || lost.get() > 0) {
            return false;
          }
          lost.incrementAndGet();
          asked.countDown();
          return true;
        };
    FutureTask<NodeReading> reading = new FutureTask<>(this::leaf);
    new Thread(reading).start();
    asked.await();

    assertThat(rig.poll().samples()).containsKey(PORT);

    assertThat(reading).isNotDone();
    assertThat(reading.get()).as("by the second attempt").isNotNull();
  }
}
