package io.fabricbeans.outputs.acceptance;

import static io.fabricbeans.outputs.acceptance.Html.tag;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.physical.KnownDevice;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report's account of what the fabric is made of. */
final class FabricShape {
  private static final String UNREAD = "not read";

  private FabricShape() {}

  static List<Html> of(Snapshot snapshot) {
    Topology topology = snapshot.topology();
    if (topology.nodes().isEmpty()) {
      return List.of(tag("p", "It could not be read."));
    }
    Names names = snapshot.names();
    return List.of(
        tag("p", "The fabric is " + AuditResult.of(snapshot).shape() + "."),
        tag(
            "div.side-by-side",
            counted(
                List.of("#Count", "Device", "Device ID", "Part or board", "Firmware"),
                topology.nodes().values().stream().map(node -> device(node, snapshot))),
            counted(
                List.of("#Links", "Between", "Rate"),
                topology.links().map(link -> link(link, snapshot))),
            Html.table(
                "counts",
                List.of("Subnet manager", "State"),
                snapshot.managers().all().stream()
                    .map(
                        each ->
                            tag(
                                "tr",
                                tag("td", names.show(each.node())),
                                tag("td", each.state().label())))
                    .toList())));
  }

  private static List<String> device(Node node, Snapshot snapshot) {
    KnownDevice known = snapshot.physical().node(node.guid()).device();
    boolean sharp = node.hardware().isAggregationNode(node.description());
    String kind =
        switch (node.kind()) {
          case SWITCH -> "Switch";
          case ROUTER -> "Router";
          case HCA -> sharp ? "SHARP node" : "Adapter";
        };
    String lacking = sharp ? "" : UNREAD;
    return List.of(
        kind,
        "" + node.hardware().deviceId(),
        requireNonNullElse(known.partNumber(), requireNonNullElse(known.psid(), lacking)),
        requireNonNullElse(known.firmwareVersion(), lacking));
  }

  private static List<String> link(Link link, Snapshot snapshot) {
    boolean inside =
        link.ends()
            .map(end -> requireNonNull(snapshot.topology().node(end.node())))
            .anyMatch(node -> node.hardware().isAggregationNode(node.description()));
    return List.of(
        snapshot.inventory().betweenSwitches(link)
            ? "Switches"
            : inside ? "Switch and its SHARP node" : "Switch and adapter",
        Objects.toString(
            requireNonNull(snapshot.topology().port(link.first())).link().rate(), UNREAD));
  }

  /** A row for each distinct line, with how often it comes. */
  private static Html counted(List<String> headings, Stream<List<String>> lines) {
    Map<List<String>, Long> counts =
        lines.collect(Collectors.groupingBy(line -> line, Collectors.counting()));
    return Html.table(
        "counts",
        headings,
        Text.sorted(counts.keySet().stream(), Object::toString).stream()
            .map(
                line ->
                    tag(
                        "tr",
                        tag("td.n", LinkTable.number(counts.get(line))),
                        line.stream().map(cell -> tag("td", cell)).toList()))
            .toList());
  }
}
