package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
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
    description =
        "Sum up availability, the worst cables, repeat offenders, replacements and time to repair."
            + " By default for the last 7 days.")
final class ReportCommand implements Callable<Integer> {
  private static final Map<String, String> TITLES =
      Map.of(
          "watched",
          "Watched",
          "availability",
          "Availability",
          "worst",
          "Worst cables",
          "repeat",
          "Repeat offenders",
          "replaced",
          "Replaced",
          "repair",
          "Time to repair");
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
                  Listing.write(Table.paragraph("", fabric + " " + asked) + screen(own)));
    } else {
      format.print(Listing.of(rows, "section subject value unit text time"), List.of());
    }
    return fabrics.exitStatus();
  }

  private static String screen(List<JsonNode> rows) {
    StringBuilder screen = new StringBuilder();
    for (String section :
        List.of("watched", "availability", "worst", "repeat", "replaced", "repair")) {
      List<String> lines =
          rows.stream()
              .filter(row -> row.path("section").asText().equals(section))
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
        screen.append(Table.paragraph("%-18s".formatted(n == 0 ? TITLES.get(section) : ""), text));
      }
    }
    return screen.toString();
  }
}
