package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "routes",
    description = {
      "Check the switches' forwarding tables.",
      "The command lists routing faults such as black holes and loops, how many hops "
          + "the routes take, and how evenly they are spread over the links. The exit "
          + "status is 3 if it finds a fault."
    })
final class RoutesCommand implements Callable<Integer> {
  private static final String FIELDS =
      "section status kind text hosts readAt arrived lost unjudged detours multicastGroups hops"
          + " routes tier direction ports unused leastRoutes meanRoutes mostRoutes"
          + " leastDestinations mostDestinations";
  private static final List<Column> FINDINGS =
      List.of(
          Column.of("STATUS", "status"),
          Column.of("KIND", "kind"),
          Column.prose("FINDING", "text"));
  private static final List<Column> LENGTHS =
      List.of(Column.of("HOPS", "hops"), Column.of("ROUTES", "routes"));
  private static final List<Column> TIERS =
      List.of(
          Column.of("TIER", "tier"),
          Column.of("DIRECTION", "direction"),
          Column.of("PORTS", "ports"),
          Column.of("UNUSED", "unused"),
          Column.of("LEAST ROUTES", "leastRoutes"),
          Column.of("MEAN", "meanRoutes"),
          Column.of("MOST", "mostRoutes"),
          Column.of("LEAST LIDS", "leastDestinations"),
          Column.of("MOST LIDS", "mostDestinations"));
  private static final List<Column> PORTS =
      List.of(
          Column.of("SWITCH", "node"),
          Column.of("PORT", "port"),
          Column.of("TIER", "tier"),
          Column.of("DIRECTION", "direction"),
          Column.of("ROUTES", "routes"),
          Column.of("LIDS", "destinations"));

  @Option(
      names = "--now",
      description =
          "Make the daemon read the tables again first, and wait until it has. This needs"
              + " an operator's login.")
  private boolean now;

  @Option(
      names = "--ports",
      description = "Instead of the summary, list how many routes use each port between switches.")
  private boolean ports;

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    if (now) {
      fabrics.gather("Reading the tables", fabric -> fabric.invoke("readRoutes"));
    }
    List<JsonNode> reports =
        fabrics.gather("Judging", fabric -> List.of(fabric.labelled(fabric.ask("routes"))));
    if (ports) {
      format.print(
          Listing.of(
              fabrics.gather("Listing", fabric -> fabric.list("routesByPort")),
              "node guid port tier direction routes destinations"),
          fabrics.labelled(PORTS));
    } else if (format.isTable()) {
      for (JsonNode report : reports) {
        print(report, reports.size() > 1 ? report.path("fabric").asText() + ": " : "");
      }
    } else {
      format.print(
          Listing.of(reports.stream().flatMap(RoutesCommand::rows).toList(), FIELDS), List.of());
      reports.forEach(this::sayNotes);
    }
    return fabrics.exitStatus(
        reports.stream().anyMatch(report -> !report.path("findings").isEmpty()));
  }

  private void print(JsonNode report, String label) {
    format.say(label + report.path("status").asText() + ": " + report.path("text").asText() + ".");
    format.say("The tables were read at " + Listing.localTime(report.path("readAt")) + ".");
    sayNotes(report);
    printTable(report.path("findings"), FINDINGS);
    printTable(report.path("lengths"), LENGTHS);
    format.say(
        "Longer than the shortest path that the cabling offers: "
            + Text.count(report.path("detours").asLong(), "route")
            + ".");
    printTable(report.path("tiers"), TIERS);
  }

  private void sayNotes(JsonNode report) {
    Listing.items(report.path("notes")).forEach(note -> format.say(note.asText() + "."));
  }

  private static void printTable(JsonNode rows, List<Column> columns) {
    if (!rows.isEmpty()) {
      Stdout.write("\n" + Listing.of(Listing.items(rows).toList(), FIELDS).table(columns));
    }
  }

  /** The report as one list, in which each row names its section. */
  private static Stream<JsonNode> rows(JsonNode report) {
    ObjectNode check = report.deepCopy();
    return Stream.of(
            Stream.of(check.put("section", "check")),
            section(report, "findings", "finding").map(row -> row.without("ports")),
            section(report, "lengths", "length"),
            section(report, "tiers", "tier"))
        .flatMap(rows -> rows.map(JsonNode.class::cast));
  }

  private static Stream<ObjectNode> section(JsonNode report, String list, String name) {
    return Listing.items(report.path(list))
        .map(
            row ->
                ((ObjectNode) row)
                    .put("section", name)
                    .put("fabric", report.path("fabric").asText()));
  }
}
