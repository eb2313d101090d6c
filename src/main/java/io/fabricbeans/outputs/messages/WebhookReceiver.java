package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.state.AlertChange;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A JSON POST whose {@code text} Slack and Mattermost show, and whose other members they ignore.
 */
public final class WebhookReceiver extends MessageReceiver {
  private static final int MOST_FINDINGS = 1000;

  private final HttpEndpoint endpoint;

  public WebhookReceiver(HttpEndpoint endpoint, Status lowest) {
    super("webhook", lowest);
    this.endpoint = endpoint;
  }

  @Override
  void prepare() {
    endpoint.prepare();
  }

  @Override
  void send(Message message) throws DeliveryException {
    List<AlertChange> changes = message.worstFirst();
    Map<String, Object> body = new LinkedHashMap<>();
    // The only ampersands are those of our links, which both take as they are.
    body.put("text", new MessageText(message).whole().replace("<", "&lt;").replace(">", "&gt;"));
    body.put("daemon", message.sender().host());
    body.put("summary", message.summary());
    body.put(
        "findings",
        changes.stream().limit(MOST_FINDINGS).map(each -> data(each, message)).toList());
    body.put("omitted", Math.max(0, changes.size() - MOST_FINDINGS));
    endpoint.post(body);
  }

  private static Map<String, Object> data(AlertChange change, Message message) {
    AlertFacts alert = change.alert();
    Map<String, Object> data = new LinkedHashMap<>();
    data.put("change", change.type().label());
    data.put("at", change.at().truncatedTo(ChronoUnit.SECONDS).toString());
    data.put("fabric", alert.fabric());
    data.put("id", alert.id());
    data.put("check", alert.kind().check());
    data.put("kind", alert.kind().label());
    data.put("status", alert.status().name());
    data.put("subject", alert.subject());
    data.put("text", alert.text());
    data.put("since", alert.since().truncatedTo(ChronoUnit.SECONDS).toString());
    data.put("hosts", alert.hosts());
    data.put("stillDown", change.stillDown());
    data.put("advice", message.advice(alert));
    data.put("link", message.sender().link(alert));
    return data;
  }
}
