package io.fabricbeans.state.saved;

import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import io.fabricbeans.traps.TrapAlarms;
import io.fabricbeans.traps.TrapCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The kinds of line in a snapshot file, and what those hold that have no record elsewhere. */
final class SnapshotLines {
  static final String FORMAT = "fabricbeans snapshot";
  static final int MOST_PORTS_OF_A_NODE = 255;

  /** A kind of line, which is an object with one member of this name. */
  enum LineKind {
    FABRIC(FabricLine.class),
    REACH(ReachLine.class),
    NODE(NodeLine.class),
    COUNTERS(SavedCounters.class),
    PASS(PassLine.class),
    DEVICE(DeviceLine.class),
    SIGNAL(SignalLine.class),
    KNOWN(KnownNode.class),
    CABLE(Cable.class),
    REMARKS(Remarks.class),
    CHANGE(ChangeLine.class),
    DROPS(DropsLine.class),
    ROUTING(SavedRouting.RoutingLine.class),
    ROUTED(NodeLine.class),
    FORWARDING(SavedRouting.ForwardingLine.class),
    KEYS(SavedRouting.KeysLine.class),
    LANES(SavedRouting.LanesLine.class),
    LEVEL(SavedRouting.LevelLine.class),
    FINDING(OpenFinding.class),
    ALERT(Alert.class),
    EVENT(FabricEvent.class),
    REQUEST(RequestRecord.class),
    TEST(SavedTest.class);

    private final Class<?> type;

    LineKind(Class<?> type) {
      this.type = type;
    }

    Class<?> type() {
      return type;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The first line, whose form is the same in every version. */
  record Header(String format, int version, String writtenBy) {}

  /**
   * All that is small.
   *
   * @param date by the wall clock
   * @param now the same moment by the clock of all other times
   */
  record FabricLine(
      String name,
      Technology technology,
      boolean simulated,
      Instant date,
      Instant now,
      Set<FileOrigin.Part> lacks,
      List<String> notes,
      List<String> limits,
      SourceTraits traits,
      Thresholds thresholds,
      Duration pollInterval,
      Sweeps sweeps,
      Managers managers,
      Interventions interventions,
      TrapFacts traps,
      @Nullable Congestion congestion) {}

  record TrapFacts(
      TrapAlarms alarms, List<ComponentHealth> sources, boolean seesPortTraps, TrapCounts counts) {}

  /** What a topology has besides its nodes, and the node-name-map. */
  record ReachLine(
      @Nullable PortId origin,
      Set<PortId> unresponsive,
      @Nullable Set<PortId> keyless,
      List<Topology.DuplicateGuid> duplicates,
      Map<Guid, String> names) {}

  record NodeLine(Guid guid, String description, Hardware hardware, List<NodePort> ports) {
    static NodeLine of(Node node) {
      List<NodePort> ports = new ArrayList<>();
      Address before = null;
      for (Port port : node.ports()) {
        ports.add(
            new NodePort(
                port.id().number(),
                port.address().equals(before) ? null : port.address(),
                port.link(),
                port.peer()));
        before = port.address();
      }
      return new NodeLine(node.guid(), node.description(), node.hardware(), ports);
    }

    Node node() {
      List<Port> all = new ArrayList<>();
      Address address = null;
      int last = 0;
      for (NodePort port : ports) {
        address = port.address() == null ? address : port.address();
        if (address == null || port.number() <= last || port.number() > MOST_PORTS_OF_A_NODE) {
          throw new IllegalArgumentException(
              "the ports of " + guid + " lack an address, or are out of order");
        }
        last = port.number();
        all.add(new Port(new PortId(guid, last), address, port.link(), port.peer()));
      }
      return new Node(guid, description, hardware, all);
    }
  }

  /** A port with no address has that of the port before it. */
  record NodePort(int number, @Nullable Address address, LinkStatus link, @Nullable PortId peer) {}

  /** How the physical layer was being read. */
  record PassLine(@Nullable Duration interval, boolean first, List<TrialOfModel> trials) {}

  record TrialOfModel(ModelAndFirmware model, DeviceTrial trial) {}

  record DeviceLine(Guid guid, NodeDiagnostics readings) {}

  record SignalLine(PortId port, PortDiagnostics readings) {}

  record ChangeLine(PortId port, PortHistory history) {}

  record DropsLine(Link link, List<Drop> drops) {}

  private SnapshotLines() {}

  /** Refuses a topology in which a cable has only one end. */
  static Topology requireWhole(Topology topology) {
    topology
        .ports()
        .filter(port -> port.peer() != null)
        .forEach(
            port -> {
              Port peer = topology.peerOf(port);
              if (peer == null || !port.id().equals(peer.peer())) {
                throw new IllegalArgumentException(
                    "the cable in " + port.id() + " has no other end");
              }
            });
    return topology;
  }
}
