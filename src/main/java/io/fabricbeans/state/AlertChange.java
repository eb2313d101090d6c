package io.fabricbeans.state;

import io.fabricbeans.health.alerts.AlertFacts;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;

/** What has become of an alert, and when by the wall clock. */
public record AlertChange(Type type, Instant at, AlertFacts alert) {
  /** The names are stored, and are in a webhook's data. */
  public enum Type {
    OPENED,
    WORSENED,
    /** It lasts, and its silence is over. */
    UNSILENCED,
    /** It lasts, below the lowest status that the receiver is sent. */
    EASED,
    ENDED,
    /** Nothing is wrong: an operator tries the receiver. */
    TEST;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the receiver hears no more of the alert. */
    public boolean isEnd() {
      return this == EASED || this == ENDED;
    }
  }

  public AlertChange {
    alert = alert.with(Map.of());
  }
}
