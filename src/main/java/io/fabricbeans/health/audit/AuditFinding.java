package io.fabricbeans.health.audit;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * One thing that was built wrong. {@code Advice} has the general remedy for its kind.
 *
 * @param text one line that says what is wrong, and any remedy that is particular to it
 * @param subjects the things that it is about, each by the ports that stand for it. Port 0 stands
 *     for a whole node. A thing is known by its first port.
 * @param others further nodes that the text names
 * @param aspect tells the rules of one kind apart, where several may find the same thing; or empty
 */
public record AuditFinding(
    Kind kind, String text, List<List<PortId>> subjects, List<Guid> others, String aspect) {
  /** In the order in which they are shown. */
  public enum Kind {
    PLAN_WRONG,
    PLAN_MISSING,
    PLAN_EXTRA,
    WIRING,
    RAIL,
    UPLINKS,
    ADAPTERS,
    RATE,
    HISTORY,
    FIRMWARE,
    NAMES,
    SETTINGS;

    public String label() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Whether it is about where cables run, or fail to. */
    public boolean ofCabling() {
      return compareTo(ADAPTERS) <= 0;
    }
  }

  public AuditFinding(Kind kind, String text, List<List<PortId>> subjects) {
    this(kind, text, subjects, List.of());
  }

  public AuditFinding(Kind kind, String text, List<List<PortId>> subjects, List<Guid> others) {
    this(kind, text, subjects, others, "");
  }

  /** The name under which its things are accepted. */
  public String rule() {
    return kind.label() + (aspect.isEmpty() ? "" : "/" + aspect);
  }

  public Stream<PortId> ports() {
    return subjects.stream().flatMap(List::stream);
  }

  public Stream<Guid> nodes() {
    return Stream.concat(ports().map(PortId::node), others.stream()).distinct();
  }

  /** By kind, and then as a person would sort their texts. */
  public static List<AuditFinding> sorted(Stream<AuditFinding> findings) {
    return Text.sorted(findings, AuditFinding::text).stream()
        .sorted(Comparator.comparing(AuditFinding::kind))
        .toList();
  }
}
