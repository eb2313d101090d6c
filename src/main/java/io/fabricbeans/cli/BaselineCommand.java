package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.cli.output.Table;
import io.fabricbeans.formats.CablingSheet;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** One command, not four, so that {@code -H} means the same before and after the action. */
@Command(
    name = "baseline",
    description = "Show or change the baseline: the nodes and cables that should be there.")
final class BaselineCommand implements Callable<Integer> {
  private enum Action {
    SHOW,
    ACCEPT,
    EXPORT,
    IMPORT,
    LOCK,
    UNLOCK
  }

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ACTION",
      description = {
        "show: List how the fabric differs from the baseline. This is the default.",
        "accept TARGET: Expect the target to stay as it is now. 'accept all' does not "
            + "accept what 'fabricbeans audit' finds; 'accept audit-findings' does only that.",
        "export [FILE]: Write the baseline in the format of ibnetdiscover.",
        "import FILE: Expect the cabling in such a file, or in a cabling sheet (.csv or"
            + " .xlsx).",
        "lock: Report each new switch, and each new cable between switches, until it is"
            + " accepted.",
        "unlock: Let new switches and cables join the baseline by themselves."
      })
  private Action action = Action.SHOW;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "TARGET|FILE",
      description =
          "The file for export and import, or the target for accept. " + FabricOptions.TARGET)
  private @Nullable String subject;

  @Option(
      names = "--dry-run",
      description = "With accept or import: say what would change, and change nothing.")
  private boolean dryRun;

  @Mixin private SheetOptions sheet = new SheetOptions();
  @Mixin private LocalOption local = new LocalOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException, FormatException {
    if (dryRun && action != Action.ACCEPT && action != Action.IMPORT) {
      throw new UsageException("--dry-run goes with accept and import");
    }
    if (local.given() && action != Action.ACCEPT) {
      throw new UsageException("--local goes with accept");
    }
    switch (action) {
      case SHOW -> show();
      case ACCEPT -> accept(subject("accept needs a TARGET"));
      case EXPORT -> export();
      case LOCK -> lock("lockBaseline");
      case UNLOCK -> lock("unlockBaseline");
      case IMPORT -> {
        return replace(Path.of(subject("import needs a FILE")));
      }
    }
    return 0;
  }

  private void show() throws IOException {
    if (subject != null) {
      throw new UsageException("show takes no TARGET");
    }
    fabrics.printForEach(
        fabric -> {
          List<String> differences = fabric.invoke("baselineDifferences");
          return differences.isEmpty() ? List.of("No differences from the baseline.") : differences;
        });
  }

  private void accept(String target) throws IOException {
    local
        .invoke(fabrics, dryRun ? "previewAcceptBaseline" : "acceptBaseline", target)
        .forEach(line -> Stdout.write(Table.paragraph("", line)));
  }

  private void lock(String operation) throws IOException {
    if (subject != null) {
      throw new UsageException("the lock is on the whole fabric, and takes no TARGET");
    }
    fabrics.one().invoke(operation).forEach(System.out::println);
  }

  private void export() throws IOException {
    FabricOptions.Remote fabric = fabrics.one();
    byte[] text = fabric.daemon().baseline(fabric.name()).getBytes(StandardCharsets.UTF_8);
    if (subject != null) {
      Files.write(Path.of(subject), text);
      return;
    }
    System.out.write(text);
    Stdout.confirm();
  }

  /** Gives 3 if rows of a sheet were left out. */
  private int replace(Path file) throws IOException, FormatException {
    if (CablingSheet.isOne(file) || sheet.given()) {
      byte[] rows = new ObjectMapper().writeValueAsBytes(sheet.read(file));
      List<String> answer = upload("plan.json", rows).lines().map(Text::oneLine).toList();
      System.out.println(answer.get(0));
      answer.stream().skip(1).forEach(row -> System.out.println("Not matched: " + row + "."));
      return fabrics.exitStatus(answer.size() > 1);
    }
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new SetupException(file + ": not a regular file");
    }
    // Parsed here too, so that a mistake is reported under the user's name for the file.
    TopologyFile.read(file);
    System.out.println(Text.oneLine(upload("baseline.txt", Files.readAllBytes(file))));
    return 0;
  }

  private String upload(String route, byte[] plan) throws IOException {
    return dryRun
        ? fabrics.one().send("POST", "preview/" + route, plan)
        : fabrics.one().send("PUT", route, plan);
  }

  private String subject(String complaint) {
    if (subject == null) {
      throw new UsageException(complaint);
    }
    return subject;
  }
}
