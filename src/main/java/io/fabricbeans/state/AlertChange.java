package io.fabricbeans.state;

import io.fabricbeans.health.alerts.AlertFacts;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What has become of an alert, and when by the wall clock.
 *
 * @param over since when its fault has been gone, if that is so and is known
 * @param stillDown what good news must not be taken to cover, in words; empty if nothing
 */
public record AlertChange(
    Type type, Instant at, AlertFacts alert, @Nullable Instant over, String stillDown) {
  /** The names are stored, and are in a webhook's data. */
  public enum Type {
    OPENED,
    WORSENED,
    /** It lasts, and its silence is over. */
    UNSILENCED,
    /** A cable that was told as flapping has stayed down. */
    STAYS_DOWN,
    /** All that was down is up and has held, and is still watched. */
    UP_AGAIN,
    /** It lasts, and is about less than was told, or is milder. */
    CHANGED,
    /** It lasts, below the lowest status that the receiver is sent. */
    EASED,
    ENDED,
    /** Nothing is wrong: an operator tries the receiver. */
    TEST;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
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
