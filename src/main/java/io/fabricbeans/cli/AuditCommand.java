package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.app.wiring.NodeNames;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.findings.Advice;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.planes.PlaneFold;
import io.fabricbeans.queries.AuditReport;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description = {
      "Find what was built wrong.",
      "The audit looks at rails, uplinks, missing adapters, wiring, link rates and "
          + "firmware. The exit status is 3 if it finds a fault, or if a row of the cabling"
          + " sheet matches nothing on the fabric."
    })
final class AuditCommand implements Callable<Integer> {
  private static final ObjectMapper JSON = new ObjectMapper();

  @Option(
      names = "--topology",
      paramLabel = "FILE",
      description =
          "Audit the fabric that is described in this output of ibnetdiscover. This needs"
              + " no daemon and no adapter.")
  private @Nullable Path topology;

  @Option(
      names = "--plan",
      paramLabel = "FILE",
      description = "Also compare the cabling with this cabling sheet, in CSV or .xlsx.")
  private @Nullable Path plan;

  @Option(
      names = "--all",
      description =
          "Also list the findings that were accepted or silenced, and each single row of "
              + "the cabling sheet that matches nothing.")
  private boolean all;

  @Mixin private SheetOptions sheet = new SheetOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException, FormatException {
    List<SheetRow> rows = plan == null ? List.of() : sheet.read(plan);
    List<JsonNode> reports = topology != null ? List.of(ofFile(topology, rows)) : ofDaemon(rows);
    List<JsonNode> findings = new ArrayList<>();
    for (JsonNode report : reports) {
      format.say(
          (reports.size() > 1 ? report.path("fabric").asText() : "The fabric")
              + " is "
              + report.path("shape").asText()
              + ".");
      Listing.items(report.path("findings"))
          .forEach(
              each ->
                  findings.add(
                      report.has("fabric")
                          ? ((ObjectNode) each).set("fabric", report.get("fabric"))
                          : each));
    }
    List<JsonNode> open =
        findings.stream().filter(each -> each.path("state").asText().equals("open")).toList();
    List<Listing.Column> columns =
        new ArrayList<>(
            List.of(Listing.Column.of("KIND", "kind"), Listing.Column.prose("FINDING", "text")));
    if (all) {
      columns.add(1, Listing.Column.of("STATE", "state"));
    }
    format.print(
        new Listing(all ? findings : open, List.of("fabric", "kind", "text", "nodes", "state")),
        topology == null ? fabrics.labelled(columns) : columns);
    if (format.isTable()) {
      Advice advice = topology == null ? Advice.WITH_DAEMON : Advice.WITHOUT_DAEMON;
      String table =
          AdviceTable.of(open.stream().flatMap(each -> adviceFor(each, advice).stream()));
      Stdout.write(table.isEmpty() ? "" : "\n" + table + "\n");
    }
    List<String> unmatched = notes(reports, "unmatched");
    tellOfUnmatched(unmatched, notes(reports, "unmatchedInBrief"));
    notes(reports, "skipped").forEach(rule -> format.say("Skipped " + rule + "."));
    int hidden = findings.size() - open.size();
    format.say(
        Text.count(open.size(), "finding")
            + (hidden == 0
                ? "."
                : ", and "
                    + hidden
                    + " accepted or silenced"
                    + (all ? "." : ", which --all shows.")));
    return fabrics.exitStatus(!open.isEmpty() || !unmatched.isEmpty());
  }

  /** As a line of a status. A difference from the plan has none, since its text says what to do. */
  private static Optional<JsonNode> adviceFor(JsonNode finding, Advice advice) {
    return Kind.named("audit", finding.path("kind").asText())
        .map(
            kind ->
                JSON.createObjectNode()
                    .put("name", kind.check())
                    .put("kind", kind.label())
                    .put("advice", advice.about(kind)));
  }

  private void tellOfUnmatched(List<String> each, List<String> brief) {
    boolean summedUp = !all && !brief.isEmpty() && brief.size() < each.size();
    (summedUp ? brief : each).forEach(row -> format.say("Not matched: " + row + "."));
    if (summedUp) {
      format.say("--all lists every row that was not matched.");
    }
  }

  private JsonNode ofFile(Path file, List<SheetRow> rows) throws FormatException {
    Inventory inventory =
        Inventory.of(
            PlaneFold.of(TopologyFile.read(file)).topology(),
            Baseline.EMPTY,
            NodeNames.read(fabrics.configuration()));
    AuditResult found = AuditResult.of(inventory);
    List<String> skipped =
        Stream.concat(found.skipped().stream(), Stream.of("history: a file holds no counters"))
            .toList();
    return JSON.valueToTree(
        AuditReport.of(
            new AuditResult(inventory, found.findings(), skipped), rows, finding -> false));
  }

  private List<JsonNode> ofDaemon(List<SheetRow> rows) throws IOException {
    if (rows.isEmpty()) {
      return fabrics.gather("Auditing", fabric -> List.of(fabric.labelled(fabric.ask("audit"))));
    }
    FabricOptions.Remote fabric = fabrics.one();
    return List.of(fabric.labelled(fabric.daemon().audit(fabric.name(), rows)));
  }

  private static List<String> notes(List<JsonNode> reports, String field) {
    return reports.stream()
        .flatMap(
            report ->
                Listing.items(report.path(field))
                    .map(
                        note ->
                            note.asText()
                                + (reports.size() > 1
                                    ? " (" + report.path("fabric").asText() + ")"
                                    : "")))
        .toList();
  }
}
