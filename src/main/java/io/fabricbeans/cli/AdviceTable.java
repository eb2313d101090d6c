package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.Listing;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What to do about the findings that a table has listed, said once for each kind. */
final class AdviceTable {
  private AdviceTable() {}

  /** Of lines of a status. It is empty if they have no advice. */
  static String of(Stream<JsonNode> findings) {
    Map<String, JsonNode> byAdvice = new LinkedHashMap<>();
    findings
        .filter(row -> row.hasNonNull("advice"))
        .forEach(row -> byAdvice.putIfAbsent(kind(row) + row.path("advice").asText(), row));
    return Listing.of(List.copyOf(byAdvice.values()), "")
        .table(
            List.of(
                new Listing.Column("FOR", AdviceTable::kind),
                Listing.Column.prose("WHAT TO DO", "advice")));
  }

  private static String kind(JsonNode row) {
    String check = row.path("name").asText();
    String kind = row.path("kind").asText();
    return kind.startsWith(check) ? kind : check + " " + kind;
  }
}
