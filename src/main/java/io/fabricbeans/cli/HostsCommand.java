package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.health.Status;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.queries.slurm.NodeList;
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
import picocli.CommandLine.Parameters;

@Command(
    name = "hosts",
    description = {
      "List which hosts are unhealthy and which are ready for jobs.",
      "A host is unhealthy if its node check is CRITICAL, even if the finding is "
          + "silenced. A host is ready if all of its adapters were read recently, are "
          + "Active at their expected rate, and have no CRITICAL finding. The exit status "
          + "is 3 if any host is unhealthy."
    })
final class HostsCommand implements Callable<Integer> {
  private enum Format {
    TABLE,
    JSON,
    CSV,
    HOSTLIST
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "TARGET",
      description =
          "List only these hosts, or the hosts on this switch or cable. The default is " + "all.")
  private String target = "all";

  @Option(names = "--unhealthy", description = "List only the unhealthy hosts.")
  private boolean unhealthy;

  @Option(
      names = "--format",
      paramLabel = "table|json|csv|hostlist",
      description =
          "How to print the hosts. The default is table. hostlist prints only their "
              + "names, as Slurm takes them.")
  private Format format = Format.TABLE;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    Map<String, JsonNode> worst = new LinkedHashMap<>();
    fabrics
        .gather("Judging", target, (fabric, known) -> fabric.list("hostsOf", known, unhealthy))
        .stream()
        .sorted(
            Comparator.comparing((JsonNode row) -> Status.valueOf(row.path("status").asText()))
                .reversed())
        .forEach(
            row ->
                worst.merge(
                    row.path("host").asText().toLowerCase(Locale.ROOT), row, HostsCommand::both));
    List<JsonNode> rows = List.copyOf(worst.values());
    if (fabrics.exitStatus() != 0) {
      // Any of them may also be on the fabric that did not answer.
      rows.forEach(row -> ((ObjectNode) row).put("ready", false));
    }
    if (format == Format.HOSTLIST) {
      Stdout.write(
          rows.isEmpty()
              ? ""
              : NodeList.of(rows.stream().map(row -> Listing.text(row.path("host"))).toList())
                  + "\n");
    } else {
      new Listing(rows, HostState.COLUMNS)
          .print(
              Listing.Format.valueOf(format.name()),
              fabrics.labelled(
                  List.of(
                      Listing.Column.of("HOST", "host"),
                      Listing.Column.of("STATUS", "status"),
                      Listing.Column.of("READY", "ready"),
                      Listing.Column.prose("REASON", "reason"))));
    }
    if (rows.isEmpty() && format == Format.TABLE) {
      System.out.println(
          unhealthy
              ? "No host is unhealthy."
              : "No host was found: no adapter in the target has a host name in its description.");
    }
    return fabrics.exitStatus(rows.stream().anyMatch(row -> row.path("unhealthy").asBoolean()));
  }

  /** A host on several fabrics is as well as on its worst, and ready only if it is on all. */
  private static JsonNode both(JsonNode worse, JsonNode other) {
    boolean planned = other.path("silenced").asBoolean() || !other.path("unhealthy").asBoolean();
    return ((ObjectNode) worse)
        .put("ready", worse.path("ready").asBoolean() && other.path("ready").asBoolean())
        .put("silenced", worse.path("silenced").asBoolean() && planned);
  }
}
