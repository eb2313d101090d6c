package io.fabricbeans.infiniband;

import static io.fabricbeans.infiniband.IbsimDaemon.FABRIC;
import static io.fabricbeans.infiniband.IbsimDaemon.port;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.OpenSm;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** A daemon that no trap reaches, against ibsim, OpenSM and {@code perfquery}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class IbsimPollingIT {
  private static final FatTree TREE = FatTree.of(3, 4, 3);
  private static final Pattern PERFQUERY_LINE =
      Pattern.compile("^(\\w+):\\.+(\\d+)$", Pattern.MULTILINE);

  private static Ibsim ibsim;
  private static RunningDaemon daemon;

  @BeforeAll
  static void start() throws Exception {
    ibsim = Ibsim.start(TREE.topology());
    daemon = IbsimDaemon.patiently(new Tap(ibsim, TREE.host(1)), ibsim).start().awaitFirstSweep();
  }

  @AfterAll
  static void stop() throws IOException {
    try (Ibsim last = ibsim;
        RunningDaemon first = daemon) {
      assertThat(first == null ? "" : first.output()).doesNotContain("Exception");
    }
  }

  private static Map<String, BigInteger> perfquery(PortId id, String... options) throws Exception {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of(daemon.attribute(port(id), "Lid").toString(), "" + id.number()));
    return PERFQUERY_LINE
        .matcher(ibsim.run(TREE.host(2), "perfquery", arguments.toArray(String[]::new)))
        .results()
        .filter(line -> !line.group(1).equals("PortSelect"))
        .collect(Collectors.toMap(line -> line.group(1), line -> new BigInteger(line.group(2))));
  }

  private static Map<String, BigInteger> rawCounters(PortId id) throws Exception {
    Map<String, BigInteger> counters = new HashMap<>();
    for (Object row : ((TabularData) daemon.attribute(port(id), "RawCounters")).values()) {
      counters.put(
          (String) ((CompositeData) row).get("key"),
          (BigInteger) ((CompositeData) row).get("value"));
    }
    return counters;
  }

  @Test
  void rawCountersReadAsInPerfquery() throws Exception {
    PortId id = TREE.uplink(3, 3);
    List<String> narrow =
        CounterAttribute.NARROW.slots().stream()
            .map(CounterAttribute.Slot::counter)
            .filter(
                counter -> counter.kind() == Counter.Kind.ERROR && counter != Counter.QP1_DROPPED)
            .map(Counter::label)
            .toList();
    List<String> wide =
        EnumSet.range(Counter.XMIT_DATA, Counter.MULTICAST_RCV_PACKETS).stream()
            .map(Counter::label)
            .toList();
    narrow.forEach(name -> ibsim.setCounter(id, "PortCounters." + name, 1 + narrow.indexOf(name)));
    ibsim.setCounter(id, "PortCounters.PortXmitWait", 4_000_000_000L);
    wide.forEach(
        name ->
            ibsim.setCounter(id, "PortCountersExtended." + name, 1000L * (1 + wide.indexOf(name))));
    ibsim.setCounter(id, "PortCountersExtended.PortXmitData", Long.MIN_VALUE + 5);

    Map<String, BigInteger> before = perfquery(id, "-x");
    daemon.invoke(FABRIC, "poll");
    Map<String, BigInteger> after = perfquery(id, "-x");
    Map<String, BigInteger> errors = perfquery(id);

    Map<String, BigInteger> raw = rawCounters(id);
    narrow.forEach(
        name -> assertThat(raw.get(name)).as(name).isPositive().isEqualTo(errors.get(name)));
    wide.forEach(
        name -> assertThat(raw.get(name)).as(name).isBetween(before.get(name), after.get(name)));
    assertThat(raw.get("PortXmitWait"))
        .isEqualTo(errors.get("PortXmitWait"))
        .isEqualTo(4_000_000_000L);
    assertThat(raw.get("PortXmitData")).isGreaterThan(BigInteger.TWO.pow(63));
  }

  @Test
  void whatIbsimLacksOfThePhysicalLayerIsNoFaultAndItsErrorDetailsAreRead() throws Exception {
    PortId id = TREE.uplink(2, 2);
    ibsim.setCounter(id, "PortRcvErrorDetails.PortMalformedPacketErrors", 5);

    daemon.invoke(FABRIC, "inspect", "all");
    daemon.invoke(FABRIC, "poll");

    assertThat(daemon.attribute(port(id), "ErrorDetails").toString())
        .contains("key=PortMalformedPacketErrors, value=5");
    assertThat(daemon.attribute(port(id), "RawBer")).isNull();
    assertThat(daemon.check("monitor").firstLine()).startsWith("FABRIC MONITOR OK");
    assertThat(daemon.check("sm").firstLine()).startsWith("FABRIC SM OK");
  }

  @Test
  void perfqueryResetLowersNoTotalAndOurResetZeroesBoth() throws Exception {
    PortId id = TREE.hostPort(7);
    ibsim.setCounter(id, "PortCounters.SymbolErrorCounter", 40);
    daemon.invoke(FABRIC, "poll");
    perfquery(id, "-R");
    ibsim.setCounter(id, "PortCounters.SymbolErrorCounter", 2);
    ibsim.setCounter(id, "PortCountersExtended.PortMulticastXmitPkts", 99);
    daemon.invoke(FABRIC, "poll");
    assertThat(daemon.attribute(port(id), "SymbolErrorCounter")).isEqualTo(42L);

    daemon.invoke(port(id), "resetCounters");

    assertThat(daemon.attribute(port(id), "SymbolErrorCounter")).isEqualTo(0L);
    assertThat(perfquery(id).get("SymbolErrorCounter")).isZero();
    assertThat(perfquery(id, "-x").get("PortMulticastXmitPkts")).isZero();
  }

  @Test
  void onePollFindsADeadCableThoughIbsimMovesNoCounterForIt() throws Exception {
    for (PortId id : List.of(TREE.uplink(4, 3), TREE.uplink(1, 1), TREE.downlink(12))) {
      ibsim.unlink(id);
      daemon.invoke(FABRIC, "poll");
      assertThat(daemon.attribute(port(id), "State")).isEqualTo("Down");
      assertThat(daemon.attribute(FABRIC, "LinkCount")).isEqualTo(23);

      ibsim.relink(id);
      awaitActive(id);
    }
  }

  @Test
  void disableAndEnableShowInSmpquery() throws Exception {
    PortId id = TREE.downlink(8);
    String[] query = {"portinfo", daemon.attribute(port(id), "Lid").toString(), "" + id.number()};

    daemon.invoke(port(id), "disable");
    assertThat(ibsim.run(TREE.host(2), "smpquery", query))
        .containsPattern("PhysLinkState:\\.+Disabled");
    assertThat(daemon.attribute(port(id), "PhysicalState")).isEqualTo("Disabled");

    daemon.invoke(port(id), "enable");
    assertThat(ibsim.run(TREE.host(2), "smpquery", query))
        .containsPattern("PhysLinkState:\\.+Polling");
    // ibsim trains a link only when its cable is plugged in.
    ibsim.unlink(id);
    ibsim.relink(id);
    awaitActive(id);
  }

  private static void awaitActive(PortId id) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              daemon.invoke(FABRIC, "sweep");
              assertThat(daemon.attribute(port(id), "State")).isEqualTo("Active");
            });
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void theSmCheckFollowsTheMastersDeathAndATakeover() throws Exception {
    OpenSm standby = ibsim.startOpenSm(TREE.host(10), "--priority", "1");
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              daemon.invoke(FABRIC, "sweep");
              assertThat(managerStates()).containsExactlyInAnyOrder("Master", "Standby");
            });
    assertThat(daemon.check("sm").out()).contains("SM WARNING", "node0010", "not been accepted");
    daemon.invoke(FABRIC, "acceptBaseline", "node0010");
    assertThat(daemon.check("sm").firstLine()).contains("SM OK");

    ibsim.openSm().close();
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              daemon.invoke(FABRIC, "poll");
              assertThat(daemon.check("sm").out()).contains("SM WARNING", "node0010");
            });
    assertThat(managerStates()).containsOnlyOnce("Master").doesNotContain("Standby");

    standby.close();
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () -> {
              daemon.invoke(FABRIC, "poll");
              assertThat(daemon.check("sm").firstLine()).contains("SM CRITICAL");
            });
    assertThat(daemon.attribute(FABRIC, "LinkCount")).isEqualTo(24);
  }

  private static List<Object> managerStates() throws Exception {
    List<Object> states = new ArrayList<>();
    for (ObjectName name :
        daemon.operator().queryNames(new ObjectName("fabricbeans:type=SubnetManager,*"), null)) {
      states.add(daemon.attribute(name.toString(), "State"));
    }
    return states;
  }
}
