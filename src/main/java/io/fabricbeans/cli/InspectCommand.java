package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.InventoryCommand.Part;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = {
      "Read a target's bit error rates, cable modules and sensors now.",
      "With --format json or csv, there is a row for each node and each port."
    })
final class InspectCommand implements Callable<Integer> {
  private static final List<String> PORT_FIELDS =
      List.of(
          "port",
          "peer",
          "linkUp",
          "cableSerialNumber",
          "fecMode",
          "rawBer",
          "effectiveBer",
          "symbolBer",
          "moduleTemperatureCelsius",
          "rxPowerDbm",
          "txPowerDbm",
          "diagnosis",
          "linkDownReason",
          "ageSeconds",
          "faults");
  private static final List<Column> PORTS =
      List.of(
          Column.of("PORT", "port"),
          Column.flag("LINK", "linkUp", "up", "down"),
          Column.of("CABLE", "cableSerialNumber"),
          Column.of("FEC", "fecMode"),
          rate("RAW", "rawBer"),
          rate("EFFECTIVE", "effectiveBer"),
          rate("SYMBOL", "symbolBer"),
          Column.of("TEMP C", "moduleTemperatureCelsius"),
          lowest("MIN RX dBm", "rxPowerDbm"),
          Column.of("AGE s", "ageSeconds"));
  private static final List<Column> SENSORS =
      List.of(
          Column.of("SWITCH", "name"),
          Column.of("UPTIME s", "uptimeSeconds"),
          Column.of("TEMP C", "temperatureCelsius"),
          lowest("MIN FAN rpm", "fanRpm"),
          new Column("SUPPLIES", InspectCommand::supplies),
          Column.of("AGE s", "ageSeconds"));

  @Parameters(paramLabel = "TARGET", description = FabricOptions.TARGET)
  private String target = "";

  @Mixin private FormatOption format = new FormatOption();

  @Option(
      names = "--retry",
      description =
          "Read the target even if the daemon has stopped reading its model and firmware."
              + " The daemon stops when such a device restarted or stopped answering the first "
              + "time that it was read.")
  private boolean retry;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    FabricOptions.Remote fabric = fabrics.one();
    List<String> summary = new ArrayList<>();
    // A file has its readings already.
    if (retry || !fabrics.readsFile()) {
      Progress.during(
          "Inspecting",
          () -> summary.addAll(fabric.invoke(retry ? "retryInspection" : "inspect", target)));
    }
    Listing switches = new Listing(Part.SWITCHES.rows(fabric, target), Part.SWITCHES.fields());
    Listing adapters = new Listing(Part.ADAPTERS.rows(fabric, target), Part.ADAPTERS.fields());
    Listing ports = new Listing(fabric.list("listSignals", target), PORT_FIELDS);
    Listing all =
        new Listing(
            Stream.of(switches, adapters, ports).flatMap(each -> each.rows().stream()).toList(),
            Stream.of(switches, adapters, ports)
                .flatMap(each -> each.fields().stream())
                .distinct()
                .toList());
    if (format.isTable()) {
      Stream.of(
              switches.table(Part.SWITCHES.columns()),
              switches.table(SENSORS),
              adapters.table(Part.ADAPTERS.columns()),
              ports.table(PORTS),
              all.rows().stream().flatMap(InspectCommand::remarks).collect(Collectors.joining()))
          .filter(section -> !section.isEmpty())
          .forEach(System.out::println);
      summary.forEach(System.out::println);
    } else {
      format.print(all, List.of());
      summary.forEach(System.err::println);
    }
    return 0;
  }

  /** What is too long for a column. */
  private static Stream<String> remarks(JsonNode row) {
    String name = Listing.text(row.path(row.has("port") ? "port" : "name"));
    boolean down = row.has("linkUp") && !row.get("linkUp").asBoolean();
    Stream<String> whyDown =
        down
            ? Stream.concat(
                labelled("diagnosis: ", row.path("diagnosis")),
                labelled("last reason: ", row.path("linkDownReason")))
            : Stream.empty();
    return Stream.concat(Listing.items(row.path("faults")).map(Listing::text), whyDown)
        .map(text -> name + ": " + text + "\n");
  }

  private static Stream<String> labelled(String label, JsonNode value) {
    return value.isTextual() ? Stream.of(label + Listing.text(value)) : Stream.empty();
  }

  private static Column rate(String heading, String field) {
    return new Column(
        heading, row -> row.hasNonNull(field) ? BitErrorRates.show(row.get(field).asDouble()) : "");
  }

  private static Column lowest(String heading, String field) {
    return new Column(
        heading,
        row ->
            Listing.items(row.path(field))
                .min(Comparator.comparingDouble(JsonNode::asDouble))
                .map(Listing::text)
                .orElse(""));
  }

  private static String supplies(JsonNode row) {
    return Listing.items(row.path("powerSupplies"))
        .map(
            each ->
                "#"
                    + each.path("number").asInt()
                    + (each.path("present").asBoolean()
                        ? each.path("outputGood").asBoolean() ? " good" : " bad"
                        : " empty"))
        .collect(Collectors.joining(", "));
  }
}
