package io.fabricbeans.cli;

import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.outputs.http.metrics.AlertRules;
import io.fabricbeans.outputs.http.metrics.Dashboard;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code generate} prints without asking a daemon. */
final class GeneratedFiles {
  @Command(
      name = "prometheus-rules",
      description = {
        "Print alerting rules for Prometheus.",
        "The rules fire for the daemon's open alerts, so a silence in fabricbeans stops"
            + " them too."
      })
  static final class Rules implements Callable<Integer> {
    @Option(
        names = "--job",
        paramLabel = "NAME",
        description =
            "The name of the Prometheus job that scrapes the daemon. The default is "
                + "fabricbeans.")
    private String job = "fabricbeans";

    @Override
    public Integer call() {
      try {
        return print(AlertRules.of(job));
      } catch (IllegalArgumentException e) {
        throw new SetupException("--job: " + e.getMessage());
      }
    }
  }

  @Command(name = "grafana", description = "Print a dashboard to import into Grafana.")
  static final class Grafana implements Callable<Integer> {
    @Override
    public Integer call() {
      return print(Dashboard.json());
    }
  }

  @Command(name = "bash-completion", description = "Print completions for bash.")
  static final class Completion implements Callable<Integer> {
    private static final Pattern VALUES = Pattern.compile("_args=\\([\\w\" ]+\\)");

    @Override
    public Integer call() {
      // picocli offers an enum's constants in capitals, and the manual writes them small.
      return print(
          VALUES
              .matcher(AutoComplete.bash("fabricbeans", Main.commandLine("")))
              .replaceAll(values -> values.group().toLowerCase(Locale.ROOT)));
    }
  }

  @Command(name = "man", description = "Print the man page.")
  static final class Man implements Callable<Integer> {
    @Override
    public Integer call() {
      return print(ManPage.of(Main.commandLine("")));
    }
  }

  private GeneratedFiles() {}

  /** Returns the exit status of success. */
  static int print(String file) {
    Stdout.write(file);
    return 0;
  }
}
