package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.diff.FabricDiff;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description = {
      "List the nodes, cables, rates and firmware that have changed.",
      "With OLD and NEW, the command compares two files. Without them, it compares "
          + "two moments in the daemon's history: by default, 24 hours ago and now. The "
          + "exit status is 3 if anything differs."
    })
final class DiffCommand implements Callable<Integer> {
  /** How many rows of one sort a table shows. */
  private static final int MOST_ROWS = 20;

  @Parameters(
      arity = "0..2",
      paramLabel = "OLD NEW",
      hideParamSyntax = true,
      description =
          "The two files to compare. Each is a snapshot, a folder or archive of "
              + "ibdiagnet's files, or the output of ibnetdiscover.")
  private List<Path> paths = new ArrayList<>();

  @Mixin private TimeOptions time = new TimeOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> diffs = paths.isEmpty() ? ofHistory() : List.of(ofFiles());
    if (!format.isTable()) {
      List<JsonNode> rows = diffs.stream().flatMap(diff -> rows(diff).stream()).toList();
      format.print(
          Listing.of(rows, "kind change subject before after port counter count"), List.of());
    }
    for (JsonNode diff : diffs) {
      tell(diff, diffs.size() > 1 ? diff.path("fabric").asText() + ": " : "");
    }
    return fabrics.exitStatus(diffs.stream().anyMatch(diff -> !diff.path("changes").isEmpty()));
  }

  private List<JsonNode> ofHistory() throws IOException {
    if (fabrics.readsFile()) {
      throw new UsageException("a file has no history: give two files, OLD and NEW");
    }
    TimeOptions.Asked asked = time.orSince("24h");
    return fabrics.gather(
        "Reading the history",
        fabric -> List.of(fabric.labelled(fabric.ask("diff", asked.from(), asked.to()))));
  }

  private JsonNode ofFiles() throws IOException {
    if (paths.size() != 2 || time.given() || fabrics.readsFile()) {
      throw new UsageException("give two files, OLD and NEW, or a time such as --since 1d");
    }
    SavedFabric old = SavedFabrics.announced(paths.get(0), fabrics.configuration());
    SavedFabric now = SavedFabrics.announced(paths.get(1), fabrics.configuration());
    boolean anonymized = Anonymizer.hasMade(old);
    if (anonymized != Anonymizer.hasMade(now)) {
      throw new SetupException(
          paths.get(anonymized ? 0 : 1)
              + " is anonymized and "
              + paths.get(anonymized ? 1 : 0)
              + " is not, so their nodes cannot be matched");
    }
    if (anonymized) {
      Stderr.say(
          "both files are anonymized, so the result is right only if both "
              + "have the same nodes, names and serial numbers");
    }
    ObjectNode diff =
        new ObjectMapper()
            .valueToTree(
                FabricDiff.between(old.situation(), old.date(), now.situation(), now.date()));
    return diff.put("fabric", now.name());
  }

  private static List<JsonNode> rows(JsonNode diff) {
    return Listing.items(diff.path("changes"))
        .<JsonNode>map(row -> ((ObjectNode) row).set("fabric", diff.path("fabric")))
        .toList();
  }

  private void tell(JsonNode diff, String label) throws IOException {
    format.say(label + diff.path("summary").asText());
    format.say(
        "From "
            + Listing.localTime(diff.path("from"))
            + " to "
            + Listing.localTime(diff.path("to"))
            + ".");
    if (format.isTable()) {
      Map<String, Integer> shown = new HashMap<>();
      List<JsonNode> all = rows(diff);
      List<JsonNode> rows = new ArrayList<>();
      for (JsonNode row : all) {
        if (shown.merge(what(row), 1, Integer::sum) <= MOST_ROWS) {
          rows.add(row);
        }
      }
      format.print(
          Listing.of(rows, "change"),
          List.of(
              new Column("CHANGE", DiffCommand::what),
              Column.of("SUBJECT", "subject"),
              new Column("DETAIL", DiffCommand::detail, true)));
      if (rows.size() < all.size()) {
        format.say(
            "--format csv or json lists " + Text.count(all.size() - rows.size(), "more row") + ".");
      }
    }
    Stream.concat(
            Listing.items(diff.path("notes")).map(JsonNode::asText),
            Gaps.sentences(Listing.unwatched(diff), Listing::localTime).stream())
        .forEach(note -> format.say(note + "."));
  }

  private static String what(JsonNode row) {
    return row.path("kind").asText() + " " + row.path("change").asText();
  }

  private static String detail(JsonNode row) {
    if (row.hasNonNull("count")) {
      return row.path("counter").asText()
          + " +"
          + row.path("count").asLong()
          + " at "
          + row.path("port").asText();
    }
    String before = Listing.text(row.path("before"));
    return row.hasNonNull("after")
        ? before + " -> " + row.path("after").asText()
        : before.isEmpty() ? "" : "was " + before;
  }
}
