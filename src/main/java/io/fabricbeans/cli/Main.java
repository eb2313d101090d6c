package io.fabricbeans.cli;

import io.fabricbeans.app.Version;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** {@code fabricbeans}. */
@Command(
    name = "fabricbeans",
    description = {
      "Watch InfiniBand and Omni-Path fabrics, as JMX MBeans and Nagios checks.",
      "Most commands ask the running daemon, or read a file if you give --snapshot. "
          + "To try the daemon without a fabric, run 'fabricbeans demo'."
    },
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.class,
    synopsisSubcommandLabel = "COMMAND",
    footer =
        "%nThe exit status is 0 for success, 1 for a failure and 2 for a mistake in the"
            + " arguments.")
public final class Main implements IVersionProvider {
  private static final List<Class<?>> COMMANDS =
      List.of(
          ServeCommand.class,
          DemoCommand.class,
          DiagnoseCommand.class,
          DiscoverCommand.class,
          UserCommand.class,
          ConfigCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          StatusCommand.class,
          ShowCommand.class,
          LinksCommand.class,
          ErrorsCommand.class,
          DiffCommand.class,
          TopCommand.class,
          EventsCommand.class,
          ExplainCommand.class,
          ReportCommand.class,
          WorklistCommand.class,
          HostsCommand.class,
          PathCommand.class,
          RoutesCommand.class,
          AuditCommand.class,
          SnapshotCommand.class,
          ViewCommand.class,
          SweepCommand.class,
          InspectCommand.class,
          InventoryCommand.class,
          ResetCommand.class,
          PortCommand.class,
          RepairedCommand.class,
          BaselineCommand.class,
          SilenceCommand.class,
          ForgetCommand.class,
          NotifyCommand.class,
          GenerateCommand.class);

  private static final int FAILED = 1;
  private static final int USAGE = 2;

  public static void main(String[] arguments) {
    if (arguments.length == 0 || !List.of("serve", "demo", "view").contains(arguments[0])) {
      logWarningsDirectly();
    }
    CommandLine commands =
        commandLine(arguments.length == 0 ? "" : arguments[0])
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setExecutionStrategy(Main::run)
            .setParameterExceptionHandler(Main::misused)
            .setExecutionExceptionHandler(Main::failed);
    System.exit(commands.execute(arguments.length == 0 ? new String[] {"--help"} : arguments));
  }

  /** With just the command of this name if there is one, since picocli is slow to study each. */
  public static CommandLine commandLine(String name) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(command -> command.getAnnotation(Command.class).name().equals(name))
            .toList();
    CommandLine main = new CommandLine(new Main());
    (named.isEmpty() ? COMMANDS : named).forEach(main::addSubcommand);
    return main;
  }

  @Override
  public String[] getVersion() {
    return new String[] {"fabricbeans " + Version.current()};
  }

  /** Quarkus holds log records back until it has started, which here it never will. */
  private static void logWarningsDirectly() {
    Logger root = Logger.getLogger("");
    Stream.of(root.getHandlers()).forEach(root::removeHandler);
    System.setProperty("java.util.logging.SimpleFormatter.format", "fabricbeans: %5$s%n");
    root.addHandler(new ConsoleHandler());
    root.setLevel(Level.WARNING);
  }

  /**
   * Only the last command runs, so what was given to one before it would be lost without a word.
   */
  private static int run(ParseResult parsed) {
    for (ParseResult each = parsed; each.hasSubcommand(); each = each.subcommand()) {
      if (!each.matchedArgs().isEmpty()
          && !each.isUsageHelpRequested()
          && !each.isVersionHelpRequested()) {
        CommandSpec last = each.subcommand().commandSpec();
        throw new ParameterException(
            last.commandLine(), "put the options after '" + last.name() + "'");
      }
    }
    return new RunLast().execute(parsed);
  }

  private static int misused(ParameterException mistake, String[] arguments) {
    CommandLine command = mistake.getCommandLine();
    String name = command.getCommandSpec().qualifiedName();
    command
        .getErr()
        .printf("%s: %s (see '%1$s --help')%n", name, Text.oneLine("" + mistake.getMessage()));
    UnmatchedArgumentException.printSuggestions(mistake, command.getErr());
    return USAGE;
  }

  /** A checked exception or a {@link SetupException} is the user's to act on. Others are bugs. */
  private static int failed(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (failure instanceof UsageException) {
      return misused(new ParameterException(command, failure.getMessage()), new String[0]);
    }
    Exception cause =
        failure instanceof UncheckedIOException wrapper ? wrapper.getCause() : failure;
    if (cause instanceof RuntimeException && !(cause instanceof SetupException)) {
      throw failure;
    }
    String message =
        cause instanceof IOException io ? SetupException.describe(io) : "" + failure.getMessage();
    command.getErr().println("fabricbeans: " + Text.oneLine(message));
    return FAILED;
  }
}
