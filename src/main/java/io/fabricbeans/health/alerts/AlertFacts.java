package io.fabricbeans.health.alerts;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is told of one alert. It needs no snapshot, so it can wait for a receiver.
 *
 * @param fabric empty for an alert about the daemon as a whole
 * @param kind that of its worst finding
 * @param subject what it is about, in words that stay the same while it lasts
 * @param since by the wall clock
 * @param place the port or node that it is chiefly about, or null for none or many
 * @param members its findings, by their keys among the {@link Standings}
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

  /** Whether the link or node that a finding is about is there. The names are stored. */
  public enum Reach {
    DOWN,
    UP,
    /** It comes and goes, or the finding is about something else. */
    NEITHER
  }

  /**
   * How one part of an alert stands.
   *
   * @param over since when its fault has been gone, by the wall clock; null while it is there
   */
  public record Member(
      Kind kind, Status status, boolean silenced, Reach reach, @Nullable Instant over) {
    /** Of a fault that is present, and is not about a link or node going down. */
    public static Member of(Kind kind, Status status, boolean silenced) {
      return new Member(kind, status, silenced, Reach.NEITHER, null);
    }

    /**
     * This member as it was last told, with the present silence and end, which cause no message by
     * themselves.
     */
    public Member refreshedBy(Member now) {
      return new Member(kind, status, now.silenced, reach, now.over);
    }
  }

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

  /** This alert, joined with a milder one. */
  public AlertFacts and(AlertFacts other) {
    Map<String, Member> both = new HashMap<>(other.members);
    both.putAll(members);
    return new AlertFacts(
        fabric,
        id,
        kind,
        status,
        subject,
        text + "; " + other.text,
        since,
        Text.sorted(Stream.concat(hosts.stream(), other.hosts.stream()).distinct()),
        place,
        both);
  }

  /** Since when all its faults have been gone; null if one is there, or was when last seen. */
  public @Nullable Instant over() {
    List<Instant> times =
        members.values().stream().flatMap(each -> Stream.ofNullable(each.over())).toList();
    return times.isEmpty() || times.size() < members.size() ? null : Collections.max(times);
  }
}
