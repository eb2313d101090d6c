package io.fabricbeans.health.alerts;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is told of one alert. It needs no snapshot, so it can wait for a receiver.
 *
 * @param fabric empty for an alert about the daemon as a whole
 * @param kind that of its worst finding
 * @param subject what it is about, in words that stay the same while it lasts
 * @param since by the wall clock
 * @param place the port or node that it is chiefly about, or null for none or many
 * @param members its findings, by their ids
 */
public record AlertFacts(
    String fabric,
    String id,
    Kind kind,
    Status status,
    String subject,
    String text,
    Instant since,
    List<String> hosts,
    @Nullable PortId place,
    Map<String, Member> members) {
  /** The worst come first, and of those the latest. */
  public static final Comparator<AlertFacts> WORST_FIRST =
      Comparator.comparing(AlertFacts::status)
          .thenComparing(AlertFacts::since)
          .reversed()
          .thenComparing(AlertFacts::id);

  /** How one finding of an alert stands. */
  public record Member(Kind kind, Status status, boolean silenced) {}

  /** The id for a label. It may hold a host's name, which is the host's own to choose. */
  public String idLabel() {
    return InertText.of(id);
  }

  public AlertFacts with(Map<String, Member> others) {
    return new AlertFacts(fabric, id, kind, status, subject, text, since, hosts, place, others);
  }

  /** These facts, as those of the alert with that id and start. */
  public AlertFacts continuing(String otherId, Instant start) {
    return new AlertFacts(
        fabric, otherId, kind, status, subject, text, start, hosts, place, members);
  }
}
