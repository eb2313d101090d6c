package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.cli.output.Table;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "report",
    description = {
      "Sum up a week, or any other time, on one screen.",
      "The report gives availability, planned downtime, the worst cables, those that "
          + "failed repeatedly, the busiest and most congested links, replaced parts and "
          + "the time to repair. Without --since, it covers the last 7 days."
    })
final class ReportCommand implements Callable<Integer> {
  /** The sections of the table, with their titles. JSON and CSV also have all that was away. */
  private static final List<Map.Entry<String, String>> SECTIONS =
      List.of(
          Map.entry("watched", "Watched"),
          Map.entry("availability", "Availability"),
          Map.entry("planned", "Planned downtime"),
          Map.entry("outage", "Switches away"),
          Map.entry("worst", "Worst cables"),
          Map.entry("repeat", "Repeat offenders"),
          Map.entry("busiest", "Busiest links"),
          Map.entry("congested", "Most congested"),
          Map.entry("replaced", "Replaced"),
          Map.entry("repair", "Time to repair"));

  private static final int MOST_LINES = 5;

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    TimeOptions.Asked asked = time.orSince("7d");
    List<JsonNode> rows =
        fabrics.gather(
            "Reading the history", fabric -> fabric.list("report", asked.from(), asked.to()));
    if (format.isTable()) {
      rows.stream()
          .collect(
              Collectors.groupingBy(
                  row -> row.path("fabric").asText(), LinkedHashMap::new, Collectors.toList()))
          .forEach(
              (fabric, own) ->
                  Stdout.write(Table.paragraph("", fabric + " " + asked) + screen(own)));
    } else {
      format.print(Listing.of(rows, "section subject value unit text time"), List.of());
    }
    return fabrics.exitStatus();
  }

  private static String screen(List<JsonNode> rows) {
    StringBuilder screen = new StringBuilder();
    for (Map.Entry<String, String> section : SECTIONS) {
      List<String> lines =
          rows.stream()
              .filter(row -> row.path("section").asText().equals(section.getKey()))
              .map(
                  row ->
                      (Listing.localTime(row.path("time")) + " " + row.path("text").asText())
                          .strip())
              .toList();
      for (int n = 0; n <= Math.min(Math.max(0, lines.size() - 1), MOST_LINES); n++) {
        String text =
            lines.isEmpty()
                ? "none"
                : n < MOST_LINES ? lines.get(n) : "and " + (lines.size() - n) + " more";
        screen.append(Table.paragraph("%-18s".formatted(n == 0 ? section.getValue() : ""), text));
      }
    }
    return screen.toString();
  }
}
