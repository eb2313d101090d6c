package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Stderr;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "inventory",
    description =
        "List switches, adapters or cables, with their firmware, part and serial numbers.")
final class InventoryCommand implements Callable<Integer> {
  /** What can be listed: the operation that does, and the fields that it gives. */
  enum Part {
    SWITCHES(
        "listSwitches",
        "name guid reachable partNumber serialNumber firmwareVersion psid uptimeSeconds"
            + " temperatureCelsius fanRpm powerSupplies ageSeconds faults"),
    ADAPTERS("listAdapters", "name guid reachable host deviceId firmwareVersion psid"),
    CABLES("listCables", "port peer linkUp vendor partNumber serialNumber type lengthMeters");

    private final String operation;
    private final String fields;

    Part(String operation, String fields) {
      this.operation = operation;
      this.fields = fields;
    }

    List<String> fields() {
      return List.of(("fabric " + fields).split(" ", -1));
    }

    List<JsonNode> rows(FabricOptions.Remote fabric, String target) {
      return fabric.list(operation, target);
    }

    List<Column> columns() {
      Column state = Column.flag("STATE", "reachable", "up", "unreachable");
      return switch (this) {
        case SWITCHES ->
            List.of(
                Column.of("SWITCH", "name"),
                Column.of("GUID", "guid"),
                state,
                Column.of("PART", "partNumber"),
                Column.of("SERIAL", "serialNumber"),
                Column.of("FIRMWARE", "firmwareVersion"),
                Column.of("PSID", "psid"));
        case ADAPTERS ->
            List.of(
                Column.of("ADAPTER", "name"),
                Column.of("GUID", "guid"),
                state,
                Column.of("DEVICE", "deviceId"),
                Column.of("FIRMWARE", "firmwareVersion"),
                Column.of("PSID", "psid"));
        case CABLES ->
            List.of(
                Column.of("PORT", "port"),
                Column.of("PEER", "peer"),
                Column.flag("LINK", "linkUp", "up", "down"),
                Column.of("VENDOR", "vendor"),
                Column.of("PART", "partNumber"),
                Column.of("SERIAL", "serialNumber"),
                Column.of("TYPE", "type"),
                Column.of("METERS", "lengthMeters"));
      };
    }
  }

  @Parameters(index = "0", paramLabel = "switches|adapters|cables", description = "What to list.")
  private Part part = Part.SWITCHES;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET",
      description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Mixin private FormatOption format = new FormatOption();

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> rows = fabrics.gather("Listing", target, part::rows);
    format.print(new Listing(rows, part.fields()), fabrics.labelled(part.columns()));
    if (rows.isEmpty()) {
      Stderr.say("no " + part.name().toLowerCase(Locale.ROOT) + " in " + target);
    }
    long untold =
        rows.stream()
            .filter(row -> !row.hasNonNull("serialNumber") && !row.hasNonNull("firmwareVersion"))
            .count();
    if (untold > 0) {
      Stderr.say(
          untold
              + " of "
              + rows.size()
              + " have no serial number or firmware version, because they have not been read "
              + "yet or do not report one; 'fabricbeans inspect all' reads them now");
    }
    return fabrics.exitStatus();
  }
}
