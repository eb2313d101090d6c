package io.fabricbeans.health.alerts;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Effect;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the open findings of one fabric stand. One cable that drops gives findings in up to three
 * checks. To people they are one fault, so they share a key, and the worst of them stands for all.
 */
public final class Standings {
  private static final Duration STAYS_DOWN = Duration.ofMinutes(1);
  private static final Duration STAYS_UP = Duration.ofMinutes(2);

  /**
   * How long a fault that has come back before must stay away. This limits the messages that a
   * flapping cable can cause.
   */
  private static final Duration STAYS_UP_AT_LAST = Duration.ofMinutes(5);

  private static final Comparator<OpenFinding> GRAVEST_LAST =
      Comparator.comparing(OpenFinding::shown)
          .thenComparing(each -> each.finding().status())
          .thenComparing(each -> each.finding().kind().effect() == Effect.FLAPPING)
          .thenComparing(each -> each.finding().kind().effect().stopsHost())
          .thenComparing(OpenFinding::lasts);

  private final Situation situation;
  private final Duration clockOffset;
  private final Map<String, OpenFinding> speakers;
  private final Map<String, Standing> byKey = new HashMap<>();

  Standings(Situation situation, Duration clockOffset, OpenFindings open) {
    this.situation = situation;
    this.clockOffset = clockOffset;
    speakers =
        open.all()
            .collect(
                Collectors.toMap(
                    each -> key(each.finding()), each -> each, BinaryOperator.maxBy(GRAVEST_LAST)));
    open.all().forEach(each -> byKey.put(each.finding().id(), standing(each)));
    speakers.forEach((key, each) -> byKey.put(key, byKey.get(each.finding().id())));
  }

  /** Each finding by its id, and each cable by its key. */
  public Map<String, Standing> byKey() {
    return byKey;
  }

  /** What else is down of an alert's hosts or on its switch, silenced or not. Empty if nothing. */
  public String stillDown(AlertFacts alert) {
    Set<String> hosts = Set.copyOf(alert.hosts());
    PortId place = alert.place();
    Stream<Finding> found =
        speakers.values().stream()
            .filter(each -> reach(each) == AlertFacts.Reach.DOWN)
            .map(OpenFinding::told);
    Stream<Finding> notYetFound =
        FabricCheck.cablesDown(situation).filter(each -> !speakers.containsKey(key(each)));
    List<Finding> down =
        Stream.concat(found, notYetFound)
            .filter(each -> !alert.members().containsKey(key(each)))
            .filter(
                each ->
                    each.hosts(situation.names()).anyMatch(hosts::contains)
                        || (place != null
                            && place.isNode()
                            && each.nodes().anyMatch(place.node()::equals)))
            .toList();
    return down.isEmpty() ? "" : Text.some(new Grouping(situation).groups(down), Group::text);
  }

  boolean speaks(OpenFinding finding) {
    return finding.equals(speakers.get(key(finding.finding())));
  }

  Map<String, AlertFacts.Member> members(List<Finding> findings) {
    return findings.stream()
        .collect(
            Collectors.toMap(
                Standings::key, each -> requireNonNull(byKey.get(each.id())).member()));
  }

  private static String key(Finding finding) {
    Link cable = droppingCable(finding);
    return cable == null ? finding.id() : "cable/" + Subject.of(cable).key();
  }

  private static @Nullable Link droppingCable(Finding finding) {
    Kind kind = finding.kind();
    List<PortId> ends = finding.related();
    if (kind.isAbsentAdapter()) {
      return ends.size() == 2 ? new Link(ends.get(0), ends.get(1)) : null;
    }
    return kind == Kind.SHORT_DROP || kind.family().equals(Kind.DOWN.family())
        ? finding.cable()
        : null;
  }

  private Standing standing(OpenFinding open) {
    Finding finding = open.finding();
    Effect effect = finding.kind().effect();
    AlertFacts.Reach reach = reach(open);
    Link cable = finding.cable();
    Instant since =
        !open.lasts()
            ? requireNonNull(open.easedAt())
            : cable != null && effect.lingers() ? situation.snapshot().since(cable) : open.began();
    boolean gone = reach == AlertFacts.Reach.UP || !open.lasts();
    Duration hold =
        !gone
            ? STAYS_DOWN
            : open.relapsed() || effect == Effect.FLAPPING ? STAYS_UP_AT_LAST : STAYS_UP;
    return new Standing(
        new AlertFacts.Member(
            finding.kind(),
            finding.status(),
            finding.silencedIn(situation),
            reach,
            gone ? since.plus(clockOffset).truncatedTo(ChronoUnit.SECONDS) : null),
        since.plus(hold));
  }

  private AlertFacts.Reach reach(OpenFinding open) {
    Finding finding = open.finding();
    Effect effect = finding.kind().effect();
    if (!effect.isDrop()) {
      return AlertFacts.Reach.NEITHER;
    }
    boolean down =
        effect == Effect.FLAPPING
            ? !finding.ports().allMatch(situation.inventory()::hasPeer)
            : effect == Effect.OUTAGE && open.lasts();
    return down ? AlertFacts.Reach.DOWN : AlertFacts.Reach.UP;
  }
}
