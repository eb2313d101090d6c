package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.InertText;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One Alertmanager, through version 2 of its API. */
public final class AlertmanagerReceiver extends MessageReceiver {
  /** How long an alert outlives the last request that had it. It covers a restart or a failover. */
  private static final Duration LIFE = Duration.ofMinutes(5);

  private static final int MOST_AT_ONCE = 500;

  private final HttpEndpoint endpoint;

  /** {@code url} has no slash at the end. The others are as for an {@link HttpEndpoint}. */
  public AlertmanagerReceiver(
      String url, @Nullable String login, @Nullable SSLContext trust, Status lowest) {
    super("Alertmanager at " + url, lowest);
    this.endpoint = new HttpEndpoint(url + "/api/v2/alerts", login, trust);
  }

  @Override
  MessageOutbox next(AlertNews news) {
    return news.ofFaults();
  }

  /** Even with no alert, so that {@code monitor} shows a dead Alertmanager before it is needed. */
  @Override
  boolean repeats(Verdict monitor) {
    return true;
  }

  @Override
  void send(Message message) throws DeliveryException {
    Map<List<Object>, Map<String, Object>> byIdentity = new LinkedHashMap<>();
    for (AlertChange change : message.changes()) {
      if (change.type().isEnd()) {
        byIdentity.put(
            AlertNews.identity(change.alert()), alert(change.alert(), change.at(), message));
      }
    }
    message
        .open()
        .forEach(
            each ->
                byIdentity.put(
                    AlertNews.identity(each), alert(each, message.now().plus(LIFE), message)));
    List<Map<String, Object>> alerts = List.copyOf(byIdentity.values());
    for (int from = 0; from == 0 || from < alerts.size(); from += MOST_AT_ONCE) {
      endpoint.post(alerts.subList(from, Math.min(alerts.size(), from + MOST_AT_ONCE)));
    }
  }

  /** Words and times differ between daemons, so none is in a label. */
  private static Map<String, Object> alert(AlertFacts alert, Instant end, Message message) {
    Map<String, String> labels = new TreeMap<>();
    labels.put("alertname", "FabricAlert");
    labels.put("fabric", alert.fabric());
    labels.put("check", alert.kind().check());
    labels.put("id", alert.idLabel());
    labels.put("severity", alert.status().name().toLowerCase(Locale.ROOT));
    if (MonitorAlerts.covers(alert) && alert.place() == null) {
      labels.put("instance", message.sender().host());
    }
    labels.values().removeIf(String::isEmpty);
    String link = message.sender().link(alert);
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("labels", labels);
    json.put(
        "annotations",
        Map.of(
            "summary",
            InertText.of(alert.text()),
            "subject",
            InertText.of(alert.subject()),
            "kind",
            alert.kind().label(),
            "description",
            message.advice(alert)));
    json.put("startsAt", Collections.min(List.of(alert.since(), end, message.now())).toString());
    json.put("endsAt", end.toString());
    if (!link.isEmpty()) {
      json.put("generatorURL", link);
    }
    return json;
  }
}
