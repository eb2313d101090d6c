package io.fabricbeans.outputs.http;

import io.fabricbeans.formats.Csv;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Switch-to-switch costs as CSV, worked out and written one row at a time. */
final class CostMatrixCsv {
  private CostMatrixCsv() {}

  /** A cell is empty where there is no path. */
  static void write(Topology topology, Function<Guid, String> names, SwitchCosts costs, Writer out)
      throws IOException {
    Map<Guid, String> named =
        topology.nodes().values().stream()
            .filter(Node::isSwitch)
            .map(Node::guid)
            .collect(Collectors.toMap(guid -> guid, names));
    List<Guid> switches =
        named.keySet().stream()
            .sorted(
                Comparator.comparing((Guid guid) -> named.get(guid), Text.NATURAL_ORDER)
                    .thenComparing(Comparator.naturalOrder()))
            .toList();
    out.write(Csv.row(Stream.concat(Stream.of("switch"), switches.stream().map(named::get))));
    for (Guid from : switches) {
      Map<Guid, Integer> row = costs.from(from);
      out.write(
          Csv.row(Stream.concat(Stream.of(names.apply(from)), switches.stream().map(row::get))));
    }
  }
}
