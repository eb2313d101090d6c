package io.fabricbeans.cli;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.formats.Csv;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Rows that the daemon gave, as a table for people or as JSON or CSV for programs.
 *
 * @param fields those of JSON and CSV, in order
 */
record Listing(List<JsonNode> rows, List<String> fields) {
  enum Format {
    TABLE,
    JSON,
    CSV
  }

  /** One column of a table. */
  record Column(String heading, Function<JsonNode, String> cell) {
    static Column of(String heading, String field) {
      return new Column(heading, row -> text(row.path(field)));
    }

    static Column flag(String heading, String field, String yes, String no) {
      return new Column(heading, row -> row.path(field).asBoolean() ? yes : no);
    }
  }

  static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  /** Empty for what is not known. */
  static String text(JsonNode value) {
    if (value.isArray()) {
      return items(value).map(Listing::text).collect(Collectors.joining("; "));
    }
    if (value.isObject()) {
      return value.properties().stream()
          .filter(each -> !each.getValue().isNull())
          .map(each -> each.getKey() + "=" + text(each.getValue()))
          .sorted()
          .collect(Collectors.joining(" "));
    }
    return value.isNull() || value.isMissingNode() ? "" : Text.oneLine(value.asText());
  }

  /** Nothing if there are no rows. */
  String table(List<Column> columns) {
    List<List<String>> lines =
        new ArrayList<>(List.of(columns.stream().map(Column::heading).toList()));
    rows.forEach(
        row ->
            lines.add(
                columns.stream()
                    .map(column -> column.cell().apply(row))
                    .map(cell -> cell.isEmpty() ? "-" : cell)
                    .toList()));
    int[] widths =
        IntStream.range(0, columns.size())
            .map(n -> lines.stream().mapToInt(line -> line.get(n).length()).max().orElse(0))
            .toArray();
    StringBuilder table = new StringBuilder();
    for (List<String> cells : lines) {
      StringBuilder line = new StringBuilder();
      for (int n = 0; n < widths.length; n++) {
        line.append(cells.get(n)).append(" ".repeat(widths[n] + 2 - cells.get(n).length()));
      }
      table.append(line.toString().stripTrailing()).append('\n');
    }
    return rows.isEmpty() ? "" : table.toString();
  }

  String json() throws IOException {
    ObjectMapper json = new ObjectMapper();
    ArrayNode all = json.createArrayNode();
    for (JsonNode row : rows) {
      ObjectNode ordered = all.addObject();
      fields.stream().filter(row::has).forEach(field -> ordered.set(field, row.get(field)));
    }
    return json.writerWithDefaultPrettyPrinter()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .writeValueAsString(all)
        + "\n";
  }

  String csv() {
    StringBuilder text = new StringBuilder(String.join(",", fields)).append("\r\n");
    for (JsonNode row : rows) {
      text.append(
          fields.stream()
              .map(row::path)
              .map(value -> value.isNumber() ? text(value) : Csv.cell(text(value)))
              .collect(Collectors.joining(",", "", "\r\n")));
    }
    return text.toString();
  }
}
