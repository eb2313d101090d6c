package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.mad.InformInfo;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.transport.Arrival;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import io.fabricbeans.state.MemoryStore;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The whole monitor on the simulator, with every MAD that it sends looked at. */
class DiagnosticsRunTest {
  private static final FatTree TREE = Rig.TREE;
  private static final PortId PORT = TREE.uplink(2, 1);

  /** Each register, and the bits of its first 8 bytes that say what to read. */
  private static final Map<Integer, Long> REGISTERS =
      Map.ofEntries(
          Map.entry(0x507F, 0L),
          Map.entry(0x500A, 0x00FF_0000_0000_0000L),
          Map.entry(0x5002, 0x00FF_0000_0000_0000L),
          Map.entry(0x503E, 0x00FF_0000_0000_0000L),
          Map.entry(0x5008, 0x00FF_003F_0000_0000L),
          Map.entry(0x5031, 0x00FF_0000_2000_0007L),
          Map.entry(0x9021, 0L),
          Map.entry(0x900A, 0L),
          Map.entry(0x9001, 0L),
          Map.entry(0x9003, 0x0F00_0000_0000_0000L),
          Map.entry(0x9004, 0x0F00_0000_0000_0000L),
          Map.entry(0x9007, 0L),
          Map.entry(0x900D, 0L));

  private static final Set<Integer> SMPS =
      Set.of(0x10, 0x11, 0x12, 0x15, 0x16, 0x17, 0x19, 0x1B, 0x20, 0x33, 0xFF90);
  private static final Set<Integer> COUNTERS = Set.of(0x01, 0x10, 0x12, 0x15, 0x16, 0x1D, 0x1F);

  private final Simulator sim = new Simulator(TREE.topology());
  private final List<Mad> sent = Collections.synchronizedList(new ArrayList<>());
  private final Map<Integer, Integer> vendorInFlight = new ConcurrentHashMap<>();
  private final AtomicBoolean overlapped = new AtomicBoolean();
  private final AtomicLong skippedSeconds = new AtomicLong();
  private Fabrics fabrics;
  private FabricMonitor fabric;

  private MadTransport watched(MadTransport real) {
    return new ForwardingTransport(real) {
      @Override
      public void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException {
        sent.add(mad.copy());
        if (mad.madClass() == MadClass.VENDOR) {
          overlapped.compareAndSet(false, vendorInFlight.containsValue(to.lid()));
          vendorInFlight.put(mad.get(Mad.TRANSACTION_ID_LOW), to.lid());
        }
        super.send(mad, to, timeoutMillis);
      }

      @Override
      public Arrival receive(int waitMillis) throws FabricException {
        Arrival arrival = super.receive(waitMillis);
        if (arrival != null && arrival.mad().madClass() == MadClass.VENDOR) {
          vendorInFlight.remove(arrival.mad().get(Mad.TRANSACTION_ID_LOW));
        }
        return arrival;
      }
    };
  }

  private void start(boolean enabled) throws Exception {
    InstantSource clock = () -> Instant.now().plusSeconds(skippedSeconds.get());
    fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS.withDiagnostics(enabled, Duration.ofMinutes(15)),
            List.of(
                new InfinibandFinder(
                    new WrappedPorts(sim, this::watched), InfinibandSettings.DEFAULT, clock)),
            new MemoryStore(),
            List.of(),
            clock);
    until(() -> !fabrics.starting() && !fabrics.all().isEmpty());
    fabric = fabrics.all().get(0);
    fabric.sweep();
  }

  @AfterEach
  void stop() throws Exception {
    fabrics.close();
  }

  private void until(Callable<Boolean> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> {
              fabrics.tick();
              return condition.call();
            });
  }

  private List<Mad> vendorMads() {
    return List.copyOf(sent).stream().filter(mad -> mad.madClass() == MadClass.VENDOR).toList();
  }

  private long pagesRead(int page) {
    return vendorMads().stream()
        .filter(mad -> mad.get(Mad.MODIFIER) == 0x5031 && mad.bytes()[43] == page)
        .count();
  }

  @Test
  void aWholeRunSendsOnlyListedGetsOfZerosAndOneAtATimeToANode() throws Exception {
    sim.node(TREE.leaf(3)).refuseRegisters(Set.of(0x507F, 0x9001));
    sim.node(TREE.host(4)).ignoreVendorClass(true);
    sim.node(TREE.host(5)).refuseVendorMads();
    sim.network().latency(Duration.ofNanos(100_000));
    start(true);
    CompletableFuture<Readings> meanwhile =
        CompletableFuture.supplyAsync(() -> fabric.inspect("all"));
    until(() -> !fabric.snapshot().physical().inFirstPass());
    assertThat(meanwhile.get().ports()).hasSizeGreaterThan(40);

    sim.port(PORT).unlink();
    until(() -> pagesRead(1) >= 2);
    sim.port(PORT).relink();
    sim.node(TREE.leaf(4)).reboot();
    fabric.sweep();
    long before = pagesRead(3);
    skippedSeconds.addAndGet(900);
    until(
        () -> {
          skippedSeconds.addAndGet(30);
          return pagesRead(3) > before + 100;
        });
    fabrics.close();

    List.copyOf(sent).forEach(DiagnosticsRunTest::isHarmless);
    assertThat(vendorMads().stream().map(mad -> mad.get(Mad.MODIFIER)))
        .containsAll(REGISTERS.keySet());
    assertThat(overlapped).isFalse();
  }

  private static void isHarmless(Mad mad) {
    int attribute = mad.get(Mad.ATTRIBUTE_ID);
    if (mad.madClass() == MadClass.SUBNET_ADMINISTRATION) {
      // Subscribing to traps is the one Set, and acknowledging one is no request.
      assertThat(mad.get(Mad.METHOD) != Mad.SET || mad.carries(InformInfo.ATTRIBUTE)).isTrue();
      return;
    }
    assertThat(mad.get(Mad.METHOD)).isEqualTo(Mad.GET);
    ByteBuffer rest = ByteBuffer.wrap(mad.bytes().clone());
    if (mad.madClass().smp()) {
      assertThat(attribute).isIn(SMPS);
      return;
    } else if (mad.madClass() == MadClass.PERFORMANCE) {
      assertThat(attribute).isIn(COUNTERS);
      rest.put(65, (byte) 0);
    } else if (attribute == 0x51) {
      assertThat(REGISTERS).containsKey(mad.get(Mad.MODIFIER));
      rest.putLong(36, rest.getLong(36) & ~REGISTERS.get(mad.get(Mad.MODIFIER)));
    } else {
      assertThat(attribute).isEqualTo(0x17);
    }
    assertThat(Arrays.copyOfRange(rest.array(), Mad.HEADER_SIZE, Mad.SIZE))
        .isEqualTo(new byte[Mad.SIZE - Mad.HEADER_SIZE]);
  }

  @Test
  void aHostThatAppearsIsReadWithoutWaitingForTheNextPass() throws Exception {
    sim.node(TREE.host(7)).unlink();
    start(true);
    until(() -> !fabric.snapshot().physical().inFirstPass());

    sim.node(TREE.host(7)).relink();
    until(() -> fabric.snapshot().topology().node(TREE.host(7)) != null);
    fabric.poll();

    until(() -> !fabric.snapshot().physical().node(TREE.host(7)).equals(NodeDiagnostics.NONE));
  }

  @Test
  void whenItIsOffOnlyWhatAnOperatorNamesIsRead() throws Exception {
    start(false);
    sim.port(PORT).unlink();
    long sweeps = fabric.snapshot().sweeps().count();
    until(
        () -> {
          skippedSeconds.addAndGet(300);
          return fabric.snapshot().sweeps().count() > sweeps + 5;
        });
    assertThat(vendorMads()).isEmpty();

    Readings readings = fabric.inspect("leaf01");

    assertThat(readings.nodes()).containsOnlyKeys(TREE.leaf(1));
    assertThat(readings.ports().keySet())
        .isNotEmpty()
        .allMatch(id -> id.node().equals(TREE.leaf(1)));
    assertThat(fabric.snapshot().physical().node(TREE.leaf(1)).measuredAtMillis()).isNotNull();
    Readings cable = fabric.inspect("leaf02:" + PORT.number());
    assertThat(cable.ports()).containsKey(PORT).hasSize(2);
    assertThat(cable.nodes()).containsOnlyKeys(TREE.leaf(2), TREE.spine(1));
    assertThatThrownBy(() -> fabric.inspect("leaf99")).isInstanceOf(IllegalArgumentException.class);
  }
}
