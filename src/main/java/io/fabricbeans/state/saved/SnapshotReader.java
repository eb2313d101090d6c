package io.fabricbeans.state.saved;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.findings.Alert;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistories;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.saved.SnapshotLines.ChangeLine;
import io.fabricbeans.state.saved.SnapshotLines.DeviceLine;
import io.fabricbeans.state.saved.SnapshotLines.DropsLine;
import io.fabricbeans.state.saved.SnapshotLines.FabricLine;
import io.fabricbeans.state.saved.SnapshotLines.LineKind;
import io.fabricbeans.state.saved.SnapshotLines.NodeLine;
import io.fabricbeans.state.saved.SnapshotLines.PassLine;
import io.fabricbeans.state.saved.SnapshotLines.ReachLine;
import io.fabricbeans.state.saved.SnapshotLines.SignalLine;
import io.fabricbeans.state.saved.SnapshotLines.TrialOfModel;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a saved fabric together from the lines of a snapshot file. What is wrong with them is an
 * {@link IllegalArgumentException} or one of Jackson's.
 */
final class SnapshotReader {
  /** A port's counters take several times the memory outside the table that they take in it. */
  private static final int COUNTERS_AT_ONCE = 32_768;

  private static final Set<LineKind> CABLING =
      EnumSet.of(LineKind.NODE, LineKind.KNOWN, LineKind.CABLE, LineKind.REMARKS);

  private final JsonMapper json = SnapshotJson.forOneFile();
  private final JsonParser in;
  private final Map<LineKind, Object> singles = new EnumMap<>(LineKind.class);
  private final Map<Guid, Node> nodes = new LinkedHashMap<>();
  private final IdentityHashMap<SavedCounters.Layout, CounterLayout> layouts =
      new IdentityHashMap<>();

  private final PhysicalTable.Draft physical = PhysicalTable.EMPTY.draft();
  private final SavedRouting routing = new SavedRouting();
  private final List<KnownNode> known = new ArrayList<>();
  private final List<Cable> cables = new ArrayList<>();
  private final Map<PortId, PortHistory> changes = new HashMap<>();
  private final Map<Link, List<Drop>> drops = new HashMap<>();
  private final List<OpenFinding> findings = new ArrayList<>();
  private final List<Alert> alerts = new ArrayList<>();
  private final List<FabricEvent> events = new ArrayList<>();
  private final List<RequestRecord> requests = new ArrayList<>();
  private final List<SavedTest> tests = new ArrayList<>();
  private Map<PortId, PortCounters> pending = new LinkedHashMap<>();

  /** Takes in one batch on another thread while the next is read. */
  private CompletableFuture<CounterTable> counters =
      CompletableFuture.completedFuture(CounterTable.EMPTY);

  /** Worked out on another thread, beside the reading of the counters and the physical layer. */
  private @Nullable CompletableFuture<Inventory> inventory;

  private int line = 1;

  SnapshotReader(InputStream text) throws IOException {
    in = json.createParser(text);
  }

  /** The number of the line that is being read, or 0 once all have been. */
  int line() {
    return line;
  }

  SavedFabric read(String path) throws IOException {
    Map<String, LineKind> kinds =
        Stream.of(LineKind.values()).collect(Collectors.toMap(LineKind::label, kind -> kind));
    Map<LineKind, ObjectReader> readers = new EnumMap<>(LineKind.class);
    in.nextToken();
    in.skipChildren();
    for (String name = nextName(); !name.equals("end"); name = nextName()) {
      LineKind kind = kinds.get(name);
      if (kind == null) {
        in.skipChildren();
      } else {
        Object value =
            readers.computeIfAbsent(kind, each -> json.readerFor(each.type())).readValue(in);
        require(value != null, "it is empty");
        take(kind, requireNonNull(value));
      }
      require(in.nextToken() == JsonToken.END_OBJECT, "a line has one member");
    }
    require(in.getIntValue() == line, "lines have been added or removed");
    line = 0;
    return fabric(path);
  }

  /** Moves on to the value of the next line. */
  private String nextName() throws IOException {
    line++;
    JsonToken start = in.nextToken();
    require(start != null, "the file is cut short");
    String name = in.nextFieldName();
    require(start == JsonToken.START_OBJECT && name != null, "a line is an object with one member");
    in.nextToken();
    return name;
  }

  private void take(LineKind kind, Object value) {
    require(inventory == null || !CABLING.contains(kind), "it comes after the line 'remarks'");
    switch (kind) {
      case REMARKS -> beginInventory((ReachLine) single(LineKind.REACH), (Remarks) value);
      case ROUTED, FORWARDING, KEYS, LANES, LEVEL -> routing.take(value);
      case FABRIC, REACH, PASS, ROUTING ->
          require(singles.put(kind, value) == null, "the file has two lines of this kind");
      case NODE -> add(((NodeLine) value).node());
      case COUNTERS -> add((SavedCounters) value);
      case DEVICE -> physical.put(((DeviceLine) value).guid(), ((DeviceLine) value).readings());
      case SIGNAL -> physical.put(((SignalLine) value).port(), ((SignalLine) value).readings());
      case KNOWN -> known.add((KnownNode) value);
      case CABLE -> cables.add((Cable) value);
      case CHANGE -> changes.put(((ChangeLine) value).port(), ((ChangeLine) value).history());
      case DROPS -> drops.put(((DropsLine) value).link(), ((DropsLine) value).drops());
      case FINDING -> findings.add((OpenFinding) value);
      case ALERT -> alerts.add((Alert) value);
      case REQUEST -> requests.add((RequestRecord) value);
      case TEST -> tests.add((SavedTest) value);
      case EVENT -> events.add((FabricEvent) value);
    }
  }

  private void add(Node node) {
    require(nodes.put(node.guid(), node) == null, "the node is there twice");
  }

  private void add(SavedCounters port) {
    pending.put(
        port.port(),
        port.counters(layouts.computeIfAbsent(port.layout(), SavedCounters.Layout::ours)));
    if (pending.size() == COUNTERS_AT_ONCE) {
      CounterTable table = counters.join();
      Map<PortId, PortCounters> batch = pending;
      counters = CompletableFuture.supplyAsync(() -> table.with(batch));
      pending = new LinkedHashMap<>();
    }
  }

  private SavedFabric fabric(String path) {
    FabricLine fabric = (FabricLine) single(LineKind.FABRIC);
    // The name goes unquoted into MBean names.
    require(fabric.name().matches("[\\w.-]{1,64}"), "the fabric's name is not one");
    Snapshot snapshot =
        new Snapshot(
            inventory(),
            counters.join().with(pending),
            new LinkHistory(new PortHistories(changes), drops),
            fabric.managers(),
            fabric
                .sweeps()
                .from(new FileOrigin(path, fabric.date(), fabric.lacks(), fabric.notes())),
            fabric.interventions(),
            physical((PassLine) single(LineKind.PASS)),
            routing.state(
                (SavedRouting.RoutingLine) singles.get(LineKind.ROUTING), inventory().topology()),
            requireNonNullElse(fabric.congestion(), Congestion.NONE));
    return new SavedFabric(
        fabric.name(),
        fabric.technology(),
        fabric.simulated(),
        new Situation(
            snapshot,
            fabric.traps().alarms(),
            fabric.traps().sources(),
            fabric.traps().seesPortTraps(),
            fabric.thresholds(),
            fabric.pollInterval(),
            fabric.now(),
            fabric.traits()),
        Duration.between(fabric.now(), fabric.date()),
        OpenFindings.of(findings.stream(), alerts),
        fabric.traps().counts(),
        events,
        fabric.limits(),
        requests,
        tests);
  }

  private void beginInventory(ReachLine reach, Remarks remarks) {
    inventory =
        CompletableFuture.supplyAsync(
            () -> Inventory.of(topology(reach), baseline(remarks), reach.names()));
  }

  private Inventory inventory() {
    require(inventory != null, "it has no line of the kind 'remarks'");
    return requireNonNull(inventory).join();
  }

  private Topology topology(ReachLine reach) {
    return SnapshotLines.requireWhole(
        new Topology(
            nodes,
            reach.origin(),
            reach.unresponsive(),
            Objects.requireNonNullElse(reach.keyless(), Set.of()),
            reach.duplicates()));
  }

  private Baseline baseline(Remarks remarks) {
    Baseline baseline = Baseline.of(known, cables).with(remarks);
    require(
        cables.stream()
            .flatMap(cable -> cable.link().ends())
            .map(PortId::node)
            .allMatch(baseline.nodes()::containsKey),
        "a cable of the baseline leads to a node that the baseline lacks");
    require(
        known.stream()
                .allMatch(node -> node.hardware().portCount() <= SnapshotLines.MOST_PORTS_OF_A_NODE)
            && nodes.values().stream()
                .allMatch(
                    node -> node.hardware().portCount() <= SnapshotLines.MOST_PORTS_OF_A_NODE),
        "a node has more ports than a node can");
    return baseline;
  }

  private PhysicalTable physical(PassLine pass) {
    PhysicalTable table =
        physical
            .table()
            .readEvery(pass.interval())
            .withTrials(
                pass.trials().stream()
                    .collect(Collectors.toMap(TrialOfModel::model, TrialOfModel::trial)));
    return pass.first() ? table : table.afterPass();
  }

  private Object single(LineKind kind) {
    Object value = singles.get(kind);
    require(value != null, "it has no line of the kind '" + kind.label() + "'");
    return requireNonNull(value);
  }

  private static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }
}
