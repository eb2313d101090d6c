package io.fabricbeans.monitor;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.ThresholdRule;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.TargetMatch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Gathers what the {@code monitor} check judges: the fabrics, and the daemon's own parts. */
public final class DaemonHealth {
  private final Fabrics fabrics;
  private final List<Supplier<ComponentHealth>> components = new CopyOnWriteArrayList<>();

  DaemonHealth(Fabrics fabrics) {
    this.fabrics = fabrics;
  }

  /** Makes a part of the daemon, such as a sender, show in the check. */
  public void watch(Supplier<ComponentHealth> component) {
    components.add(component);
  }

  public void unwatch(Supplier<ComponentHealth> component) {
    components.remove(component);
  }

  /**
   * Judges the {@code covered} fabrics and the daemon.
   *
   * @param shown which of the daemon's parts count
   */
  public Verdict judge(
      List<FabricMonitor> covered,
      Limits given,
      Predicate<ComponentHealth> shown,
      boolean ignoreSilences) {
    Map<String, Situation> situations = new LinkedHashMap<>();
    for (FabricMonitor fabric : covered) {
      Situation situation = fabric.situation();
      situations.put(fabric.name(), ignoreSilences ? situation.ignoringSilences() : situation);
    }
    int watched = fabrics.all().size();
    List<String> problems = new ArrayList<>(fabrics.problems());
    Stream.ofNullable(fabrics.local().staleness()).forEach(problems::add);
    // With no fabric at all, a problem already says why the stored ones are absent.
    if (covered.size() == watched && (problems.isEmpty() || watched > 0)) {
      problems.addAll(fabrics.absent().problems());
    }
    List<ComponentHealth> parts =
        Stream.concat(
                components.stream().map(Supplier::get),
                covered.stream().flatMap(fabric -> fabric.planesHealth().stream()))
            .filter(shown)
            .toList();
    List<String> notes =
        covered.stream()
            .flatMap(fabric -> fabric.limits().stream().map(limit -> fabric.name() + ": " + limit))
            .toList();
    return MonitorCheck.judge(
            situations,
            problems,
            parts,
            fabrics.starting() && watched == 0,
            fabrics.local().coverage(),
            given)
        .noting(notes)
        .shifted(fabrics.clock().offset());
  }

  /** Not working while a rule's target names nothing, or a misspelt one would go unnoticed. */
  ComponentHealth ofRules(List<ThresholdRule> rules) {
    List<Snapshot> snapshots = fabrics.all().stream().map(FabricMonitor::snapshot).toList();
    boolean allSeen =
        !snapshots.isEmpty()
            && !fabrics.starting()
            && snapshots.stream().allMatch(each -> each.sweeps().discoveredAt() != null);
    List<String> complaints = new ArrayList<>();
    for (ThresholdRule rule : rules) {
      String target = rule.scope().target();
      if (allSeen && target != null) {
        Set<String> nowhere = new LinkedHashSet<>(TargetMatch.entriesOf(target));
        snapshots.forEach(each -> nowhere.retainAll(each.inventory().match(target).unmatched()));
        nowhere.forEach(entry -> complaints.add("'" + entry + "' in the rule " + rule.name()));
      }
    }
    return new ComponentHealth(
        "thresholds",
        complaints.isEmpty(),
        complaints.isEmpty()
            ? "in force"
            : Text.oneLine("no fabric has " + Text.some(complaints, each -> each)));
  }
}
