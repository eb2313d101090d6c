package io.fabricbeans.health;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The checks of one situation. Each is worked out once, when first asked for, whoever asks. */
public final class Verdicts {
  private final Situation situation;
  private final Map<FabricCheck, Verdict> configured = new ConcurrentHashMap<>();
  private @Nullable NodeCheck node;

  public Verdicts(Situation situation) {
    this.situation = situation;
  }

  public Situation situation() {
    return situation;
  }

  /** At the configured thresholds. */
  public Verdict of(FabricCheck check) {
    return configured.computeIfAbsent(check, unused -> check.judge(situation, Limits.NONE));
  }

  /** With the caller's ranges in place of the configured ones. */
  public Verdict of(FabricCheck check, Limits given) {
    return given.isEmpty() ? of(check) : check.judge(situation, given);
  }

  /**
   * The {@code node} check of the selected nodes or ports, which the output calls {@code label}.
   */
  public synchronized Verdict node(String label, Selection selection, Limits given) {
    if (node == null) {
      node = new NodeCheck(situation);
    }
    return node.judge(label, selection, given);
  }

  /** The same checks as if nothing were silenced. */
  public Verdicts ignoringSilences() {
    return new Verdicts(situation.ignoringSilences());
  }
}
