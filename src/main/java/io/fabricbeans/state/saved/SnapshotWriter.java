package io.fabricbeans.state.saved;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabricbeans.health.Situation;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.state.saved.SnapshotLines.ChangeLine;
import io.fabricbeans.state.saved.SnapshotLines.DeviceLine;
import io.fabricbeans.state.saved.SnapshotLines.DropsLine;
import io.fabricbeans.state.saved.SnapshotLines.FabricLine;
import io.fabricbeans.state.saved.SnapshotLines.Header;
import io.fabricbeans.state.saved.SnapshotLines.LineKind;
import io.fabricbeans.state.saved.SnapshotLines.NodeLine;
import io.fabricbeans.state.saved.SnapshotLines.PassLine;
import io.fabricbeans.state.saved.SnapshotLines.ReachLine;
import io.fabricbeans.state.saved.SnapshotLines.SignalLine;
import io.fabricbeans.state.saved.SnapshotLines.TrapFacts;
import io.fabricbeans.state.saved.SnapshotLines.TrialOfModel;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Takes a saved fabric apart into the lines of a snapshot file. */
final class SnapshotWriter {
  private final JsonMapper json;
  private final JsonGenerator out;
  private long lines;

  SnapshotWriter(OutputStream text, JsonMapper json) throws IOException {
    this.json = json;
    out = json.createGenerator(text);
    out.setRootValueSeparator(null);
  }

  void write(SavedFabric saved, Header header) throws IOException {
    line(header);
    Snapshot snapshot = saved.snapshot();
    Topology topology = snapshot.topology();
    Baseline baseline = snapshot.inventory().baseline();
    line(LineKind.FABRIC, facts(saved));
    line(
        LineKind.REACH,
        new ReachLine(
            topology.origin(),
            topology.unresponsive(),
            topology.keyless(),
            topology.duplicates(),
            snapshot.names().nameMap()));
    lines(LineKind.NODE, topology.nodes().values().stream().map(NodeLine::of));
    lines(LineKind.KNOWN, baseline.nodes().values().stream());
    lines(LineKind.CABLE, baseline.cables());
    line(LineKind.REMARKS, baseline.remarks());
    counters(snapshot.counters());
    physical(snapshot.physical());
    lines(
        LineKind.CHANGE,
        snapshot.history().ports().all().entrySet().stream()
            .map(each -> new ChangeLine(each.getKey(), each.getValue())));
    lines(
        LineKind.DROPS,
        snapshot.history().drops().entrySet().stream()
            .map(each -> new DropsLine(each.getKey(), each.getValue())));
    for (Map.Entry<LineKind, Stream<?>> each :
        SavedRouting.lines(snapshot.routing(), topology).entrySet()) {
      lines(each.getKey(), each.getValue());
    }
    lines(LineKind.FINDING, saved.findings().all());
    lines(LineKind.ALERT, saved.findings().alerts().stream());
    lines(LineKind.EVENT, saved.events().stream());
    lines(LineKind.REQUEST, saved.requests().stream());
    lines(LineKind.TEST, saved.tests().stream());
    line(Map.of("end", lines + 1));
    out.close();
  }

  private static FabricLine facts(SavedFabric saved) {
    Situation situation = saved.situation();
    Snapshot snapshot = saved.snapshot();
    FileOrigin file = snapshot.sweeps().file();
    return new FabricLine(
        saved.name(),
        saved.technology(),
        saved.simulated(),
        saved.date(),
        situation.now(),
        file == null ? Set.of() : file.lacks(),
        file == null ? List.of() : file.notes(),
        saved.limits(),
        situation.traits(),
        situation.thresholds().pinnedTo(situation.inventory()),
        situation.pollInterval(),
        snapshot.sweeps().from(null),
        snapshot.managers(),
        snapshot.interventions(),
        new TrapFacts(
            situation.traps(), situation.trapSources(), situation.seesPortTraps(), saved.traps()),
        snapshot.congestion());
  }

  private void counters(CounterTable table) throws IOException {
    Map<CounterLayout, SavedCounters.Layout> layouts = new HashMap<>();
    for (Map.Entry<PortId, PortCounters> port : table.all().entrySet()) {
      PortCounters counters = port.getValue();
      SavedCounters.Layout layout =
          layouts.computeIfAbsent(counters.raw().layout(), SavedCounters.Layout::of);
      line(LineKind.COUNTERS, SavedCounters.of(port.getKey(), counters, layout));
    }
  }

  private void physical(PhysicalTable table) throws IOException {
    List<TrialOfModel> trials =
        table.trials().entrySet().stream()
            .map(each -> new TrialOfModel(each.getKey(), each.getValue()))
            .toList();
    line(LineKind.PASS, new PassLine(table.interval(), table.inFirstPass(), trials));
    lines(LineKind.DEVICE, table.knownNodes().map(guid -> new DeviceLine(guid, table.node(guid))));
    lines(
        LineKind.SIGNAL,
        table.knownPorts().stream().map(port -> new SignalLine(port, table.port(port))));
  }

  private void lines(LineKind kind, Stream<?> values) throws IOException {
    for (Iterator<?> each = values.iterator(); each.hasNext(); ) {
      line(kind, each.next());
    }
  }

  private void line(LineKind kind, Object value) throws IOException {
    line(Map.of(kind.label(), value));
  }

  private void line(Object value) throws IOException {
    json.writeValue(out, value);
    out.writeRaw('\n');
    lines++;
  }
}
