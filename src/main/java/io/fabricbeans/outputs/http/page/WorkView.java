package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.outputs.http.page.Mentions.Fragment;
import io.fabricbeans.queries.work.Pull;
import io.fabricbeans.queries.work.Suspect;
import io.fabricbeans.queries.work.WorkItem;
import io.fabricbeans.queries.work.Worklist;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The work list.
 *
 * @param rows the worst of them; {@code total} counts all
 * @param problem why there is no list
 */
record WorkView(List<Row> rows, int total, List<String> notes, @Nullable String problem) {

  /** An item, and its lines with their names as links. */
  record Row(
      WorkItem item,
      List<Fragment> target,
      List<List<Fragment>> ends,
      List<List<Fragment>> evidence,
      List<Fragment> ifPulled) {}

  static WorkView of(FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    String doubt = verdicts.situation().doubt();
    if (doubt != null) {
      return new WorkView(List.of(), 0, List.of(), doubt);
    }
    Snapshot snapshot = verdicts.situation().snapshot();
    List<Row> rows = new ArrayList<>();
    Worklist list =
        Worklist.of(
            verdicts,
            fabric.history(),
            fabric.span(Worklist.USUAL_SPAN, ""),
            "all",
            (item, suspect) -> {
              if (item.rank() <= CheckView.MOST_FINDINGS) {
                rows.add(row(item, suspect, snapshot));
              }
            });
    return new WorkView(rows, list.items().size(), list.notes(), null);
  }

  private static Row row(WorkItem item, Suspect suspect, Snapshot snapshot) {
    Selection piece = suspect.selection(snapshot.inventory());
    Mentions mentions = new Mentions(snapshot).findings(suspect.open());
    // A module may carry other links of the same switch or host.
    piece.places().stream()
        .map(PortId::node)
        .flatMap(node -> withItsSiblings(node, snapshot.names()))
        .map(PortId::ofNode)
        .forEach(mentions::withItsCables);
    Pull pull = Pull.of(snapshot, piece);
    pull.switchesCutOff().forEach(mentions::node);
    mentions.hosts(pull.hostsCutOff());
    mentions.hosts(pull.hostsWeakened());
    return new Row(
        item,
        mentions.link(item.target()),
        Stream.of(item.end(), item.peer())
            .filter(Objects::nonNull)
            .map(spot -> mentions.link(spot.name()))
            .toList(),
        item.evidence().stream().map(mentions::link).toList(),
        mentions.link(item.ifPulled()));
  }

  private static Stream<Guid> withItsSiblings(Guid node, Names names) {
    String host = names.host(node);
    return host == null ? Stream.of(node) : names.adaptersOf(host).stream();
  }
}
