package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds what we discover to {@code ibnetdiscover}, on any fabric: see {@link IbsimDaemon#givenOr}.
 */
class IbsimTopologyIT {
  private static final String[] ATTRIBUTES = {
    "PortGuid", "Lid", "Width", "Speed", "PeerGuid", "PeerPort"
  };

  @TempDir static Path folder;
  private static Ibsim ibsim;
  private static Guid host;
  private static Topology expected;

  @BeforeAll
  static void askIbnetdiscover() throws Exception {
    Topology planned = IbsimDaemon.givenOr(FatTree.of(4, 12, 6));
    ibsim = IbsimDaemon.start(planned);
    host = IbsimDaemon.host(planned);
    expected = ibnetdiscover(ibsim);
    assertThat(expected.links()).isNotEmpty();
  }

  @AfterAll
  static void stop() throws IOException {
    if (ibsim != null) {
      ibsim.close();
    }
  }

  private static Topology ibnetdiscover(Ibsim fabric) throws Exception {
    Path file = Files.createTempFile(folder, "ibnetdiscover", ".topo");
    fabric.run(host, "ibnetdiscover", file.toString());
    return TopologyFile.read(file);
  }

  @Test
  void serveHasABeanForExactlyTheNodesAndLinksThatIbnetdiscoverReports() throws Exception {
    Tap tap = new Tap(ibsim, host);
    try (RunningDaemon daemon =
        IbsimDaemon.through(tap, ibsim).set("mad.timeout", "30s").start().awaitFirstSweep()) {
      MBeanServerConnection jmx = daemon.jmx();
      for (NodeKind kind : NodeKind.values()) {
        Map<String, Object> published = new HashMap<>();
        for (ObjectName name :
            jmx.queryNames(new ObjectName("fabricbeans:type=" + kind.label() + ",*"), null)) {
          published.put(
              name.getKeyProperty("guid"),
              ((String) jmx.getAttribute(name, "Description")).strip());
        }
        assertThat(published)
            .isEqualTo(
                expected.nodes().values().stream()
                    .filter(node -> node.kind() == kind)
                    .collect(
                        Collectors.toMap(
                            node -> node.guid().toString(), node -> node.description().strip())));
      }
      for (Port port : expected.ports().filter(each -> each.peer() != null).toList()) {
        assertThat(
                jmx.getAttributes(new ObjectName(IbsimDaemon.port(port.id())), ATTRIBUTES).asList())
            .as(port.id()::toString)
            .extracting(javax.management.Attribute::getValue)
            .containsExactly(
                port.address().portGuid().toString(),
                port.address().lid().value(),
                port.link().rate().width().label(),
                port.link().rate().speed().label(),
                port.peer().node().toString(),
                port.peer().number());
      }
      assertThat(daemon.attribute(IbsimDaemon.FABRIC, "LinkCount"))
          .isEqualTo((int) expected.links().count());
      assertThat(daemon.attribute(IbsimDaemon.FABRIC, "Complete")).isEqualTo(true);

      daemon.invoke(IbsimDaemon.FABRIC, "poll");
      assertThat(daemon.attribute(IbsimDaemon.FABRIC, "MadTimeouts")).isEqualTo(0L);
      assertThat(tap.counts().smps()).isGreaterThan(expected.links().count());
      assertThat(tap.counts().sets()).isZero();
    }
  }

  @Test
  void discoverWritesAFileThatIbsimLoadsAsTheSameFabric() throws Exception {
    Run.Result result =
        Run.fabricbeans("discover", "--format", "ibnetdiscover")
            .environment(ibsim.environment(host))
            .in(ibsim.folder())
            .finish();
    assertThat(result.exit()).as(result::err).isZero();

    try (Ibsim copy = Ibsim.start(Files.writeString(folder.resolve("ours.topo"), result.out()))) {
      assertThat(cables(ibnetdiscover(copy))).isEqualTo(cables(expected));
    }
  }

  private static Map<Link, LinkRate> cables(Topology topology) {
    return topology
        .links()
        .collect(Collectors.toMap(link -> link, link -> topology.port(link.first()).link().rate()));
  }
}
