package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.formats.HostList;
import io.fabricbeans.health.Status;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "hosts",
    description =
        "List hosts with their node check, silences ignored. Unhealthy means CRITICAL; exits with 3 if any is.")
final class HostsCommand implements Callable<Integer> {
  private enum Format {
    TABLE,
    JSON,
    CSV,
    HOSTLIST
  }

  @Option(names = "--unhealthy", description = "Only the unhealthy ones.")
  private boolean unhealthy;

  @Option(
      names = "--format",
      paramLabel = "table|json|csv|hostlist",
      description = "A table by default.")
  private Format format = Format.TABLE;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    // A host on several fabrics is as well as on its worst.
    Map<String, JsonNode> worst = new LinkedHashMap<>();
    fabrics.gather("Judging", fabric -> fabric.list("hosts", unhealthy)).stream()
        .sorted(
            Comparator.comparing((JsonNode row) -> Status.valueOf(row.path("status").asText()))
                .reversed())
        .forEach(row -> worst.putIfAbsent(row.path("host").asText().toLowerCase(Locale.ROOT), row));
    List<JsonNode> rows = List.copyOf(worst.values());
    if (format == Format.HOSTLIST) {
      Listing.write(
          rows.isEmpty()
              ? ""
              : HostList.compress(rows.stream().map(row -> Listing.text(row.path("host"))).toList())
                  + "\n");
    } else {
      new Listing(rows, List.of("host", "status", "unhealthy", "fabric", "reason"))
          .print(
              Listing.Format.valueOf(format.name()),
              fabrics.labelled(
                  List.of(
                      Listing.Column.of("HOST", "host"),
                      Listing.Column.of("STATUS", "status"),
                      Listing.Column.prose("REASON", "reason"))));
    }
    if (rows.isEmpty() && format == Format.TABLE) {
      System.out.println(unhealthy ? "No host is unhealthy." : "No adapter has a host's name.");
    }
    return fabrics.exitStatus(rows.stream().anyMatch(row -> row.path("unhealthy").asBoolean()));
  }
}
