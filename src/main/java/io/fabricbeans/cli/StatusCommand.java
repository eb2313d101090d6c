package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "status",
    description =
        "Show every check in a line, the managers, and the findings. Exits with 3 unless all are OK.")
final class StatusCommand implements Callable<Integer> {
  private static final String FIELDS = "section name status text since";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> rows = new ArrayList<>(monitor(fabrics.daemon()));
    if (!fabrics.daemon().read("fabricbeans:type=Monitor", "Fabrics").isEmpty()) {
      rows.addAll(fabrics.gather("Asking", fabric -> fabric.list("status")));
    }
    if (format.isTable()) {
      print(
          rows,
          "check",
          Listing.Column.of("CHECK", "name"),
          Listing.Column.of("STATUS", "status"),
          Listing.Column.prose("SUMMARY", "text"));
      print(
          rows,
          "manager",
          Listing.Column.of("MANAGER", "name"),
          Listing.Column.of("STATE", "status"),
          Listing.Column.prose("ADDRESS", "text"));
      print(
          rows,
          "finding",
          Listing.Column.of("STATUS", "status"),
          Listing.Column.of("CHECK", "name"),
          Listing.Column.time("SINCE", "since"),
          Listing.Column.prose("FINDING", "text"));
    } else {
      format.print(Listing.of(rows, FIELDS), List.of());
    }
    return fabrics.exitStatus(
        section(rows, "check").stream().anyMatch(row -> !row.path("status").asText().equals("OK")));
  }

  /** The daemon's own check belongs to no fabric. */
  private static List<JsonNode> monitor(DaemonClient daemon) {
    List<String> lines =
        daemon.read("fabricbeans:type=Check,name=monitor", "Output").asText().lines().toList();
    String[] head = lines.get(0).split(" \\| ", 2)[0].split(" ", 4);
    List<JsonNode> rows = new ArrayList<>(List.of(row("check", head[2].replace(":", ""), head[3])));
    lines.stream()
        .filter(line -> line.startsWith("["))
        .map(line -> line.substring(1).split("] ", 2))
        .forEach(parts -> rows.add(row("finding", parts[0], parts[1])));
    return rows;
  }

  private static JsonNode row(String section, String status, String text) {
    return JsonNodeFactory.instance
        .objectNode()
        .putNull("fabric")
        .put("section", section)
        .put("name", "monitor")
        .put("status", status)
        .put("text", text)
        .putNull("since");
  }

  private void print(List<JsonNode> rows, String name, Listing.Column... columns)
      throws IOException {
    List<JsonNode> own = section(rows, name);
    System.out.print(own.isEmpty() || name.equals("check") ? "" : "\n");
    boolean several =
        rows.stream()
                .filter(row -> row.hasNonNull("fabric"))
                .map(row -> row.get("fabric"))
                .distinct()
                .count()
            > 1;
    format.print(
        Listing.of(own, FIELDS), several ? fabrics.labelled(List.of(columns)) : List.of(columns));
  }

  private static List<JsonNode> section(List<JsonNode> rows, String name) {
    return rows.stream().filter(row -> row.path("section").asText().equals(name)).toList();
  }
}
