package io.fabricbeans.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.app.SettingsList;
import io.fabricbeans.app.StartCheck;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.cli.output.Listing.Column;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.cli.output.Table;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "config",
    description = "Check, show or reload the settings.",
    synopsisSubcommandLabel = "COMMAND")
final class ConfigCommand {

  private static final String BEAN = "fabricbeans:type=Settings";

  @Command(
      name = "check",
      description = "Check the settings as 'fabricbeans serve' would, without starting anything.")
  void check(@Mixin SettingsOptions settings) throws IOException, RefusedException {
    Optional<String> caveat = StartCheck.of(settings.load());
    System.out.println("The settings are good.");
    caveat.map(Text::oneLine).ifPresent(System.out::println);
  }

  @Command(
      name = "show",
      description = {
        "List the settings, and where each value comes from.",
        "The list is that of the running daemon. If no daemon answers, or if you give "
            + "--config or --set without a daemon's address, the list is what 'fabricbeans "
            + "serve' would start with."
      })
  void show(@Mixin FormatOption format, @Mixin DaemonOptions daemon) throws IOException {
    JsonNode rows = daemon.givesSettings() && !daemon.namesDaemon() ? null : ofDaemon(daemon);
    format.say(
        rows == null
            ? "The daemon would start with these settings."
            : "The running daemon has these settings.");
    if (rows == null) {
      rows = new ObjectMapper().valueToTree(SettingsList.of(daemon.configuration()));
    }
    format.print(
        new Listing(
            Listing.items(rows).toList(), List.of("key", "value", "origin", "awaitsRestart")),
        List.of(
            Column.of("SETTING", "key"),
            Column.of("VALUE", "value"),
            new Column(
                "FROM",
                row ->
                    row.path("origin").asText()
                        + (row.path("awaitsRestart").asBoolean()
                            ? " (changes at a restart)"
                            : ""))));
  }

  @Command(
      name = "reload",
      description = {
        "Make the running daemon read its settings again, as SIGHUP does.",
        "Changes to checks.*, notify.* and passive.* apply at once. Other settings need"
            + " a restart."
      })
  void reload(@Mixin DaemonOptions daemon) throws IOException {
    System.out.print(Table.paragraph("", daemon.beans().invoke(BEAN, "reload").asText()));
  }

  /** Null if no daemon answers and the user has named none. */
  private static @Nullable JsonNode ofDaemon(DaemonOptions daemon) throws IOException {
    try {
      return daemon.beans().read(BEAN, "InForce");
    } catch (SetupException e) {
      if (daemon.namesDaemon() || daemon.readsFile()) {
        throw e;
      }
      Stderr.say("" + e.getMessage());
      return null;
    }
  }
}
