package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Announcements;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Grouping;
import io.fabricbeans.health.findings.Look;
import io.fabricbeans.health.findings.OpenFinding;
import io.fabricbeans.health.findings.OpenFindings;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Guid;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checks of one situation: what is observed is tracked, silenced, grouped and worded. Each
 * check is worked out once, when first asked for, whoever asks.
 */
public final class Verdicts {
  /** The checks whose findings are tracked from their opening to their closing. */
  static final List<String> TRACKED =
      Stream.concat(
              Stream.of(FabricCheck.values()).map(FabricCheck::label), Stream.of(NodeCheck.NAME))
          .toList();

  private final Situation situation;
  private final OpenFindings open;
  private final Duration clockOffset;

  private final Map<String, Look> looks = new ConcurrentHashMap<>();
  private final Map<FabricCheck, Verdict> configured = new ConcurrentHashMap<>();
  private @Nullable NodeCheck node;
  private @Nullable Verdicts unsilenced;

  /**
   * Makes the verdicts of a situation.
   *
   * @param open what was found before
   * @param clockOffset what takes the situation's times to the wall clock's, which verdicts give
   */
  public Verdicts(Situation situation, OpenFindings open, Duration clockOffset) {
    this.situation = situation;
    this.open = open;
    this.clockOffset = clockOffset;
  }

  public Situation situation() {
    return situation;
  }

  /** What takes the situation's times to the wall clock's. */
  public Duration clockOffset() {
    return clockOffset;
  }

  /**
   * The verdicts of a later situation. Those already worked out are reused if the snapshot, the
   * second and the thresholds are the same.
   */
  @SuppressWarnings("ReferenceEquality") // snapshots and open findings are replaced, never changed
  public Verdicts next(Situation later, OpenFindings nowOpen, Duration offset) {
    boolean current =
        later.snapshot() == situation.snapshot()
            && later.now().getEpochSecond() == situation.now().getEpochSecond()
            && later.thresholds().equals(situation.thresholds())
            && offset.equals(clockOffset)
            && nowOpen == open;
    if (current
        && later.traps().equals(situation.traps())
        && later.trapSources().equals(situation.trapSources())
        && later.seesPortTraps() == situation.seesPortTraps()) {
      return this;
    }
    Verdicts next = new Verdicts(later, nowOpen, offset);
    if (current) {
      // Traps come without a new snapshot, and only one check looks at them.
      next.looks.putAll(looks);
      next.configured.putAll(configured);
      next.looks.remove(FabricCheck.TRAPS.label());
      next.configured.remove(FabricCheck.TRAPS);
    }
    return next;
  }

  /** At the configured thresholds. */
  public Verdict of(FabricCheck check) {
    return configured.computeIfAbsent(
        check, unused -> judge(check, Limits.NONE, () -> shown(tracked(check.label()))));
  }

  /** With the caller's ranges in place of the configured ones. */
  public Verdict of(FabricCheck check, Limits given) {
    return given.isEmpty() ? of(check) : judge(check, given, () -> findings(check, given));
  }

  /**
   * The {@code node} check of the selected nodes or ports, which the output calls {@code label}.
   */
  public Verdict node(String label, Selection selection, Limits given) {
    return node(label, selection, LocalCheck.Demands.NONE, given);
  }

  /** The same, with what the caller demands of their ports. */
  public Verdict node(String label, Selection selection, LocalCheck.Demands demands, Limits given) {
    return nodeCheck().judge(label, selection, demands, given).shifted(clockOffset);
  }

  /** The nodes that some finding concerns. The {@code node} check of any other is not CRITICAL. */
  public Set<Guid> troubled() {
    return nodeCheck().troubled();
  }

  /** The same checks as if nothing were silenced. */
  public synchronized Verdicts ignoringSilences() {
    if (unsilenced == null) {
      unsilenced = new Verdicts(situation.ignoringSilences(), open, clockOffset);
      // A silence changes what is found only where it keeps traps from making a storm.
      unsilenced.looks.putAll(looks);
      unsilenced.looks.remove(FabricCheck.TRAPS.label());
    }
    return unsilenced;
  }

  /** What has opened, worsened and closed since the open findings were remembered. */
  public Announcements announcements() {
    Map<String, Look> all = new LinkedHashMap<>();
    TRACKED.forEach(check -> all.put(check, look(check)));
    return new Announcements(situation, open, all);
  }

  /** One check's open findings, by their ids. */
  Map<String, OpenFinding> tracked(String check) {
    return look(check).after();
  }

  /** Whether a check of {@link #TRACKED} can judge now. */
  boolean judges(String check) {
    return FabricCheck.named(check)
        .map(each -> each.doubt(situation) == null)
        .orElse(situation.doubt() == null);
  }

  private Look look(String check) {
    return looks.computeIfAbsent(
        check, unused -> judges(check) ? track(check) : Look.none(open, check));
  }

  private Look track(String check) {
    Examination examination = FabricCheck.named(check).map(FabricCheck::examination).orElse(null);
    List<Finding> found =
        examination == null
            ? ShortDrops.findings(situation)
            : examination.findings(situation, Limits.NONE);
    return Look.at(
        situation,
        open,
        check,
        found,
        earlier -> examination != null && examination.awaits(situation, earlier));
  }

  /**
   * If the caller's ranges decide what is a finding, the findings are worked out anew, and take
   * only their starts from the tracked ones.
   */
  private List<Finding> findings(FabricCheck check, Limits given) {
    if (!check.examination().rangesDecideFindings()) {
      return shown(tracked(check.label()));
    }
    Map<String, OpenFinding> known = tracked(check.label());
    return check.examination().findings(situation, given).stream()
        .map(
            each ->
                known.containsKey(each.id())
                    ? each.startedAt(requireNonNull(known.get(each.id())).since())
                    : each)
        .toList();
  }

  private static List<Finding> shown(Map<String, OpenFinding> tracked) {
    return tracked.values().stream().filter(OpenFinding::shown).map(OpenFinding::told).toList();
  }

  private synchronized NodeCheck nodeCheck() {
    if (node == null) {
      node = new NodeCheck(this);
    }
    return node;
  }

  private Verdict judge(FabricCheck check, Limits given, Supplier<List<Finding>> findings) {
    String doubt = check.doubt(situation);
    if (doubt != null) {
      return Verdict.unknown(check.label(), doubt);
    }
    Examination examination = check.examination();
    Map<Boolean, List<Finding>> bySilence =
        findings.get().stream()
            .collect(Collectors.partitioningBy(each -> each.silencedIn(situation)));
    List<Finding> loud = bySilence.getOrDefault(false, List.of());
    List<Finding> silenced = bySilence.getOrDefault(true, List.of());
    Coverage coverage = examination.coverage(situation);
    Grouping grouping = new Grouping(situation);
    List<Group> groups = grouping.groups(loud);

    Summary summary =
        examination
            .summary(
                situation, loud, given, loud.isEmpty() && silenced.isEmpty() && coverage.read() > 0)
            .covering(coverage, Examination.partial(examination, situation));
    return new Verdict(
            check.label(),
            examination
                .status(groups, given)
                .worse(examination.mostlyBlind(situation) ? Status.UNKNOWN : Status.OK),
            summary,
            coverage,
            groups,
            grouping.groups(silenced))
        .shifted(clockOffset);
  }
}
