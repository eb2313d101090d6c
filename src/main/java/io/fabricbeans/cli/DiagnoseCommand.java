package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabricbeans.app.Version;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.MonitorWiring;
import io.fabricbeans.app.wiring.OpenSmWiring;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.cli.output.Table;
import io.fabricbeans.diagnose.Assessment;
import io.fabricbeans.diagnose.Diagnosis;
import io.fabricbeans.diagnose.Outcome;
import io.fabricbeans.diagnose.Soak;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Advice;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.outputs.acceptance.AcceptanceReport;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.StatusQuery;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.state.saved.SnapshotFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diagnose",
    description = {
      "Run every check once, without a daemon.",
      "The command discovers the fabric, reads all counters twice, and reads bit "
          + "error rates, cables and sensors once. It changes nothing on the fabric and "
          + "stores no state. The exit status is 3 if it finds a fault."
    })
final class DiagnoseCommand implements Callable<Integer> {
  private static final int FINDINGS = 3;
  private static final Duration LONGEST_SOAK = Duration.ofDays(30);

  @Option(
      names = "--soak",
      paramLabel = "TIME",
      description =
          "How long to wait between the two readings of the counters, such as 30m. Run a "
              + "load on the fabric meanwhile to bring out bad cables. The default is 5s.")
  private String soak = "5s";

  @Option(
      names = "--plan",
      paramLabel = "SHEET",
      description = "Also compare the cabling with this cabling sheet, in CSV or .xlsx.")
  private @Nullable Path plan;

  @Option(
      names = "--output",
      paramLabel = "FILE",
      description =
          "Save all that was read as a snapshot, which other commands open with " + "--snapshot.")
  private @Nullable Path output;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write an acceptance report in HTML.")
  private @Nullable Path report;

  @Option(
      names = "--anonymize",
      description =
          "Replace names, GUIDs and serial numbers with made-up ones, in all that is "
              + "printed and written.")
  private boolean anonymize;

  @Option(
      names = "--topology",
      paramLabel = "FILE",
      description =
          "Simulate the fabric that is described in this output of ibnetdiscover, instead"
              + " of using a real one.")
  private @Nullable Path topology;

  @Mixin private SheetOptions sheet = new SheetOptions();
  @Mixin private FormatOption format = new FormatOption();
  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws FabricException, FormatException, IOException, InterruptedException {
    // Whatever is wrong with the arguments must show before the soak, and not after it.
    Duration length =
        Durations.parse(soak)
            .filter(given -> !given.isNegative() && given.compareTo(LONGEST_SOAK) <= 0)
            .orElseThrow(
                () -> new UsageException("--soak takes a time from 0s to 30d, such as 30m"));
    requireFilesOfTheirOwn();
    List<SheetRow> rows = plan == null ? List.of() : sheet.read(plan);
    Soak.Result result = soak(length);
    if (anonymize) {
      Anonymizer anonymizer =
          new Anonymizer(result.fabrics().stream().map(Diagnosis::fabric).toList());
      result = result.anonymizedBy(anonymizer);
      rows = anonymizer.of(rows, SheetRow.class);
    }
    List<Assessment> fabrics = Assessment.of(result.fabrics(), rows);

    // A reader of the output that has gone away must not cost the files.
    List<String> written = new ArrayList<>();
    try {
      save(result, fabrics, written);
    } finally {
      print(fabrics, result.problems(), written);
    }
    return Assessment.monitor(fabrics, result.problems()).status() != Status.OK
            || fabrics.stream().flatMap(each -> each.outcomes().stream()).anyMatch(Outcome::failed)
        ? FINDINGS
        : 0;
  }

  private Soak.Result soak(Duration length)
      throws FabricException, FormatException, InterruptedException {
    Configuration configuration = settings.load();
    Progress progress = new Progress(System.err, Progress.onTerminal());
    // The checks say all that the monitor would log.
    Logger.getLogger("").setLevel(Level.SEVERE);
    OpenSmWiring openSm = new OpenSmWiring();
    try {
      return Soak.run(
          MonitorWiring.settings(configuration),
          DiscoverCommand.finders(configuration, topology),
          openSm.feeds(configuration, endsWithTheProcess -> {}),
          openSm,
          length,
          progress::show);
    } finally {
      progress.clear();
    }
  }

  private void requireFilesOfTheirOwn() {
    Set<Path> taken = new HashSet<>();
    Stream.of(plan, topology)
        .filter(Objects::nonNull)
        .forEach(file -> taken.add(file.toAbsolutePath().normalize()));
    for (Path file : Stream.of(output, report).filter(Objects::nonNull).toList()) {
      Path whole = file.toAbsolutePath().normalize();
      if (!taken.add(whole)) {
        throw new UsageException(file + " is given twice, and would be overwritten");
      }
      Path folder = whole.getParent();
      if (folder == null || Files.isDirectory(whole)) {
        throw new SetupException("cannot write " + file + ": it is a folder");
      }
      if (!Files.isDirectory(folder) || !Files.isWritable(Files.exists(whole) ? whole : folder)) {
        throw new SetupException(
            "cannot write "
                + file
                + ": "
                + (Files.isDirectory(folder) ? "no permission" : "no such folder"));
      }
    }
  }

  private void save(Soak.Result result, List<Assessment> fabrics, List<String> written)
      throws IOException, FormatException {
    if (report != null) {
      try (Writer out = Files.newBufferedWriter(report)) {
        AcceptanceReport.write(
            fabrics, result.problems(), Version.current(), ZoneId.systemDefault(), out);
      }
      written.add("The report is in " + report);
    }
    if (output != null) {
      for (SavedFabric each : fabrics.stream().map(Assessment::saved).toList()) {
        Path file = fabrics.size() == 1 ? output : ofOneFabric(output, each.name());
        SnapshotFile.save(each, Version.current(), file);
        written.add("The snapshot of " + each.name() + " is in " + file);
      }
    }
  }

  /** A snapshot holds one fabric, so with several, {@code a.b} becomes {@code a-fabric0.b}. */
  private static Path ofOneFabric(Path file, String fabric) {
    return file.resolveSibling(
        ("" + file.getFileName()).replaceFirst("(?<=.)(?=\\.[^.]*$)|$", "-" + fabric));
  }

  private void print(List<Assessment> fabrics, List<String> problems, List<String> written)
      throws IOException {
    ObjectMapper json = new ObjectMapper();
    List<JsonNode> rows = new ArrayList<>();
    for (StatusLine line : StatusQuery.of(Assessment.monitor(fabrics, problems))) {
      rows.add(json.<ObjectNode>valueToTree(line).putNull("fabric"));
    }
    List<String> unread = new ArrayList<>();
    for (Assessment fabric : fabrics) {
      String name = fabric.diagnosis().fabric().name();
      for (StatusLine line : fabric.status(!format.isTable())) {
        rows.add(json.<ObjectNode>valueToTree(line).put("fabric", name));
      }
      fabric.unread().forEach(line -> unread.add((fabrics.size() > 1 ? name + ": " : "") + line));
    }
    for (JsonNode row : rows) {
      Kind.named(row.path("name").asText(), row.path("kind").asText())
          .ifPresent(kind -> ((ObjectNode) row).put("advice", Advice.WITHOUT_DAEMON.about(kind)));
    }
    StatusCommand.print(rows, format);
    if (format.isTable()) {
      Stdout.write("\nNOT READ\n");
      unread.forEach(line -> Stdout.write(Table.paragraph("- ", line)));
      Stdout.write(written.isEmpty() ? "" : "\n");
    } else {
      unread.forEach(line -> format.say("not read: " + line));
    }
    written.forEach(format::say);
  }
}
