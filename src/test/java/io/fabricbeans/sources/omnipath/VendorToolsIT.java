package io.fabricbeans.sources.omnipath;

import static io.fabricbeans.sources.omnipath.Bench.TREE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Width;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.sources.omnipath.sim.BadReply;
import io.fabricbeans.sources.omnipath.sim.SimulatedFabric;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The packaged daemon on a simulated front end and, at the same time, on ibsim. Debian's opasaquery
 * and opapaquery ask the same front end, which holds our record layouts to the vendor's.
 */
class VendorToolsIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=opa";
  private static final FatTree ON_IBSIM = FatTree.of(1, 2, 3);
  private static final PortId UPLINK = TREE.uplink(1, 1);

  /** What opapaquery calls each counter. */
  private static final String COUNTER_NAMES =
      """
      Xmit Data=PortXmitData, Rcv Data=PortRcvData, Xmit Pkts=PortXmitPkts, Rcv Pkts=PortRcvPkts,
      MC Xmit Pkts=PortMulticastXmitPkts, MC Rcv Pkts=PortMulticastRcvPkts,
      Uncorrectable Err=UncorrectableErrors, Link Downed=LinkDownedCounter,
      Rcv Errors=PortRcvErrors, Exc. Buffer Overrun=ExcessiveBufferOverrunErrors,
      FM Config=FMConfigErrors, Link Error Recovery=LinkErrorRecoveryCounter,
      Local Link Integrity=LocalLinkIntegrityErrors, Rcv Rmt Phys Err=PortRcvRemotePhysicalErrors,
      Xmit Constraint=PortXmitConstraintErrors, Rcv Constraint=PortRcvConstraintErrors,
      Rcv Sw Relay Err=PortRcvSwitchRelayErrors, Xmit Discards=PortXmitDiscards,
      Cong Discards=SwPortCongestion, Rcv FECN=PortRcvFECN, Rcv BECN=PortRcvBECN,
      Mark FECN=PortMarkFECN, Xmit Time Cong=PortXmitTimeCong, Xmit Wait=PortXmitWait,
      Xmit Wasted BW=PortXmitWastedBW, Xmit Wait Data=PortXmitWaitData, Rcv Bubble=PortRcvBubble\
      """;

  @TempDir private static Path directory;
  private static DebianPackages tools;
  private static SimulatedFabric fabric;
  private static SimulatedFrontEnd frontEnd;
  private static Ibsim ibsim;
  private static RunningDaemon daemon;
  private static MBeanServerConnection beans;

  @BeforeAll
  static void start() throws Exception {
    tools = DebianPackages.group("omni-path");
    fabric = new SimulatedFabric(TREE.topology());
    fabric.unlink(UPLINK);
    fabric.relink(UPLINK);
    fabric.downgrade(UPLINK, Width.X3, Width.X2);
    fabric.setQuality(UPLINK, 3);
    fabric.retrain(TREE.uplink(2, 2), Width.X1);
    Bench.fillCounters(fabric, UPLINK);
    Bench.fillCounters(fabric, TREE.hostPort(3));
    frontEnd = SimulatedFrontEnd.start(fabric, Duration.ofHours(1), null);
    frontEnd.performance().sweep(Instant.now());
    ibsim = Ibsim.start(ON_IBSIM.topology());
    String address = frontEnd.host() + ":" + frontEnd.port();
    daemon =
        RunningDaemon.serve()
            .set("omni-path.fe", address)
            .set("omni-path.timeout", "1h")
            .set("poll-interval", "1h")
            .set("discovery-interval", "2h")
            .set("fabric-names", address + "=opa")
            .environment(ibsim.environment(ON_IBSIM.host(1)))
            .in(ibsim.folder())
            .start()
            .awaitFirstSweep();
    beans = daemon.jmx();
    daemon.invoke(FABRIC, "sweep");
  }

  @AfterAll
  static void stop() throws Exception {
    for (AutoCloseable each : Arrays.asList(daemon, ibsim, frontEnd)) {
      if (each != null) {
        each.close();
      }
    }
  }

  @Test
  void cablesAreTheSame() throws Exception {
    PortId id = TREE.hostPort(3);
    String port = "fabricbeans:type=Port,fabric=opa,guid=" + id.node() + ",port=" + id.number();
    daemon.invoke(FABRIC, "inspect", id.node().toString());

    assertThat(ask("opasaquery", "cableinfo", "-l", "" + daemon.attribute(port, "Lid")))
        .containsPattern("VendorSN: " + daemon.attribute(port, "CableSerialNumber"))
        .containsPattern("VendorPN: " + daemon.attribute(port, "CablePartNumber"))
        .contains("VendorName: " + daemon.attribute(port, "CableVendor"));
  }

  @Test
  void nodesAreTheSame() throws Exception {
    List<String> theirs =
        matches(
                ask("opasaquery", "node"),
                "LID: (\\w+) Type: (\\w+) +Name: (.*)\n"
                    + "Ports: (\\d+) .*\n"
                    + "NodeGuid: (\\w+) PortGuid: (\\w+)\n"
                    + "SystemImageGuid: (\\w+)\n"
                    + ".*VendorID: (\\w+) DeviceId: (\\w+)")
            .map(
                node ->
                    List.of(
                            Integer.decode(node.group(1)),
                            node.group(2).equals("SW") ? "Switch" : "Hca",
                            node.group(3),
                            node.group(4),
                            node.group(5),
                            node.group(6),
                            node.group(7),
                            Integer.decode(node.group(8)),
                            Integer.decode(node.group(9)))
                        .toString())
            .toList();

    List<String> ours = new ArrayList<>();
    for (String type : List.of("Switch", "Hca")) {
      for (ObjectName node :
          beans.queryNames(new ObjectName("fabricbeans:fabric=opa,type=" + type + ",*"), null)) {
        ObjectName port = port(node.getKeyProperty("guid"), 1);
        ours.add(
            List.of(
                    read(port, "Lid"),
                    type,
                    read(node, "Description"),
                    read(node, "PortCount"),
                    read(node, "Guid"),
                    read(port, "PortGuid"),
                    read(node, "SystemImageGuid"),
                    Integer.decode(read(node, "VendorId").toString()),
                    Integer.decode(read(node, "DeviceId").toString()))
                .toString());
      }
    }
    assertThat(ours).hasSize(11).containsExactlyInAnyOrderElementsOf(theirs);
  }

  @Test
  void linksAreTheSame() throws Exception {
    List<String> theirs =
        matches(ask("opasaquery", "link"), "LID: (\\w+) -> (\\w+) Port: +(\\d+) -> +(\\d+)")
            .map(
                link ->
                    List.of(
                            Integer.decode(link.group(1)),
                            link.group(3),
                            Integer.decode(link.group(2)),
                            link.group(4))
                        .toString())
            .toList();

    List<String> ours = new ArrayList<>();
    for (ObjectName port :
        beans.queryNames(new ObjectName("fabricbeans:fabric=opa,type=Port,*"), null)) {
      if (read(port, "PeerGuid") instanceof String peer) {
        Object number = read(port, "PeerPort");
        ours.add(
            List.of(
                    read(port, "Lid"),
                    port.getKeyProperty("port"),
                    read(port(peer, number), "Lid"),
                    number)
                .toString());
      }
    }
    assertThat(ours).hasSize(24).containsExactlyInAnyOrderElementsOf(theirs);
  }

  @Test
  void aPortsWidthsAndLinkDownReasonAndTheManagerAreTheSame() throws Exception {
    ObjectName port = port(UPLINK);
    String theirs =
        Stream.of(
                ask("opasaquery", "portinfo", "-l", read(port, "Lid").toString())
                    .split("(?=PortLID:)"))
            .filter(each -> each.contains("PortNum:   0x03"))
            .findFirst()
            .orElseThrow();

    assertThat(theirs)
        .containsPattern("PortState: +Active")
        .containsPattern("LinkWidthDnGrd ActTx: 3 +Rx: 2")
        .containsPattern("LinkSpeed +Act: 25Gb")
        .containsPattern("(?m)^LinkDownErrorLog: 49 \\( *Disconnected");
    assertThat(
            List.of(
                read(port, "State"),
                read(port, "XmitWidth"),
                read(port, "RcvWidth"),
                read(port, "Speed"),
                read(port, "LinkDownReason")))
        .containsExactly("Active", "3X", "2X", "25G", "disconnected");
    ObjectName manager =
        beans
            .queryNames(new ObjectName("fabricbeans:fabric=opa,type=SubnetManager,*"), null)
            .iterator()
            .next();
    assertThat(ask("opasaquery", "sminfo"))
        .containsPattern(
            manager.getKeyProperty("portGuid")
                + " State: "
                + read(manager, "State")
                + "\\s+Priority: +"
                + read(manager, "Priority"));
  }

  @Test
  void costsAreTheSame() throws Exception {
    Map<Integer, String> names = new HashMap<>();
    for (ObjectName node :
        beans.queryNames(new ObjectName("fabricbeans:fabric=opa,type=Switch,*"), null)) {
      names.put((Integer) read(node, "Lid"), (String) read(node, "Name"));
    }
    List<Integer> costs = new ArrayList<>();
    for (MatchResult row :
        matches(ask("opasaquery", "swcost"), "Source LID: (\\w+)((?:\\s+LID: .*)*)").toList()) {
      for (MatchResult entry : matches(row.group(2), "LID: (\\w+) -> Cost: (\\d+)").toList()) {
        String from = names.get(Integer.decode(row.group(1)));
        String to = names.get(Integer.decode(entry.group(1)));
        int cost = Integer.parseInt(entry.group(2));
        assertThat(
                List.of(
                    daemon.invoke(FABRIC, "switchCost", from, to),
                    daemon.invoke(FABRIC, "switchCost", to, from)))
            .containsOnly(cost);
        costs.add(cost);
      }
    }
    assertThat(costs).hasSize(10).contains(12, 24, 36);
    assertThat(daemon.http().get("/fabrics/opa/cost-matrix.csv").asString())
        .contains("leaf02,24,0,24,12,36");
  }

  @Test
  void countersAreTheSame() throws Exception {
    ObjectName port = port(UPLINK);
    Map<String, BigInteger> ours = new HashMap<>();
    for (Object row : ((TabularData) read(port, "RawCounters")).values()) {
      ours.put(
          (String) ((CompositeData) row).get("key"),
          (BigInteger) ((CompositeData) row).get("value"));
    }
    String theirs = askCounters(UPLINK);

    assertThat(ours).isEqualTo(counters(theirs)).hasSize(27);
    assertThat(Set.copyOf(ours.values())).hasSize(27).anyMatch(value -> value.bitLength() == 64);
    assertThat(theirs).containsPattern("Link Quality Ind +" + read(port, "LinkQuality") + "\n");
  }

  @Test
  void aResetClearsJustThoseOfTheManagersRunningTotals() throws Exception {
    PortId port = TREE.hostPort(3);

    daemon.invoke(port(port).toString(), "resetErrorCounters");

    counters(askCounters(port, "-U"))
        .forEach(
            (label, value) ->
                assertThat(value.signum())
                    .as(label)
                    .isEqualTo(
                        Counter.parse(label).orElseThrow().kind() == Counter.Kind.ERROR ? 0 : 1));
    assertThat(read(port(port), "PortRcvErrors")).isEqualTo(0L);
  }

  @Test
  void eitherFabricCanFailWithoutTouchingTheOther() throws Exception {
    String infiniband = "fabricbeans:type=Fabric,fabric=fabric0";
    assertThat(
            List.of(
                daemon.attribute(infiniband, "Technology"), daemon.attribute(FABRIC, "Technology")))
        .containsExactly("InfiniBand", "Omni-Path");
    try {
      frontEnd.inject(request -> Optional.of(BadReply.NOT_A_FRONT_END));
      assertThatThrownBy(() -> daemon.invoke(FABRIC, "sweep"))
          .hasMessageContaining("does not speak the protocol");
      CountDownLatch hanging = new CountDownLatch(1);
      frontEnd.inject(
          request -> {
            hanging.countDown();
            return Optional.of(BadReply.ANSWER_LATE);
          });
      hanging.await();

      daemon.invoke(infiniband, "sweep");

      assertThat(daemon.check("links", "--fabric", "fabric0").firstLine())
          .startsWith("FABRIC LINKS OK");
      assertThat(daemon.check("links", "--fabric", "opa").firstLine())
          .startsWith("FABRIC LINKS UNKNOWN");
      assertThat(daemon.check("monitor").firstLine()).startsWith("FABRIC MONITOR CRITICAL: opa: ");
    } finally {
      frontEnd.inject(request -> Optional.empty());
      frontEnd.dropConnections();
    }
    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> daemon.check("links", "--fabric", "opa").firstLine().contains("2 degraded"));

    ibsim.unlink(ON_IBSIM.hostPort(1));
    assertThatThrownBy(() -> daemon.invoke(infiniband, "sweep"));
    daemon.invoke(FABRIC, "sweep");
    assertThat(daemon.check("topology", "--fabric", "fabric0").exit()).isEqualTo(3);
    assertThat(daemon.check("topology", "--fabric", "opa").exit()).isZero();
  }

  private static Map<String, BigInteger> counters(String output) {
    return matches(COUNTER_NAMES, "(\\w[^=]*)=(\\w+)")
        .collect(
            Collectors.toMap(
                name -> name.group(2),
                name ->
                    new BigInteger(
                        matches(
                                output,
                                "(?m)^\\s*"
                                    + Pattern.quote(name.group(1))
                                    + " +(?:\\d+ MB \\()?(\\d+)")
                            .findFirst()
                            .orElseThrow(() -> new AssertionError(name.group(1) + " in " + output))
                            .group(1))));
  }

  private static String askCounters(PortId port, String... more) throws Exception {
    return ask(
        "opapaquery",
        "portCounters",
        Stream.concat(
                Stream.of(
                    "-l",
                    read(port(port), "Lid").toString(),
                    "-P",
                    Integer.toString(port.number())),
                Stream.of(more))
            .toArray(String[]::new));
  }

  private static String ask(String tool, String what, String... more) throws IOException {
    ProcessBuilder command =
        tools.command(
            tool,
            "-b",
            frontEnd.host(),
            "-p",
            Integer.toString(frontEnd.port()),
            "-T",
            tools.root().resolve("etc/opa/opamgt_tls.xml").toString(),
            "--timeout",
            "60000",
            "-o",
            what);
    command.command().addAll(List.of(more));
    try (Child child = new Child(command, Files.createTempFile(directory, tool, ".out"))) {
      assertThat(child.awaitExit()).as(child.output()).isZero();
      return child.output();
    }
  }

  private static Stream<MatchResult> matches(String text, String pattern) {
    return Pattern.compile(pattern).matcher(text).results();
  }

  private static ObjectName port(PortId port) throws JMException {
    return port(port.node().toString(), port.number());
  }

  private static ObjectName port(String guid, Object number) throws JMException {
    return new ObjectName("fabricbeans:type=Port,fabric=opa,guid=" + guid + ",port=" + number);
  }

  private static Object read(ObjectName bean, String attribute) throws IOException, JMException {
    return beans.getAttribute(bean, attribute);
  }
}
