package io.fabricbeans.cli.output;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.formats.Csv;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Rows that the daemon gave, as a table for people or as JSON or CSV for programs.
 *
 * @param fields those of JSON and CSV, in order
 */
public record Listing(List<JsonNode> rows, List<String> fields) {
  public enum Format {
    TABLE,
    JSON,
    CSV
  }

  private static final ObjectWriter JSON =
      new ObjectMapper().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);
  private static final DateTimeFormatter LOCAL_TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss").withZone(ZoneId.systemDefault());

  /**
   * One column of a table.
   *
   * @param prose whether it may be broken between words, if it is the last
   */
  public record Column(String heading, Function<JsonNode, String> cell, boolean prose) {
    public Column(String heading, Function<JsonNode, String> cell) {
      this(heading, cell, false);
    }

    public static Column prose(String heading, String field) {
      return new Column(heading, row -> text(row.path(field)), true);
    }

    /** Of a field in ISO 8601. */
    public static Column time(String heading, String field) {
      return new Column(heading, row -> localTime(row.path(field)));
    }

    public static Column of(String heading, String field) {
      return new Column(heading, row -> text(row.path(field)));
    }

    public static Column percent(String heading, String field) {
      return new Column(
          heading,
          row -> row.hasNonNull(field) ? Math.round(row.path(field).asDouble()) + "%" : "");
    }

    public static Column flag(String heading, String field, String yes, String no) {
      return new Column(heading, row -> row.path(field).asBoolean() ? yes : no);
    }
  }

  /** The fields are given with spaces between, and follow the fabric's name. */
  public static Listing of(List<JsonNode> rows, String fields) {
    return new Listing(rows, List.of(("fabric " + fields).split(" ", -1)));
  }

  /** With three digits and a prefix such as G; a very small one with an exponent. */
  public static String amount(JsonNode number) {
    double value = number.asDouble();
    if (!number.isNumber() || value == 0 || (value < 1e4 && value == Math.rint(value))) {
      return number.isNumber() ? "" + number.asLong() : "";
    }
    int thousands = (int) Math.min(6, Math.log10(value) / 3);
    return value < 1
        ? BitErrorRates.show(value)
        : String.format(Locale.ROOT, "%.3g", value / Math.pow(1000, thousands))
                .replace("1.00e+03", "1000")
            + " kMGTPE".substring(thousands, thousands + 1).strip();
  }

  /** A row's {@code waitPercent} and {@code waitGbps} in words; empty if it has none. */
  public static String waited(JsonNode row) {
    return row.hasNonNull("waitPercent")
        ? new Wait(row.path("waitPercent").asDouble(), row.path("waitGbps").asDouble()).show()
        : "";
  }

  public static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }

  /** Empty for what is not known. */
  public static String text(JsonNode value) {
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

  /** In the user's time zone, as {@code --from} takes it. Empty for what is not known. */
  public static String localTime(JsonNode iso) {
    return iso.isTextual() ? localTime(OffsetDateTime.parse(iso.asText()).toInstant()) : "";
  }

  /** The times of an answer in which nothing was recorded. */
  public static List<Gaps.Gap> unwatched(JsonNode answer) {
    return items(answer.path("unwatched"))
        .map(gap -> new Gaps.Gap(gap.path("from").asText(), gap.path("to").asText()))
        .toList();
  }

  public static String localTime(Instant time) {
    return LOCAL_TIME.format(time);
  }

  /** Nothing if there are no rows. */
  public String table(List<Column> columns) {
    List<List<String>> lines =
        new ArrayList<>(List.of(columns.stream().map(Column::heading).toList()));
    rows.forEach(
        row ->
            lines.add(
                columns.stream()
                    .map(column -> Text.oneLine(column.cell().apply(row)))
                    .map(cell -> cell.isEmpty() ? "-" : cell)
                    .toList()));
    return rows.isEmpty() ? "" : Table.of(lines, columns.get(columns.size() - 1).prose());
  }

  public void print(Format format, List<Column> columns) throws IOException {
    Stdout.write(
        switch (format) {
          case TABLE -> table(columns);
          case JSON -> json();
          case CSV -> csv();
        });
  }

  public String json() throws IOException {
    return JSON.withDefaultPrettyPrinter()
            .writeValueAsString(rows.stream().map(this::ordered).toList())
        + "\n";
  }

  /** One row as an object, on one line. */
  public String jsonLine(JsonNode row) throws IOException {
    return JSON.writeValueAsString(ordered(row)) + "\n";
  }

  private ObjectNode ordered(JsonNode row) {
    ObjectNode ordered = JsonNodeFactory.instance.objectNode();
    fields.stream().filter(row::has).forEach(field -> ordered.set(field, row.get(field)));
    return ordered;
  }

  public String csv() {
    return rows.stream()
        .map(this::csvLine)
        .collect(Collectors.joining("", Csv.row(fields.stream()), ""));
  }

  public String csvLine(JsonNode row) {
    return Csv.row(
        fields.stream()
            .map(row::path)
            .map(value -> value.isNumber() ? value.numberValue() : text(value)));
  }
}
