package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.NativeLibrary;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.sim.CounterSupport;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import io.fabricbeans.testbed.SimulatorBridge;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the MBeans against what rdma-core's tools decode from the same simulator. */
@Tag("slow")
class RdmaToolsTest {
  private static final Path NEWER_TOOLS = DebianPackages.cache().resolve("rdma-core/sbin");
  private static final FatTree TREE = FatTree.of(2, 2, 2);
  private static final PortId SWITCH_PORT = TREE.downlink(3);
  private static final PortId HOST_PORT = TREE.hostPort(3);
  private static final Pattern FIELD = Pattern.compile("(?m)^\\s*(\\w[\\w ]*):?\\.{2,}(.*)$");

  @TempDir Path folder;
  private Watch watch = new Watch(TREE.topology());
  private SimulatorBridge bridge;
  private boolean newerTools;

  private void start() throws IOException, FabricException {
    bridge = new SimulatorBridge(watch.sim, folder);
    watch.start();
  }

  @AfterEach
  void stop() throws Exception {
    watch.close();
    if (bridge != null) {
      bridge.close();
    }
  }

  private String run(String tool, String... arguments) throws IOException {
    return bridge.run(newerTools ? NEWER_TOOLS.resolve(tool).toString() : tool, arguments);
  }

  private static Map<String, String> fields(String output) {
    return FIELD
        .matcher(output)
        .results()
        .collect(Collectors.toMap(field -> field.group(1), field -> field.group(2).strip()));
  }

  private Map<String, String> ask(PortId port, String tool, String... arguments)
      throws IOException {
    List<String> all = new ArrayList<>(List.of(arguments));
    all.addAll(List.of("" + watch.read(port, "Lid"), "" + port.number()));
    return fields(run(tool, all.toArray(String[]::new)));
  }

  private Map<String, String> rawCounters(PortId port) {
    return ((TabularData) watch.read(port, "RawCounters"))
        .values().stream()
            .map(CompositeData.class::cast)
            .collect(Collectors.toMap(row -> "" + row.get("key"), row -> "" + row.get("value")));
  }

  @Test
  void perfqueryReadsEvery64BitCounterAsWeDo() throws Exception {
    for (PortId port : List.of(SWITCH_PORT, HOST_PORT)) {
      // No two bytes of a counter and no two counters are alike, and the top bit is set.
      Counter.ALL.forEach(
          counter ->
              watch
                  .sim
                  .port(port)
                  .set(counter, 0x8192_A3B4_C5D6_0000L + 256L * port.number() + counter.ordinal()));
    }
    start();

    for (PortId port : List.of(SWITCH_PORT, HOST_PORT)) {
      Map<String, String> ours = new HashMap<>(rawCounters(port));
      assertThat(ours.remove("PortInactiveDiscards")).as("has 16 bits").isEqualTo("65535");
      assertThat(ours.values())
          .hasSize(22)
          .doesNotHaveDuplicates()
          .allMatch(value -> new BigInteger(value).bitLength() == 64);
      Map<String, String> theirs = new HashMap<>(ask(port, "perfquery", "-x"));
      theirs.putAll(pastTheCut(port));
      assertThat(theirs).containsAllEntriesOf(ours);
    }
  }

  @Test
  void perfqueryReadsTheTickAsWeDo() throws Exception {
    start();

    assertThat(ask(SWITCH_PORT, "perfquery", "-c")).containsEntry("Tick", "0x07");
    assertThat(watch.read(SWITCH_PORT, "XmitWaitTickSeconds")).isEqualTo(64 / 200e9);
  }

  /** The last three counters never reach perfquery, so its library is given the reply itself. */
  private Map<String, String> pastTheCut(PortId port) throws FabricException {
    DebianPackages packages = DebianPackages.group("infiniband");
    Mad request =
        new Mad().begin(MadClass.PERFORMANCE, Mad.GET, CounterAttribute.EXTENDED.attribute(), 0);
    request.data().set(CounterAttribute.PORT_SELECT, port.number());
    try (MadTransport transport = watch.sim.open(watch.sim.list().get(0));
        NativeLibrary unused = NativeLibrary.getInstance("" + packages.library("libibumad.so.3"));
        NativeLibrary library = NativeLibrary.getInstance("" + packages.library("libibmad.so.5"))) {
      transport.send(request, MadAddress.general((Integer) watch.read(port, "Lid"), 0, 0), 1000);
      byte[] reply = transport.receive(1000).mad().bytes();
      IntFunction<String> name =
          field -> library.getFunction("mad_field_name").invokeString(new Object[] {field}, false);
      // The first field of this name in the library's table is the 64-bit one.
      int last =
          IntStream.iterate(1, field -> field + 1)
              .filter(field -> "QP1Dropped".equals(name.apply(field)))
              .findFirst()
              .orElseThrow();
      return IntStream.rangeClosed(last - 2, last)
          .boxed()
          .collect(
              Collectors.toMap(
                  name::apply,
                  field ->
                      Long.toUnsignedString(
                          library
                              .getFunction("mad_get_field64")
                              .invokeLong(new Object[] {reply, 64, field}))));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NARROW_ONLY", "EXTENDED_NO_CASTS", "EXTENDED"})
  void perfqueryReadsOlderHardwareAsWeDo(CounterSupport support) throws Exception {
    watch.sim.node(SWITCH_PORT.node()).counterSupport(support);
    Counter.ALL.forEach(counter -> watch.sim.port(SWITCH_PORT).set(counter, 1 + counter.ordinal()));
    start();

    Map<String, String> theirs = new HashMap<>(ask(SWITCH_PORT, "perfquery"));
    if (support != CounterSupport.NARROW_ONLY) {
      theirs.putAll(ask(SWITCH_PORT, "perfquery", "-x"));
      theirs.putAll(ask(SWITCH_PORT, "perfquery", "--xmtdisc"));
    }
    Map<String, String> ours = new HashMap<>(rawCounters(SWITCH_PORT));
    // libibmad takes the 16-bit QP1Dropped from the half of its word that holds VL15Dropped.
    ours.remove("QP1Dropped");
    assertThat(ours).hasSizeGreaterThan(15);
    assertThat(theirs).containsAllEntriesOf(ours);
  }

  @ParameterizedTest
  @CsvSource({
    "1X,SDR,LinkSpeedActive,2.5 Gbps",
    "8X,DDR,LinkSpeedActive,5.0 Gbps",
    "12X,QDR,LinkSpeedActive,10.0 Gbps",
    "4X,FDR10,LinkSpeedActive,10.0 Gbps",
    "4X,FDR,LinkSpeedExtActive,14.0625 Gbps",
    "4X,EDR,LinkSpeedExtActive,25.78125 Gbps",
    "2X,HDR,LinkSpeedExtActive,53.125 Gbps",
    "4X,NDR,LinkSpeedExtActive,106.25 Gbps",
    "4X,XDR,LinkSpeedExtActive2,212.5 Gbps"
  })
  void theToolsSeeTheLinksThatWeDo(String width, String speed, String field, String signalling)
      throws Exception {
    newerTools = speed.equals("XDR");
    assumeTrue(!newerTools || Files.isDirectory(NEWER_TOOLS), "rdma-core 44 cannot decode XDR");
    watch =
        new Watch(
            TREE.at(
                    new LinkRate(
                        Width.parse(width).orElseThrow(), Speed.parse(speed).orElseThrow()))
                .topology());
    start();

    Pattern cable =
        Pattern.compile("(?m)^\\[(\\d+)].*?\"[SH]-(\\p{XDigit}+)\"\\[(\\d+)].* (\\d+x\\w+)");
    Set<String> theirs = new HashSet<>();
    for (String node : run("ibnetdiscover").split("\n(Switch|Ca)\t")) {
      for (MatchResult end : cable.matcher(node).results().toList()) {
        String guid = node.substring(node.indexOf('-') + 1).substring(0, 16);
        theirs.add(
            "0x%s:%s 0x%s:%s %s"
                .formatted(
                    guid,
                    end.group(1),
                    end.group(2),
                    end.group(3),
                    end.group(4).replace('x', 'X')));
      }
    }
    assertThat(theirs)
        .hasSize(16)
        .isEqualTo(ourCables())
        .allMatch(end -> end.endsWith(" " + width + speed));
    for (PortId port : List.of(SWITCH_PORT, HOST_PORT)) {
      assertThat(ask(port, "smpquery", "portinfo"))
          .containsEntry(field, signalling)
          .containsEntry("LinkWidthActive", "" + watch.read(port, "Width"))
          .containsEntry("LinkState", "" + watch.read(port, "State"))
          .containsEntry("PhysLinkState", "" + watch.read(port, "PhysicalState"));
    }
  }

  private Set<String> ourCables() throws JMException {
    return watch.server.queryNames(new ObjectName("fabricbeans:type=Port,*"), null).stream()
        .filter(port -> watch.read(port, "PeerGuid") != null)
        .map(
            port ->
                "%s:%s %s:%s %s%s"
                    .formatted(
                        port.getKeyProperty("guid"),
                        port.getKeyProperty("port"),
                        watch.read(port, "PeerGuid"),
                        watch.read(port, "PeerPort"),
                        watch.read(port, "Width"),
                        watch.read(port, "Speed")))
        .collect(Collectors.toSet());
  }

  @Test
  void aVendorsClassReachesTheSimulator() throws Exception {
    start();
    String lid = "" + watch.read(HOST_PORT, "Lid");
    long before = watch.sim.network().requests().total();

    try (Child vendstat =
        new Child(bridge.command("vendstat", "-N", lid), folder.resolve("vendstat"))) {
      vendstat.awaitExit();
    }

    assertThat(watch.sim.network().requests().total()).isGreaterThan(before);
    assertThat(ask(HOST_PORT, "smpquery", "portinfo")).containsEntry("Lid", lid);
  }

  @Test
  void smpqueryAndSaqueryDescribeANodeAsWeDo() throws Exception {
    start();
    Guid guid = TREE.leaf(2);
    ObjectName bean = BeanNames.node(Watch.FABRIC, NodeKind.SWITCH, guid);
    String lid = "" + watch.read(bean, "Lid");

    assertThat(fields(run("smpquery", "nodeinfo", lid)))
        .containsEntry("Guid", "" + watch.read(bean, "Guid"))
        .containsEntry("SystemGuid", "" + watch.read(bean, "SystemImageGuid"))
        .containsEntry("NumPorts", "" + watch.read(bean, "PortCount"))
        .containsEntry("DevId", "0x%04x".formatted(watch.read(bean, "DeviceId")))
        .containsEntry("VendorId", "0x%06x".formatted(watch.read(bean, "VendorId")));
    assertThat(fields(run("saquery", "NR", lid)))
        .containsEntry("lid", lid)
        .containsEntry("node_guid", "" + watch.read(bean, "Guid"))
        .containsEntry("NodeDescription", "" + watch.read(bean, "Description"));
  }
}
