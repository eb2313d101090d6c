package io.fabricbeans.state;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.baseline.Selection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables {@code silence} and {@code disabled_port}. They are short, and written whole. */
final class InterventionRows {
  private static final String ALL = "all";

  private InterventionRows() {}

  static Interventions read(Sql sql, String fabric) throws SQLException {
    List<Silence> silences = new ArrayList<>();
    sql.each(
        "silence",
        fabric,
        row ->
            silences.add(
                new Silence(
                    row.text("target"),
                    selection(row.text("selection")),
                    row.text("reason"),
                    row.text("who"),
                    row.time("until"))));
    List<Interventions.DisabledPort> disabled = new ArrayList<>();
    sql.each(
        "disabled_port",
        fabric,
        row ->
            disabled.add(
                new Interventions.DisabledPort(
                    row.port(), row.time("at"), row.text("who"), row.flag("by_policy"))));
    return Interventions.NONE.withSilences(silences).withDisabled(disabled);
  }

  static void write(Sql sql, String fabric, Interventions interventions) throws SQLException {
    sql.clear("silence", fabric);
    sql.clear("disabled_port", fabric);
    int position = 0;
    for (Silence each : interventions.silences()) {
      String selection = text(each.selection());
      sql.put(
          "silence",
          fabric,
          position++,
          each.target(),
          selection,
          each.reason(),
          each.who(),
          each.until());
    }
    position = 0;
    for (Interventions.DisabledPort each : interventions.disabled()) {
      PortId port = each.port();
      sql.put(
          "disabled_port",
          fabric,
          position++,
          port.node(),
          port.number(),
          each.at(),
          each.who(),
          each.byPolicy());
    }
  }

  private static String text(Selection selection) {
    return selection.all()
        ? ALL
        : Stream.concat(
                selection.nodes().stream().sorted().map(Guid::toString),
                selection.ports().stream().sorted().map(port -> port.node() + ":" + port.number()))
            .collect(Collectors.joining(" "));
  }

  private static Selection selection(String text) {
    if (text.equals(ALL)) {
      return Selection.ALL;
    }
    Set<Guid> nodes = new HashSet<>();
    Set<PortId> ports = new HashSet<>();
    for (String word : Row.words(text)) {
      String[] parts = word.split(":", 2);
      if (parts.length == 1) {
        nodes.add(Row.parseGuid(word));
      } else {
        ports.add(new PortId(Row.parseGuid(parts[0]), Integer.parseInt(parts[1])));
      }
    }
    return new Selection(false, nodes, ports);
  }
}
