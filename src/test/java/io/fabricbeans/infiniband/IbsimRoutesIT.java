package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Holds {@code path} to {@code ibtracert}, the tables to {@code dump_fts}, and {@code discovery=sa}
 * to {@code ibnetdiscover} and {@code saquery}, on any fabric: see {@link IbsimDaemon#givenOr}.
 */
class IbsimRoutesIT {
  private static final Pattern TRACED =
      Pattern.compile("\\[(\\d+)] -> \\w+ port \\{0x(\\p{XDigit}+)}\\[(\\d+)]");

  private static Ibsim ibsim;
  private static Guid host;
  private static Topology expected;

  @BeforeAll
  static void start() throws Exception {
    Topology planned = IbsimDaemon.givenOr(new FatTree(2, 2, 4, 8, Blueprint.HDR));
    String file = System.getProperty("fabricbeans.test.topology", "");
    ibsim =
        (file.isEmpty() ? Ibsim.withoutManager(planned) : Ibsim.withoutManager(Path.of(file)))
            .withWholeTables()
            .managed();
    host = IbsimDaemon.host(planned);
    Path found = ibsim.folder().resolve("found.topo");
    ibsim.run(host, "ibnetdiscover", found.toString());
    expected = TopologyFile.read(found);
  }

  @AfterAll
  static void stop() throws IOException {
    if (ibsim != null) {
      ibsim.close();
    }
  }

  private static Topology served(RunningDaemon daemon) throws Exception {
    return TopologyFile.read(
        Files.writeString(
            ibsim.folder().resolve("served.topo"),
            daemon.http().get("/fabrics/fabric0/topology.txt").asString()));
  }

  private static List<String> cabling(Topology topology) {
    return topology
        .ports()
        .filter(port -> port.peer() != null)
        .map(
            port ->
                port.id()
                    + " "
                    + port.address().lid()
                    + " "
                    + port.link().rate()
                    + " "
                    + port.peer()
                    + topology.node(port.id().node()).description().strip())
        .sorted()
        .toList();
  }

  private static void assertRoutesEqualIbtracerts(RunningDaemon daemon) throws Exception {
    List<Port> ports =
        expected
            .ports()
            .filter(port -> port.peer() != null && !expected.node(port.id().node()).isSwitch())
            .toList();
    Random random = new Random(3);
    for (int n = 0; n < 12; n++) {
      Port from = ports.get(random.nextInt(ports.size() / 2));
      Port to = ports.get(random.nextInt(ports.size() / 2, ports.size()));
      List<String> theirs =
          TRACED
              .matcher(
                  ibsim.run(host, "ibtracert", "" + from.address().lid(), "" + to.address().lid()))
              .results()
              .map(
                  hop ->
                      hop.group(1)
                          + " "
                          + new Guid(Long.parseUnsignedLong(hop.group(2), 16))
                          + " "
                          + hop.group(3))
              .toList();
      CompositeData[] hops =
          (CompositeData[])
              daemon.invoke(IbsimDaemon.FABRIC, "path", from.id().toString(), to.id().toString());
      assertThat(
              IntStream.range(1, hops.length)
                  .mapToObj(
                      hop ->
                          hops[hop - 1].get("outPort")
                              + " "
                              + expected
                                  .port(
                                      new PortId(
                                          Guid.parse((String) hops[hop].get("guid")).orElseThrow(),
                                          (Integer) hops[hop].get("inPort")))
                                  .address()
                                  .portGuid()
                              + " "
                              + hops[hop].get("inPort")))
          .isNotEmpty()
          .containsExactlyElementsOf(theirs);
    }
  }

  private static RoutingTables assertTablesEqualDumpFts(RunningDaemon daemon) throws Exception {
    daemon.invoke(IbsimDaemon.FABRIC, "readRoutes");
    RoutingTables tables = DumpedTables.of(daemon);
    DumpedTables.assertEqual(tables, ibsim, host);
    assertThat(tables.switches().values()).allMatch(each -> each.multicast() != null);
    return tables;
  }

  @Test
  void aReaderTracesWhatIbtracertDoes() throws Exception {
    try (RunningDaemon daemon =
        IbsimDaemon.patiently(new Tap(ibsim, host), ibsim).start().awaitFirstSweep()) {
      assertRoutesEqualIbtracerts(daemon);
      assertThat(assertTablesEqualDumpFts(daemon).keys().values())
          .hasSizeGreaterThanOrEqualTo(expected.count(NodeKind.HCA))
          .containsOnly(new PKeyTable(List.of(0xFFFF)));
      Run.Result result =
          Run.fabricbeans(
                  "path",
                  host.toString(),
                  host.toString(),
                  "-p",
                  "" + daemon.httpPort(),
                  "--format",
                  "csv")
              .finish();
      assertThat(result.exit()).as(result.err()).isZero();
      assertThat(result.out()).startsWith("fabric,route,hop,node").contains("arrived");
    }
  }

  @Test
  void theAdministratorsTablesGiveTheSameFabricWithNoSmp() throws Exception {
    Tap tap = new Tap(ibsim, host);
    try (RunningDaemon daemon =
        IbsimDaemon.patiently(tap, ibsim).set("discovery", "sa").start().awaitFirstSweep()) {
      System.out.println(
          "discovery: "
              + daemon.attribute(IbsimDaemon.FABRIC, "LastDiscoveryDurationMillis")
              + " ms, "
              + tap.counts());
      System.out.println(daemon.invoke(IbsimDaemon.FABRIC, "sweep"));
      assertThat(cabling(served(daemon))).isEqualTo(cabling(expected));
      assertThat(
              ibsim
                  .run(host, "saquery", "LR")
                  .lines()
                  .filter(line -> line.contains("FromLID"))
                  .count())
          .isEqualTo(2L * (Integer) daemon.attribute(IbsimDaemon.FABRIC, "LinkCount"));
      assertThat(daemon.check("sm").firstLine()).startsWith("FABRIC SM OK: master on ");
      assertThat(daemon.check("monitor").out())
          .contains("only as fresh as the manager's last sweep");
      assertRoutesEqualIbtracerts(daemon);
      assertThat(assertTablesEqualDumpFts(daemon).origin()).isEqualTo(RoutingTables.Origin.MANAGER);

      Link pulled =
          expected
              .links()
              .filter(link -> link.ends().allMatch(end -> expected.node(end.node()).isSwitch()))
              .max(Link::compareTo)
              .orElseThrow();

      List<Object> polls = new ArrayList<>();
      ibsim.unlink(pulled.first());
      try {
        await()
            .atMost(Duration.ofMinutes(2))
            .pollInterval(Duration.ofMillis(500))
            .untilAsserted(
                () -> {
                  polls.add(daemon.invoke(IbsimDaemon.FABRIC, "poll"));
                  assertThat(daemon.attribute(IbsimDaemon.port(pulled.first()), "State"))
                      .isEqualTo("Down");
                });
        System.out.println("found by poll " + polls.size() + ": " + polls.get(polls.size() - 1));
        assertThat(daemon.check("links").out())
            .contains("[" + pulled.first().number() + "]", ": down");
        assertThat(tap.counts().smps()).isZero();
      } finally {
        ibsim.relink(pulled.first());
        ibsim.openSm().restart();
      }
    }
  }
}
