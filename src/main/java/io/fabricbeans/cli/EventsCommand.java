package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.jmx.QueryOperations;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "events",
    description = {
      "List what happened on the fabric and what operators did, oldest first.",
      "Without --since, the list covers the last 24 hours."
    })
final class EventsCommand implements Callable<Integer> {
  private static final String FIELDS = "sequence time type message guid port who";
  private static final Duration FOLLOW_PAUSE = Duration.ofSeconds(1);

  @Parameters(arity = "0..1", paramLabel = "TARGET", description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Option(
      names = "--type",
      paramLabel = "TYPE",
      split = ",",
      description =
          "List only these types of event, with commas between. A type's first word "
              + "covers the whole family: link covers link.down and link.up. The type audit "
              + "selects what operators did.")
  private List<String> types = new ArrayList<>();

  @Option(
      names = {"-f", "--follow"},
      description =
          "Print the last 10 minutes, then keep printing new events. With --format json, "
              + "each line is one object.")
  private boolean follow;

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  private final Map<String, Long> seen = new HashMap<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (follow && time.hasEnd()) {
      throw new UsageException("--follow cannot be used with --to");
    }
    if (follow && fabrics.readsFile()) {
      throw new UsageException("--follow cannot be used with --snapshot");
    }
    TimeOptions.Asked asked = time.orSince(follow ? "10m" : "24h", fabrics);
    List<Listing.Column> columns =
        fabrics.labelled(
            List.of(
                Listing.Column.time("TIME", "time"),
                new Listing.Column(
                    "TYPE", row -> row.path("type").asText().replace("fabricbeans.", "")),
                Listing.Column.prose("EVENT", "message")));
    Listing first = next(asked.from(), asked.to());
    if (!follow) {
      format.print(first, columns);
      if (first.rows().isEmpty()) {
        format.say("No events match " + asked + ".");
      }
      return fabrics.exitStatus();
    }
    Stdout.write(format.chosen() == Listing.Format.CSV ? Listing.of(List.of(), FIELDS).csv() : "");
    for (Listing more = first; ; more = next(asked.span().from().toString(), "")) {
      for (JsonNode row : more.rows()) {
        Stdout.write(line(more, row, columns));
      }
      Thread.sleep(FOLLOW_PAUSE.toMillis());
    }
  }

  private String line(Listing listing, JsonNode row, List<Listing.Column> columns)
      throws IOException {
    return switch (format.chosen()) {
      case TABLE ->
          columns.stream()
              .map(column -> Text.oneLine(column.cell().apply(row)))
              .collect(Collectors.joining("  ", "", "\n"));
      case CSV -> listing.csvLine(row);
      case JSON -> listing.jsonLine(row);
    };
  }

  private Listing next(String from, String to) throws IOException {
    List<JsonNode> rows =
        fabrics.gather(
            "Listing",
            target,
            (fabric, known) -> {
              List<JsonNode> own = new ArrayList<>();
              List<JsonNode> more;
              do {
                long after = seen.getOrDefault(fabric.name(), 0L);
                more = fabric.list("events", known, String.join(",", types), from, to, after);
                more.forEach(row -> seen.put(fabric.name(), row.path("sequence").asLong()));
                own.addAll(more);
              } while (more.size() == QueryOperations.MOST_EVENTS);
              return own;
            });
    // One fabric's are in the order in which they happened, whatever its clock said.
    if (fabrics.all().size() > 1) {
      rows.sort(Comparator.comparing(row -> Instant.parse(row.path("time").asText())));
    }
    return Listing.of(rows, FIELDS);
  }
}
