package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.cli.output.Table;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "show",
    description = {
      "Show all that is known of one host, switch or cable.",
      "A switch is shown with its ports, and a cable with both of its ends. The "
          + "output is meant to be pasted into a ticket."
    })
final class ShowCommand implements Callable<Integer> {
  private static final List<String> SECTIONS = List.of("nodes", "ports", "findings", "events");
  private static final String FIELDS =
      "section name type guid reachable lid port peer state rate expectedRate location loadPercent"
          + " xmitBytes rcvBytes xmitWait errors rawBer effectiveBer symbolBer rxPowerDbm"
          + " txPowerDbm temperatureCelsius vendor partNumber serialNumber firmwareVersion status"
          + " since text waitSeconds waitPercent waitGbps mtu virtualLanes pkeys";
  private static final List<Listing.Column> FACTS =
      List.of(
          Listing.Column.of("GUID", "guid"),
          new Listing.Column(
              "State",
              row ->
                  row.has("reachable")
                      ? row.path("reachable").asBoolean() ? "up" : "unreachable"
                      : Listing.text(row.path("state"))),
          Listing.Column.of("LID", "lid"),
          Listing.Column.of("Cabled to", "peer"),
          new Listing.Column("Rate", ShowCommand::rate),
          Listing.Column.of("MTU", "mtu"),
          Listing.Column.of("Data VLs", "virtualLanes"),
          Listing.Column.of("P_Keys", "pkeys"),
          Listing.Column.of("Location", "location"),
          Listing.Column.percent("Load", "loadPercent"),
          amounts(
              "Counters",
              "xmitBytes",
              "bytes sent",
              "rcvBytes",
              "received",
              "xmitWait",
              "ticks waited"),
          new Listing.Column("Waits", ShowCommand::waits),
          new Listing.Column(
              "Errors",
              row ->
                  row.hasNonNull("errors") && row.path("errors").isEmpty()
                      ? "none"
                      : Listing.text(row.path("errors"))),
          amounts("BER", "rawBer", "raw", "effectiveBer", "effective", "symbolBer", "symbol"),
          Listing.Column.of("Rx dBm", "rxPowerDbm"),
          Listing.Column.of("Tx dBm", "txPowerDbm"),
          Listing.Column.of("Celsius", "temperatureCelsius"),
          Listing.Column.of("Vendor", "vendor"),
          Listing.Column.of("Part", "partNumber"),
          Listing.Column.of("Serial", "serialNumber"),
          Listing.Column.of("Firmware", "firmwareVersion"));
  private static final List<Listing.Column> PORTS =
      List.of(
          Listing.Column.of("PORT", "number"),
          Listing.Column.of("PEER", "peer"),
          Listing.Column.of("STATE", "state"),
          new Listing.Column("RATE", ShowCommand::rate),
          Listing.Column.percent("LOAD", "loadPercent"),
          Listing.Column.percent("WAIT", "waitPercent"),
          new Listing.Column("RAW BER", row -> Listing.amount(row.path("rawBer"))),
          Listing.Column.of("SERIAL", "serialNumber"),
          Listing.Column.prose("ERRORS", "errors"));

  @Parameters(
      paramLabel = "TARGET",
      description =
          "A host (node01), a switch (leaf02), a port or its cable (leaf02:21), a GUID, "
              + "or the serial number of a switch or cable.")
  private String target = "";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> answers =
        fabrics.gather(
            "Asking",
            target,
            (fabric, known) -> List.of(fabric.labelled(fabric.ask("show", known))));
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode answer : answers) {
      if (answer.hasNonNull("problem")) {
        format.say("This may be out of date: " + answer.path("problem").asText() + ".");
      }
      if (format.isTable()) {
        print(answer);
      }
      SECTIONS.forEach(
          section ->
              Listing.items(answer.path(section))
                  .forEach(
                      row ->
                          rows.add(
                              ((ObjectNode) row)
                                  .put("section", section.substring(0, section.length() - 1))
                                  .set("fabric", answer.get("fabric")))));
    }
    if (!format.isTable()) {
      format.print(Listing.of(rows, FIELDS), List.of());
    }
    return fabrics.exitStatus();
  }

  private static void print(JsonNode answer) {
    List<JsonNode> nodes = Listing.items(answer.path("nodes")).toList();
    List<JsonNode> ports = Listing.items(answer.path("ports")).toList();
    List<String> parts =
        new ArrayList<>(
            nodes.stream()
                .map(
                    node ->
                        facts(node.path("type").asText() + " " + node.path("name").asText(), node))
                .toList());
    if (nodes.size() == 1 && nodes.get(0).path("type").asText().equals("Switch")) {
      parts.add(Listing.of(ports, "").table(PORTS));
    } else {
      ports.forEach(port -> parts.add(facts("Port " + port.path("port").asText(), port)));
    }
    parts.add(
        answer.path("findings").isEmpty()
            ? "No findings.\n"
            : lines(answer.path("findings"), "STATUS", "status", "FINDING"));
    parts.add(AdviceTable.of(Listing.items(answer.path("findings"))));
    parts.add(lines(answer.path("events"), "TYPE", "name", "EVENT"));
    parts.removeIf(String::isEmpty);
    Stdout.write(String.join("\n", parts));
  }

  private static String lines(JsonNode rows, String heading, String field, String what) {
    return Listing.of(Listing.items(rows).toList(), "")
        .table(
            List.of(
                Listing.Column.time("TIME", "since"),
                Listing.Column.of(heading, field),
                Listing.Column.prose(what, "text")));
  }

  private static String facts(String title, JsonNode row) {
    return Table.paragraph("", title)
        + FACTS.stream()
            .filter(fact -> !fact.cell().apply(row).isEmpty())
            .map(
                fact ->
                    Table.paragraph("  %-11s".formatted(fact.heading()), fact.cell().apply(row)))
            .collect(Collectors.joining());
  }

  private static String waits(JsonNode row) {
    if (!row.hasNonNull("waitSeconds")) {
      return row.path("xmitWait").asLong() > 0 ? Waits.UNKNOWN_TICK : "";
    }
    String now = Listing.waited(row);
    return Wait.time(row.path("waitSeconds").asDouble())
        + " in all"
        + (now.isEmpty() ? "" : ", now " + now);
  }

  static String rate(JsonNode row) {
    String rate = Listing.text(row.path("rate"));
    String expected = Listing.text(row.path("expectedRate"));
    return expected.isEmpty() || expected.equals(rate)
        ? rate
        : (rate + " (expected " + expected + ")").strip();
  }

  /** Fields and the words that follow their values, in turns. */
  private static Listing.Column amounts(String heading, String... fields) {
    return new Listing.Column(
        heading,
        row ->
            IntStream.range(0, fields.length / 2)
                .filter(n -> row.hasNonNull(fields[2 * n]))
                .mapToObj(n -> Listing.amount(row.path(fields[2 * n])) + " " + fields[2 * n + 1])
                .collect(Collectors.joining(", ")));
  }
}
