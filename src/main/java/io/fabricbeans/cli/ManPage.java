package io.fabricbeans.cli;

import io.fabricbeans.app.Version;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** One page in roff for all commands. The options that many of them share are listed once. */
final class ManPage {
  private static final List<OptionSpec> SHARED =
      CommandSpec.forAnnotatedObject(new FabricOptions()).options();

  private final StringBuilder page = new StringBuilder();

  private ManPage() {}

  static String of(CommandLine main) {
    ManPage man = new ManPage();
    man.page.append(
        ".TH FABRICBEANS 1 \"\" \"fabricbeans " + Version.current() + "\"\n.nh\n.ad l\n");
    man.page.append(".SH NAME\nfabricbeans \\- InfiniBand and Omni-Path fabric monitor\n");
    man.page.append(".SH SYNOPSIS\n.B fabricbeans\n.I COMMAND\n[options]\n.SH DESCRIPTION\n");
    man.text(main.getCommandSpec().usageMessage().description());
    man.page.append(".SH COMMANDS\n");
    main.getSubcommands().values().forEach(man::command);
    man.page.append(
        ".SH COMMON OPTIONS\nEach is described here, and named by the commands that take it.\n");
    SHARED.forEach(man::argument);
    man.page.append(
        """
        .SH EXIT STATUS
        0 for success, 1 for a failure, 2 for a mistake in the arguments, and 3 where a command that judges has findings.
        .SH SEE ALSO
        The manual, from README.md in /usr/share/doc/fabricbeans.
        """);
    return man.page.toString();
  }

  private void command(CommandLine command) {
    CommandSpec spec = command.getCommandSpec();
    page.append(".SS ").append(escaped(spec.qualifiedName())).append('\n');
    text(spec.usageMessage().description());
    if (spec.userObject() instanceof Callable) {
      page.append(".PP\n");
      text(
          new Help(spec, Help.defaultColorScheme(Help.Ansi.OFF))
              .synopsis(0)
              .strip()
              .replaceAll("\\s+", " "));
    }
    Stream.<ArgSpec>concat(
            spec.positionalParameters().stream(),
            spec.options().stream().filter(option -> !option.inherited() && !shared(option)))
        .filter(argument -> !argument.hidden())
        .forEach(this::argument);
    command.getSubcommands().values().forEach(this::command);
  }

  private static boolean shared(OptionSpec option) {
    return option.usageHelp()
        || option.versionHelp()
        || SHARED.stream()
            .anyMatch(each -> List.of(each.description()).equals(List.of(option.description())));
  }

  private void argument(ArgSpec argument) {
    page.append(".TP\n");
    if (argument instanceof OptionSpec option) {
      page.append("\\fB").append(escaped(String.join(", ", option.names()))).append("\\fR ");
    }
    if (argument.arity().max() > 0) {
      page.append("\\fI").append(escaped(argument.paramLabel())).append("\\fR");
    }
    page.append('\n');
    text(argument.description());
  }

  private void text(String... lines) {
    Stream.of(lines).forEach(line -> page.append("\\&").append(escaped(line)).append('\n'));
  }

  private static String escaped(String text) {
    return text.replace("\\", "\\e").replace("-", "\\-").replace("'", "\\(aq").replace('\n', ' ');
  }
}
