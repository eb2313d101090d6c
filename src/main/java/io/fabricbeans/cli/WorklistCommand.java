package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.cli.output.Table;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.work.WorkItem;
import io.fabricbeans.queries.work.Worklist;
import io.fabricbeans.snapshot.baseline.Location;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "worklist",
    description = {
      "List the cables and parts that need work, worst first.",
      "Each entry says what to do, where the part is, and what goes down if it is "
          + "pulled. Parts whose findings are silenced are listed too. The exit status is 3"
          + " if the list is not empty."
    })
final class WorklistCommand implements Callable<Integer> {
  private static final List<String> OF_AN_END =
      List.of(
          "name", "rack", "height", "label", "type", "partNumber", "lengthMeters", "serialNumber");
  private static final String FIELDS =
      "rank status item target action port rack height label type partNumber lengthMeters"
          + " serialNumber peer peerRack peerHeight peerLabel peerType peerPartNumber"
          + " peerLengthMeters peerSerialNumber evidence since silenced ifPulled hostsCutOff";

  @Parameters(arity = "0..1", paramLabel = "TARGET", description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Also count faults that have ended, back to this time. The default is "
              + Worklist.USUAL_SPAN
              + ".")
  private String since = Worklist.USUAL_SPAN;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    String from = TimeOptions.start(since);
    boolean several = fabrics.all().size() > 1;
    List<String> notes = new ArrayList<>();
    List<JsonNode> rows =
        fabrics
            .gather(
                "Listing",
                target,
                (fabric, known) -> {
                  JsonNode answer = fabric.ask("worklist", known, from);
                  answer
                      .path("notes")
                      .forEach(
                          note -> notes.add((several ? fabric.name() + ": " : "") + note.asText()));
                  return fabric.rows(answer.path("items"));
                })
            .stream()
            .sorted(Comparator.comparing(WorklistCommand::status).reversed())
            .toList();
    if (format.isTable()) {
      Stdout.write(rows.stream().map(row -> card(row, several)).collect(Collectors.joining("\n")));
    } else {
      Stream<JsonNode> flat = rows.stream().map(WorklistCommand::flat);
      format.print(
          Listing.of(format.chosen() == Listing.Format.CSV ? byRack(flat) : flat.toList(), FIELDS),
          List.of());
    }
    if (rows.isEmpty()) {
      format.say("No cable or part was found to need work.");
    }
    notes.forEach(note -> format.say("The list may be incomplete, because " + note));
    return fabrics.exitStatus(!rows.isEmpty());
  }

  private static Status status(JsonNode row) {
    String status = row.path("status").asText();
    return status.equals(WorkItem.PAST) ? Status.OK : Status.valueOf(status);
  }

  /** With a field for each fact of each end. */
  private static JsonNode flat(JsonNode row) {
    ObjectNode flat = row.deepCopy();
    for (String fact : OF_AN_END) {
      boolean name = fact.equals("name");
      flat.set(name ? "port" : fact, row.path("end").get(fact));
      flat.set(
          name ? "peer" : "peer" + Character.toUpperCase(fact.charAt(0)) + fact.substring(1),
          row.path("peer").get(fact));
    }
    return flat;
  }

  /** One walk along the racks, with what has no rack last. Within a rack, the worst stays first. */
  private static List<JsonNode> byRack(Stream<JsonNode> rows) {
    return Text.sorted(rows, row -> Listing.text(row.path("rack")).toLowerCase(Locale.ROOT))
        .stream()
        .sorted(Comparator.comparing(row -> !row.hasNonNull("rack")))
        .toList();
  }

  private static String card(JsonNode row, boolean withFabric) {
    StringBuilder card =
        new StringBuilder(
            Table.paragraph(
                "%-4s %-9s "
                    .formatted(row.path("rank").asText() + ".", row.path("status").asText()),
                phrase(
                    row.path("item").asText() + " " + row.path("target").asText(),
                    withFabric ? "on " + row.path("fabric").asText() : "",
                    row.hasNonNull("since") ? "since " + Listing.localTime(row.path("since")) : "",
                    row.path("silenced").asBoolean() ? "silenced" : "")));
    card.append(line("Do", row.path("action").asText()));
    card.append(line(row.hasNonNull("peer") ? "From" : "At", spot(row.path("end"))));
    if (row.hasNonNull("peer")) {
      card.append(line("To", spot(row.path("peer"))));
    }
    String label = "Evidence";
    for (JsonNode evidence : row.path("evidence")) {
      card.append(line(label, evidence.asText()));
      label = "";
    }
    return card.append(line("If pulled", row.path("ifPulled").asText())).toString();
  }

  private static String spot(JsonNode end) {
    return phrase(
        end.path("name").asText(),
        new Location(Listing.text(end.path("rack")), Listing.text(end.path("height"))).toString(),
        Listing.text(end.path("label")),
        (Listing.text(end.path("type")) + " " + Listing.text(end.path("partNumber"))).strip(),
        end.hasNonNull("lengthMeters")
            ? end.path("lengthMeters").decimalValue().stripTrailingZeros().toPlainString() + " m"
            : "",
        end.hasNonNull("serialNumber") ? "S/N " + end.path("serialNumber").asText() : "");
  }

  private static String phrase(String... parts) {
    return Stream.of(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
  }

  private static String line(String label, String text) {
    return Table.paragraph("     %-9s ".formatted(label), text);
  }
}
