package io.fabricbeans.history;

import io.fabricbeans.health.OpenFindings;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A finding from its opening to its end, silenced or not. Each phase of one, such as a cable's
 * being down and then slow, is one of these.
 *
 * @param key the check, a space and the finding's own key
 * @param status the worst that it had
 * @param text its words when it opened or worsened
 * @param ports what it was about; port 0 stands for a whole node
 * @param behind further nodes that suffered from it
 * @param ended null while it is open
 */
public record PastFinding(
    String key,
    String kind,
    Status status,
    String text,
    List<PortId> ports,
    Set<Guid> behind,
    Instant opened,
    @Nullable Instant ended) {

  /** What stands in the place of a check for an event, whose kind is its type. */
  public static final String EVENT = "event";

  public String check() {
    return key.substring(0, key.indexOf(' '));
  }

  /** What the phases and the recurrences of one finding share. */
  public String identity() {
    return OpenFindings.identity(key);
  }

  /** The part of a span in which it was open. */
  public TimeSpan within(TimeSpan span) {
    return new TimeSpan(opened, ended == null ? Instant.MAX : ended).within(span);
  }

  PastFinding shifted(Duration by) {
    return new PastFinding(
        key,
        kind,
        status,
        text,
        ports,
        behind,
        opened.plus(by),
        ended == null ? null : ended.plus(by));
  }
}
