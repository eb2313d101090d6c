package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "path",
    description = {
      "Trace the route between two hosts, as ibtracert does.",
      "The command follows the switches' forwarding tables. The exit status is 3 if a"
          + " route does not arrive, or if there is a finding on its way."
    })
final class PathCommand implements Callable<Integer> {
  private static final String FIELDS =
      "route hop node guid type inPort outPort rate loadPercent adaptive findings destination end"
          + " problem";
  private static final List<Listing.Column> COLUMNS =
      List.of(
          Listing.Column.of("HOP", "hop"),
          Listing.Column.of("IN", "inPort"),
          Listing.Column.of("NODE", "node"),
          Listing.Column.of("OUT", "outPort"),
          Listing.Column.of("RATE", "rate"),
          Listing.Column.percent("LOAD", "loadPercent"),
          Listing.Column.prose("FINDINGS", "findings"));

  @Parameters(
      index = "0",
      paramLabel = "FROM",
      description =
          "Where the route starts: a host (node01), a node's name or GUID, or a port "
              + "(leaf02:21).")
  private String from = "";

  @Parameters(
      index = "1",
      paramLabel = "TO",
      description = "Where the route ends, written like FROM.")
  private String to = "";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> hops =
        fabrics.gatherWhereKnown(
            "Tracing", List.of(from, to), fabric -> fabric.list("path", from, to));
    if (!format.isTable()) {
      format.print(Listing.of(hops, FIELDS), COLUMNS);
    }
    int start = 0;
    for (int end = 1; format.isTable() && end <= hops.size(); end++) {
      if (hops.get(end - 1).hasNonNull("end")) {
        System.out.print(start == 0 ? "" : "\n");
        printRoute(hops.subList(start, end));
        start = end;
      }
    }
    return fabrics.exitStatus(
        hops.stream()
            .anyMatch(hop -> hop.hasNonNull("problem") || !hop.path("findings").isEmpty()));
  }

  private void printRoute(List<JsonNode> hops) throws IOException {
    JsonNode last = hops.get(hops.size() - 1);
    format.say(
        "From "
            + hops.get(0).path("node").asText()
            + " to "
            + last.path("destination").asText()
            + ":");
    format.print(Listing.of(hops, FIELDS), fabrics.labelled(COLUMNS));
    if (last.hasNonNull("problem")) {
      format.say(
          "The route does not arrive ("
              + last.path("end").asText()
              + "): "
              + last.path("problem").asText()
              + ".");
    }
    List<String> nodes =
        hops.stream()
            .filter(hop -> hop.path("adaptive").asBoolean())
            .map(hop -> hop.path("node").asText())
            .toList();
    if (!nodes.isEmpty()) {
      format.say(
          Text.and(nodes, nodes.size())
              + " may route adaptively. If the subnet manager has turned adaptive routing on, "
              + "packets may also take other routes.");
    }
  }
}
