package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.past.Gaps;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    description = {
      "Find what on the fabric could have slowed or broken a job.",
      "The command lists what happened to the job's hosts and to the routes between "
          + "them. Without --since, it looks at the last hour. The exit status is 3 if it "
          + "finds anything."
    })
final class ExplainCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "HOSTLIST",
      description = "The job's hosts as Slurm writes them, such as 'node[001-064]'.")
  private List<String> hosts = new ArrayList<>();

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    TimeOptions.Asked asked = time.orSince("1h");
    List<String> notes = new ArrayList<>();
    List<Gaps.Gap> unwatched = new ArrayList<>();
    List<JsonNode> causes =
        fabrics.gather(
            "Reading the history",
            String.join(",", hosts),
            (fabric, known) -> {
              JsonNode answer = fabric.ask("explain", known, asked.from(), asked.to());
              List<Gaps.Gap> gaps = Listing.unwatched(answer);
              unwatched.addAll(gaps);
              notes.add(
                  answer.path("lookedAt").asText() + ", " + TimeOptions.covered(answer) + ".");
              Explanation.gaps(
                      gaps, answer.path("congestionJudged").asBoolean(), Listing::localTime)
                  .forEach(gap -> notes.add(gap + "."));
              return fabric.rows(answer.path("causes"));
            });
    format.print(
        Listing.of(causes, "kind from to text"),
        fabrics.labelled(
            List.of(
                Listing.Column.of("KIND", "kind"),
                Listing.Column.time("FROM", "from"),
                new Listing.Column(
                    "TO",
                    row -> row.hasNonNull("to") ? Listing.localTime(row.path("to")) : "goes on"),
                Listing.Column.prose("WHAT", "text"))));
    if (causes.isEmpty()) {
      format.say(
          unwatched.isEmpty()
              ? "Nothing found."
              : "Nothing found in the part of that time that was watched.");
    }
    notes.forEach(format::say);
    return fabrics.exitStatus(!causes.isEmpty());
  }
}
