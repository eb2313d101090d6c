package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.queries.past.Gaps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "errors",
    description = {
      "List the cables whose error counters grew.",
      "The counts come from the daemon's history, so they include errors whose "
          + "counters have been reset since. Without --since, the list covers the last 24 "
          + "hours."
    })
final class ErrorsCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "TARGET", description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    TimeOptions.Asked asked = time.orSince("24h");
    List<String> covered = new ArrayList<>();
    List<String> gaps = new ArrayList<>();
    Set<String> notes = new LinkedHashSet<>();
    List<JsonNode> rows =
        fabrics.gather(
            "Reading the history",
            target,
            (fabric, known) -> {
              JsonNode answer = fabric.ask("errors", known, asked.from(), asked.to());
              covered.add(TimeOptions.covered(answer));
              gaps.addAll(Gaps.sentences(Listing.unwatched(answer), Listing::localTime));
              Listing.items(answer.path("notes")).forEach(note -> notes.add(note.asText()));
              return fabric.rows(answer.path("rows"));
            });
    format.print(
        Listing.of(rows, "cable port counter count from to"),
        fabrics.labelled(
            List.of(
                Listing.Column.of("CABLE", "cable"),
                Listing.Column.of("AT", "port"),
                Listing.Column.of("COUNTER", "counter"),
                Listing.Column.of("COUNT", "count"),
                new Listing.Column(
                    "LAST",
                    row ->
                        row.hasNonNull("from") ? Listing.localTime(row.path("to")) : "unknown"))));
    if (rows.isEmpty()) {
      format.say(
          notes.isEmpty() && !covered.isEmpty()
              ? "No errors " + covered.get(0) + "."
              : "No errors.");
    }
    notes.forEach(note -> format.say(note + "."));
    gaps.forEach(gap -> format.say(gap + "."));
    return fabrics.exitStatus();
  }
}
