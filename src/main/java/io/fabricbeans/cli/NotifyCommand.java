package io.fabricbeans.cli;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.NotifyWiring;
import io.fabricbeans.cli.output.FormatOption;
import io.fabricbeans.cli.output.Listing;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.outputs.messages.MessagePlan;
import io.fabricbeans.outputs.messages.Sender;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "notify",
    description = "Test the webhook, Alertmanager, mail and heartbeat settings.",
    synopsisSubcommandLabel = "COMMAND")
final class NotifyCommand {
  @Command(
      name = "test",
      description = {
        "Send a test message to every receiver in the notify.* settings.",
        "The command says for each receiver whether it took the message. No daemon is " + "needed."
      })
  int test(@Mixin SettingsOptions settings, @Mixin FormatOption format) throws IOException {
    MessagePlan plan = NotifyWiring.plan(settings.load());
    if (plan.receivers().isEmpty()) {
      throw new SetupException(
          "the settings name no receiver: give the daemon's file with --config, and set"
              + " notify.webhook.url-file, notify.alertmanager.urls, notify.mail.to or"
              + " notify.heartbeat.url-file in it");
    }
    Sender sender = Sender.here(requireNonNullElse(plan.pageUrl(), ""));
    List<ComponentHealth> outcomes =
        plan.receivers().stream()
            .map(receiver -> receiver.test(sender, Instant.now()))
            .sorted(Comparator.comparing(ComponentHealth::working))
            .toList();
    ObjectMapper json = new ObjectMapper();
    format.print(
        new Listing(
            outcomes.stream().<JsonNode>map(json::valueToTree).toList(),
            List.of("name", "working", "detail")),
        List.of(
            Listing.Column.of("RECEIVER", "name"),
            Listing.Column.flag("RESULT", "working", "sent", "FAILED"),
            Listing.Column.prose("DETAIL", "detail")));
    return outcomes.stream().allMatch(ComponentHealth::working) ? 0 : 1;
  }
}
