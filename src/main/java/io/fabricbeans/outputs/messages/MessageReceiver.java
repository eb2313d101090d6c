package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Somewhere that messages go. Unless it says otherwise, it is told of each change once. */
public abstract class MessageReceiver {
  private final String name;
  private final Status lowest;

  MessageReceiver(String name, Status lowest) {
    this.name = name;
    this.lowest = lowest;
  }

  /** What it is shown by and its outbox is stored under. It holds no secret. */
  public final String name() {
    return name;
  }

  /** Sends a message that says it is a test, and tells how that went. */
  public final ComponentHealth test(Sender sender, Instant now) {
    AlertFacts alert =
        new AlertFacts(
            "",
            "test",
            Kind.BROKEN_COMPONENT,
            lowest,
            "the daemon",
            "this is a test by 'fabricbeans notify test', and nothing is wrong",
            now,
            List.of(),
            null,
            Map.of());
    try {
      send(
          new Message(
              sender,
              List.of(new AlertChange(AlertChange.Type.TEST, now, alert, null, "")),
              false,
              List.of(alert),
              now));
      return new ComponentHealth(name, true, "the receiver accepted the test");
    } catch (DeliveryException e) {
      return new ComponentHealth(name, false, String.valueOf(e.getMessage()));
    }
  }

  final Status lowest() {
    return lowest;
  }

  /** The outbox with what this receiver is to learn now. */
  MessageOutbox next(AlertNews news) {
    return news.ofAnnounced();
  }

  /** Whether it is sent something each minute, even if nothing has changed. */
  boolean repeats(Verdict monitor) {
    return false;
  }

  /** Does ahead of time what would delay the first message. It contacts nobody. */
  void prepare() {}

  /** Returns or throws within some seconds. */
  abstract void send(Message message) throws DeliveryException;
}
