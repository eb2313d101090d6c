package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "silence",
    description = {
      "Stop a target's findings from raising alerts for a while.",
      "Without a TARGET, the command lists the silences that are in force.",
      "Example: fabricbeans silence leaf04:10 --for 2h --reason 'new cable'"
    })
final class SilenceCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TARGET", arity = "0..1", description = FabricOptions.TARGET)
  private @Nullable String target;

  @Option(
      names = {"--for", "--duration"},
      paramLabel = "DURATION",
      description = "How long the silence lasts, such as 30m, 2h or 1d12h.")
  private @Nullable String duration;

  @Option(
      names = "--reason",
      paramLabel = "TEXT",
      description = "Why you silence the target. The reason is shown with the silence.")
  private @Nullable String reason;

  @Option(names = "--end", description = "End the target's silence now.")
  private boolean end;

  @Mixin private LocalOption local = new LocalOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    boolean bare = duration == null && reason == null;
    if (target == null && bare && !end) {
      listAll();
    } else if (target != null && bare && end) {
      local.invoke(fabrics, "unsilence", target).forEach(System.out::println);
    } else if (target != null && duration != null && reason != null && !end) {
      local.invoke(fabrics, "silence", target, duration, reason).forEach(System.out::println);
      sayWhenItEnds(Text.oneLine(target));
    } else {
      throw new ParameterException(
          requireNonNull(spec).commandLine(),
          "give a TARGET with --for and --reason, or with --end");
    }
    return 0;
  }

  /** Only this process knows the reader's time zone. The newest silence is the last of the list. */
  private void sayWhenItEnds(String silenced) throws IOException {
    String mbean = local.applies(fabrics) ? LocalOption.MBEAN : fabrics.one().mbean();
    Listing.items(fabrics.daemon().read(mbean, "Silences"))
        .filter(silence -> silence.path("target").asText().equals(silenced))
        .reduce((older, newer) -> newer)
        .ifPresent(silence -> System.out.println("The silence ends at " + endOf(silence) + "."));
  }

  private static String endOf(JsonNode silence) {
    return Listing.localTime(silence.path("until"));
  }

  private void listAll() throws IOException {
    if (local.applies(fabrics)) {
      list(fabrics.daemon(), LocalOption.MBEAN).forEach(System.out::println);
    } else {
      fabrics.printForEach(fabric -> list(fabric.daemon(), fabric.mbean()));
    }
  }

  private static List<String> list(BeanClient daemon, String mbean) {
    List<String> silences = new ArrayList<>();
    for (JsonNode silence : daemon.read(mbean, "Silences")) {
      silences.add(
          "%s until %s, by %s: %s"
              .formatted(
                  Listing.text(silence.path("target")),
                  endOf(silence),
                  Listing.text(silence.path("who")),
                  Listing.text(silence.path("reason"))));
    }
    return silences.isEmpty() ? List.of("No silences.") : silences;
  }
}
