package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.InertText;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Text;
import io.fabricbeans.state.AlertChange;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A message as plain text for people, in which nothing from the fabric can act. */
final class MessageText {
  /** So that a message stays near the 4,000 characters at which Slack splits one. */
  private static final int MOST_ALERTS = 10;

  private static final int LONGEST_FINDING = 600;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss z", Locale.ENGLISH);

  private final Message message;
  private final List<AlertChange> changes;

  MessageText(Message message) {
    this.message = message;
    this.changes = message.worstFirst();
  }

  /** The first line. */
  String headline() {
    if (changes.size() == 1 && !message.summary()) {
      return line(changes.get(0));
    }
    Map<String, Long> counts =
        changes.stream()
            .sorted(Comparator.comparing(AlertChange::type))
            .collect(
                Collectors.groupingBy(
                    MessageText::verb, LinkedHashMap::new, Collectors.counting()));
    AlertChange worst = changes.get(0);
    return (worst.type().isEnd() ? "" : worst.alert().status() + " ")
        + (message.summary() ? "Summary of " : "")
        + Text.count(changes.size(), "alert")
        + (message.summary() ? " since " + time(message.changes().get(0).at()) : "")
        + ": "
        + Text.some(counts.entrySet(), each -> each.getValue() + " " + each.getKey());
  }

  String whole() {
    StringJoiner text = new StringJoiner("\n\n");
    if (changes.size() > 1 || message.summary()) {
      text.add(headline());
    }
    changes.stream().limit(MOST_ALERTS).map(this::paragraph).forEach(text::add);
    if (changes.size() > MOST_ALERTS) {
      text.add(
          "And "
              + (changes.size() - MOST_ALERTS)
              + " more, which 'fabricbeans status' and 'fabricbeans events' list.");
    }
    Instant at = message.changes().get(message.changes().size() - 1).at();
    return text.add("From fabricbeans on " + message.sender().host() + ", as of " + time(at))
        .toString();
  }

  static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most)) + "...";
  }

  private String paragraph(AlertChange change) {
    AlertFacts alert = change.alert();
    String link = message.sender().link(alert);
    String when =
        switch (change.type()) {
          case TEST -> "";
          case ENDED, UP_AGAIN ->
              "\n" + course(change) + (change.type().isEnd() ? "" : " " + message.advice(alert));
          default -> "\nSince " + time(alert.since()) + ". " + message.advice(alert);
        };
    return line(change) + when + (link.isEmpty() ? "" : "\n" + link);
  }

  private static String verb(AlertChange change) {
    return (change.stillDown().isEmpty() ? "" : "partly ")
        + change.type().label().replace('-', ' ');
  }

  private static String course(AlertChange change) {
    Instant since = change.alert().since();
    Instant over = change.over();
    return over == null
        ? "Open from " + time(since) + " to " + time(change.at()) + "."
        : "Began "
            + time(since)
            + ", and was over at "
            + time(over)
            + ", after "
            + Durations.show(Duration.between(since.truncatedTo(ChronoUnit.SECONDS), over))
            + ".";
  }

  private static String line(AlertChange change) {
    AlertFacts alert = change.alert();
    String state =
        switch (change.type()) {
          case OPENED -> alert.status().name();
          case WORSENED -> alert.status() + " (worse)";
          case UNSILENCED -> alert.status() + " (its silence is over)";
          case STAYS_DOWN -> alert.status() + " (stays down)";
          case UP_AGAIN -> alert.status() + " (up again)";
          case CHANGED -> alert.status() + " (changed)";
          case EASED -> "EASED to " + alert.status();
          case ENDED ->
              (change.stillDown().isEmpty() ? "" : "PARTLY ")
                  + "ENDED (was "
                  + alert.status()
                  + ")";
          case TEST -> "TEST";
        };
    // The monitor check's lines name their fabric themselves.
    String fabric = MonitorAlerts.covers(alert) ? "" : " on " + alert.fabric();
    return state
        + " "
        + alert.kind().check()
        + fabric
        + ": "
        + InertText.of(shortened(alert.text(), LONGEST_FINDING))
        + (change.stillDown().isEmpty()
            ? ""
            : ". Still down: " + InertText.of(shortened(change.stillDown(), LONGEST_FINDING)));
  }

  private static String time(Instant time) {
    return TIME.format(time.atZone(ZoneId.systemDefault()));
  }
}
