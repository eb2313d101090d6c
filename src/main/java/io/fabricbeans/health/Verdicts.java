package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The checks of one situation. Each is worked out once, when first asked for, whoever asks. */
public final class Verdicts {
  private final Situation situation;
  private final OpenFindings open;
  private final Duration clockOffset;
  private final Map<FabricCheck, List<Finding>> findings = new ConcurrentHashMap<>();
  private final Map<FabricCheck, Verdict> configured = new ConcurrentHashMap<>();
  private @Nullable NodeCheck node;
  private @Nullable Verdicts unsilenced;

  /** With no memory of earlier findings, and times as the situation has them. */
  public Verdicts(Situation situation) {
    this(situation, OpenFindings.NONE, Duration.ZERO);
  }

  /**
   * Makes the verdicts of a situation.
   *
   * @param open what was found before, from which a finding that goes on keeps its start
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

  /**
   * The verdicts of a later situation: these, as far as they are of its snapshot and its second.
   */
  @SuppressWarnings("ReferenceEquality") // snapshots and open findings are replaced, never changed
  public Verdicts next(Situation later, OpenFindings nowOpen, Duration offset) {
    boolean current =
        later.snapshot() == situation.snapshot()
            && later.now().getEpochSecond() == situation.now().getEpochSecond()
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
      next.findings.putAll(findings);
      next.configured.putAll(configured);
      next.findings.remove(FabricCheck.TRAPS);
      next.configured.remove(FabricCheck.TRAPS);
    }
    return next;
  }

  /** At the configured thresholds. */
  public Verdict of(FabricCheck check) {
    return configured.computeIfAbsent(
        check, unused -> judge(check, Limits.NONE, () -> findings(check)));
  }

  /** With the caller's ranges in place of the configured ones. */
  public Verdict of(FabricCheck check, Limits given) {
    return given.isEmpty() ? of(check) : judge(check, given, () -> examine(check, given));
  }

  /**
   * The {@code node} check of the selected nodes or ports, which the output calls {@code label}.
   */
  public Verdict node(String label, Selection selection, Limits given) {
    return nodeCheck().judge(label, selection, given).shifted(clockOffset);
  }

  /** The same, with what the caller demands of their ports. */
  public Verdict node(String label, Selection selection, LocalCheck.Demands demands, Limits given) {
    return nodeCheck().judge(label, selection, demands, given).shifted(clockOffset);
  }

  /** The nodes that some finding concerns. The {@code node} check of any other is not CRITICAL. */
  public Set<Guid> troubled() {
    return nodeCheck().troubled();
  }

  /** Every finding, silenced or not, by the key that an {@link OpenFinding} has. */
  public Map<String, Finding> byKey() {
    Map<String, Finding> all = new HashMap<>();
    for (FabricCheck check : FabricCheck.values()) {
      findings(check).forEach(finding -> all.put(check.label() + " " + finding.key(), finding));
    }
    shortDrops().forEach(finding -> all.put(NodeCheck.NAME + " " + finding.key(), finding));
    return all;
  }

  /** The same checks as if nothing were silenced. */
  public synchronized Verdicts ignoringSilences() {
    if (unsilenced == null) {
      unsilenced = new Verdicts(situation.ignoringSilences(), open, clockOffset);
    }
    return unsilenced;
  }

  /** Every finding of a check, silenced or not; none while it cannot judge. */
  List<Finding> findings(FabricCheck check) {
    return findings.computeIfAbsent(
        check, unused -> check.doubt(situation) == null ? examine(check, Limits.NONE) : List.of());
  }

  List<Finding> shortDrops() {
    return open.dated(NodeCheck.NAME, CableFacts.added(situation, ShortDrops.findings(situation)));
  }

  private synchronized NodeCheck nodeCheck() {
    if (node == null) {
      node = new NodeCheck(this);
    }
    return node;
  }

  private Verdict judge(FabricCheck check, Limits given, Supplier<List<Finding>> found) {
    String doubt = check.doubt(situation);
    return doubt != null
        ? Verdict.unknown(check.label(), doubt)
        : check.sumUp(situation, found.get(), given).shifted(clockOffset);
  }

  private List<Finding> examine(FabricCheck check, Limits given) {
    return open.withAwaited(
        check, situation, open.dated(check.label(), check.findings(situation, given)));
  }
}
