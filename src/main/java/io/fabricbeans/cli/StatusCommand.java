package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.health.Status;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    description = {
      "Show what is wrong now.",
      "The command prints one line for each check, then the subnet managers, then "
          + "each finding and what to do about it. With a TARGET, it shows the findings "
          + "about that target. The exit status is 3 unless every check is OK."
    })
final class StatusCommand implements Callable<Integer> {

  private static final String FIELDS =
      "section name status text since id kind hosts ports advice group read subjects";

  @Parameters(
      arity = "0..1",
      paramLabel = "TARGET",
      defaultValue = "all",
      description = FabricOptions.OPTIONAL_TARGET)
  private String target = "all";

  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    boolean whole = target.strip().equalsIgnoreCase("all");
    if (whole) {
      // The daemon's own check belongs to no fabric.
      Listing.items(fabrics.daemon().invoke(BeanClient.MONITOR, "status"))
          .forEach(row -> rows.add(((ObjectNode) row).putNull("fabric")));
    }
    if (!whole || !fabrics.daemon().read(BeanClient.MONITOR, "Fabrics").isEmpty()) {
      rows.addAll(
          fabrics.gather(
              "Asking",
              whole ? "all" : target,
              (fabric, part) -> fabric.list("statusOf", part, !format.isTable())));
    }
    print(rows, format);
    return fabrics.exitStatus(
        section(rows, "check").stream().anyMatch(row -> !row.path("status").asText().equals("OK")));
  }

  /** Prints lines of a status, each with the name of its fabric. */
  static void print(List<JsonNode> rows, FormatOption format) throws IOException {
    if (format.isTable()) {
      table(
          rows,
          "check",
          Listing.Column.of("CHECK", "name"),
          Listing.Column.of("STATUS", "status"),
          Listing.Column.prose("SUMMARY", "text"));
      table(
          rows,
          "manager",
          Listing.Column.of("MANAGER", "name"),
          Listing.Column.of("STATE", "status"),
          Listing.Column.prose("ADDRESS", "text"));
      table(
          rows,
          "finding",
          Listing.Column.of("STATUS", "status"),
          Listing.Column.of("CHECK", "name"),
          Listing.Column.time("SINCE", "since"),
          Listing.Column.prose("FINDING", "text"));
      table(rows, "note", Listing.Column.prose("NOTE", "text"));
      String advice = AdviceTable.of(section(rows, "finding").stream());
      Stdout.write(advice.isEmpty() ? "" : "\n" + advice);
    } else {
      format.print(Listing.of(rows, FIELDS), List.of());
    }
  }

  private static void table(List<JsonNode> rows, String name, Listing.Column... columns) {
    List<JsonNode> own = section(rows, name);
    System.out.print(own.isEmpty() || name.equals("check") ? "" : "\n");
    boolean several =
        rows.stream()
                .filter(row -> row.hasNonNull("fabric"))
                .map(row -> row.get("fabric"))
                .distinct()
                .count()
            > 1;
    Stream<Listing.Column> label =
        Stream.ofNullable(several ? Listing.Column.of("FABRIC", "fabric") : null);
    Stdout.write(Listing.of(own, FIELDS).table(Stream.concat(label, Stream.of(columns)).toList()));
  }

  private static List<JsonNode> section(List<JsonNode> rows, String name) {
    return name.equals("finding")
        ? findings(rows)
        : rows.stream().filter(row -> row.path("section").asText().equals(name)).toList();
  }

  /** Worst first, whichever bean gave them. A group has one line, in the place of its findings. */
  private static List<JsonNode> findings(List<JsonNode> rows) {
    return rows.stream()
        .filter(row -> List.of("finding", "group").contains(row.path("section").asText()))
        .sorted(
            Comparator.comparing((JsonNode row) -> Status.valueOf(row.path("status").asText()))
                .reversed())
        .toList();
  }
}
