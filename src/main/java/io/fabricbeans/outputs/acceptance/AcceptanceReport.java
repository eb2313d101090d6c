package io.fabricbeans.outputs.acceptance;

import static io.fabricbeans.outputs.acceptance.Html.tag;
import static java.util.Objects.requireNonNull;

import io.fabricbeans.diagnose.Assessment;
import io.fabricbeans.diagnose.Outcome;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The report of a diagnosis: one file that loads nothing, runs nothing and prints well. */
public final class AcceptanceReport {
  private static final String TITLE = "Fabric acceptance report";
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      %s
      <style>
      %s</style>
      </head>
      <body>
      """;

  private final Assessment assessment;
  private final SavedFabric fabric;
  private final List<Outcome> outcomes;

  /** Worst first. A finding's number is its place here. */
  private final List<Map.Entry<String, Outcome.Problem>> findings;

  private AcceptanceReport(Assessment assessment) {
    this.assessment = assessment;
    this.fabric = assessment.diagnosis().fabric();
    this.outcomes = assessment.outcomes();
    this.findings =
        outcomes.stream()
            .flatMap(test -> test.problems().stream().map(each -> Map.entry(test.name(), each)))
            .sorted(
                Map.Entry.comparingByValue(
                    Comparator.comparing(Outcome.Problem::status).reversed()))
            .toList();
  }

  /**
   * Writes a part for each fabric.
   *
   * @param problems why other fabrics could not be reached
   */
  public static void write(
      List<Assessment> fabrics, List<String> problems, String version, ZoneId zone, Writer out)
      throws IOException {
    try (InputStream style =
        requireNonNull(AcceptanceReport.class.getResourceAsStream("report.css"))) {
      out.write(
          HEAD.formatted(
              tag("title", TITLE), new String(style.readAllBytes(), StandardCharsets.UTF_8)));
    }
    for (Assessment each : fabrics) {
      out.write(new AcceptanceReport(each).part(problems, version, zone) + "\n");
    }
    out.write("</body>\n</html>\n");
  }

  private Html part(List<String> problems, String version, ZoneId zone) {
    List<String> unread = Stream.concat(problems.stream(), assessment.unread().stream()).toList();
    return tag(
        "article",
        tag("h1", TITLE),
        facts(version, zone),
        verdict(),
        tag("h2", "The fabric"),
        FabricShape.of(fabric.snapshot()),
        tag("h2", "Tests"),
        Html.table(
            "tests",
            List.of("Test", "Result", "Found", "#Coverage", "Limit"),
            outcomes.stream().map(AcceptanceReport::test).toList()),
        tag("h2", "Findings"),
        findings.isEmpty() ? tag("p", "None.") : findingTable(),
        tag("h2", "What was not read"),
        tag("ul", unread.stream().map(line -> tag("li", line + ".")).toList()),
        tag(
            "div.signatures",
            Stream.of("Tested by", "Accepted by", "Date").map(each -> tag("div", each)).toList()),
        LinkTable.of(assessment.diagnosis(), findings.stream().map(Map.Entry::getValue).toList()));
  }

  private Html facts(String version, ZoneId zone) {
    Snapshot snapshot = fabric.snapshot();
    PortId origin = snapshot.topology().origin();
    DateTimeFormatter date =
        DateTimeFormatter.ofPattern("d MMMM uuuu, HH:mm z", Locale.ENGLISH).withZone(zone);
    return tag(
        "dl",
        fact("Fabric", fabric.name() + ", " + fabric.technology().label()),
        fact("Date", date.format(fabric.date())),
        fact("Soak", assessment.length()),
        origin == null ? List.of() : fact("Read from", snapshot.names().show(origin.node())),
        fact("Made by", "fabricbeans " + version));
  }

  private static Html fact(String name, String value) {
    return tag("div", tag("dt", name), tag("dd", value));
  }

  private Html verdict() {
    long failed = outcomes.stream().filter(Outcome::failed).count();
    List<String> notRun =
        outcomes.stream().filter(each -> each.status() == null).map(Outcome::name).toList();
    int run = outcomes.size() - notRun.size();
    String text =
        (failed == 0
                ? "All " + run + " tests that were run have passed."
                : "%d of the %d tests that were run did not pass, with %s."
                    .formatted(failed, run, Text.count(findings.size(), "finding")))
            + (notRun.isEmpty() ? "" : " Not run: " + Text.and(notRun, notRun.size()) + ".")
            + (fabric.simulated() ? " This fabric is simulated." : "");
    return tag(
        failed == 0 ? "p.verdict.ok" : "p.verdict.critical",
        tag("strong", failed == 0 ? "Passed" : "Not passed"),
        tag("span", text));
  }

  private static Html test(Outcome test) {
    Coverage coverage = test.coverage();
    Status status = test.status();
    return tag(
        "tr",
        tag("th", test.name()),
        tag("td", status == null ? tag("b.none", "Not run") : badge(status)),
        tag("td", test.summary()),
        tag("td.n", 100L * coverage.read() / Math.max(1, coverage.total()) + "%"),
        tag("td.aside", test.limit()));
  }

  private Html findingTable() {
    List<Html> rows = new ArrayList<>();
    for (Map.Entry<String, Outcome.Problem> each : findings) {
      Outcome.Problem finding = each.getValue();
      rows.add(
          tag(
              "tr",
              tag("td.n", rows.size() + 1),
              tag("td", badge(finding.status())),
              tag("td", each.getKey()),
              tag(
                  "td",
                  finding.text(),
                  finding.members().isEmpty()
                      ? List.of()
                      : tag(
                          "ul", finding.members().stream().map(line -> tag("li", line)).toList())),
              tag("td.aside", finding.advice())));
    }
    return Html.table(
        "findings", List.of("#No.", "Severity", "Test", "Finding", "What to do"), rows);
  }

  static Html badge(Status status) {
    return switch (status) {
      case OK -> tag("b.ok", "Passed");
      case UNKNOWN -> tag("b.unknown", "Unknown");
      case WARNING -> tag("b.warning", "Warning");
      case CRITICAL -> tag("b.critical", "Critical");
    };
  }
}
