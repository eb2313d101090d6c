package io.fabricbeans.state.history;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One spell of a finding, silenced or not, or else an event that is kept. Each phase of a finding,
 * such as a cable's being down and then slow, is a spell of its own.
 *
 * @param id what the phases and the recurrences of one finding share
 * @param kind null for an event
 * @param event the event's type; null for a finding
 * @param status the worst that it had
 * @param text its words when it opened or worsened
 * @param ports what it was about; port 0 stands for a whole node
 * @param behind further nodes that suffered from it
 * @param ended null while it is open
 */
public record PastFinding(
    String id,
    @Nullable Kind kind,
    @Nullable String event,
    Status status,
    String text,
    List<PortId> ports,
    Set<Guid> behind,
    Instant opened,
    @Nullable Instant ended) {

  static PastFinding open(Finding finding, String text, Instant began) {
    return new PastFinding(
        finding.id(),
        finding.kind(),
        null,
        finding.status(),
        text,
        finding.ports().distinct().toList(),
        finding.sufferers(),
        began,
        null);
  }

  /** Null for an event. */
  public @Nullable Effect effect() {
    return kind == null ? null : kind.effect();
  }

  /** Whether a link or a node was away, or had lately been. */
  public boolean isDrop() {
    return kind != null && kind.effect().isDrop();
  }

  public boolean isOf(FabricCheck check) {
    return kind != null && kind.check().equals(check.label());
  }

  /** The host, if this is about a missing adapter that had one. */
  public @Nullable String missingHost(Cabling cabling) {
    return kind == null || !kind.isAbsentAdapter()
        ? null
        : cabling
            .of(this, ports.get(0))
            .flatMap(cable -> Stream.ofNullable(cable.host()))
            .findFirst()
            .orElse(null);
  }

  /** The part of a span in which it was open. */
  public TimeSpan within(TimeSpan span) {
    return new TimeSpan(opened, ended == null ? Instant.MAX : ended).within(span);
  }

  PastFinding shifted(Duration by) {
    return new PastFinding(
        id,
        kind,
        event,
        status,
        text,
        ports,
        behind,
        opened.plus(by),
        ended == null ? null : ended.plus(by));
  }
}
