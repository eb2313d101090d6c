package io.fabricbeans.monitor.operations;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.plans.CablingPlan;
import io.fabricbeans.health.plans.PlanAudit;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.Interventions;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Plans;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Operators' changes to the baseline. They send nothing to the fabric. */
public final class BaselineChanges {
  private final SnapshotHolder holder;

  public BaselineChanges(SnapshotHolder holder) {
    this.holder = holder;
  }

  /** Gives the next snapshot, and adds words for each change. A dry run discards the snapshot. */
  private interface Change {
    Snapshot apply(Snapshot before, List<String> changes);
  }

  /** Makes the present state of the target, and of nothing else, the expected one. */
  public String accept(String target, String who) {
    Set<PortId> named = select(readable(holder.snapshot()), target).places();
    return make(
        "Accepted the present state of " + Text.oneLine(target), accepting(target), named, who);
  }

  /** Says what {@link #accept} would change, and changes nothing. */
  public String preview(String target) {
    return dryRun("accepting " + Text.oneLine(target), accepting(target));
  }

  private Change accepting(String target) {
    return (snapshot, changes) -> {
      boolean audit = isAudit(target);
      Selection selection = select(snapshot, target);
      Acceptance acceptance =
          audit
              ? Acceptance.ofAuditFindings(snapshot)
              : Acceptance.of(snapshot, selection, holder.now());
      Predicate<Guid> whole = guid -> selection.covers(PortId.ofNode(guid));
      changes.addAll(acceptance.changes());
      changes.addAll(removedSupplies(snapshot, whole));
      Snapshot next =
          rebased(
              snapshot
                  .with(acceptance.history())
                  .with(acceptance.managers())
                  .with(handOverSilences(snapshot, acceptance.baseline()))
                  .with(snapshot.physical().accept(whole)),
              acceptance.baseline());
      if (selection.all()) {
        tellOfOpenFindings(AuditResult.of(next), changes);
      }
      return next.mended(audit ? Selection.ALL : selection, holder.now());
    };
  }

  /** The silences of a replaced node pass to its replacement when the node leaves the baseline. */
  private static Interventions handOverSilences(Snapshot before, Baseline accepted) {
    Map<Guid, Guid> heirs = new HashMap<>(before.inventory().replacements().heirs());
    heirs.keySet().removeIf(accepted.nodes()::containsKey);
    return before
        .interventions()
        .withSilences(
            before.interventions().silences().stream()
                .map(
                    each ->
                        new Silence(
                            each.target(),
                            each.selection().handedOverTo(heirs),
                            each.reason(),
                            each.who(),
                            each.until()))
                .toList());
  }

  private static boolean isAudit(String target) {
    return target.strip().equalsIgnoreCase(Acceptance.AUDIT_FINDINGS);
  }

  private static Selection select(Snapshot snapshot, String target) {
    return isAudit(target) ? Selection.ofNodes(Set.of()) : snapshot.targets().resolve(target);
  }

  private static List<String> removedSupplies(Snapshot snapshot, Predicate<Guid> accepted) {
    return snapshot.physical().measuredSwitches().stream()
        .filter(accepted)
        .sorted()
        .flatMap(
            guid ->
                snapshot.physical().node(guid).removedSupplies().stream()
                    .map(
                        supply ->
                            snapshot.names().show(guid)
                                + " is expected to lack power supply "
                                + supply.number()))
        .toList();
  }

  private static void tellOfOpenFindings(AuditResult audit, List<String> changes) {
    long open = audit.findings().stream().filter(finding -> !audit.accepted(finding)).count();
    if (open > 0) {
      changes.add(
          "left "
              + Text.count(open, "audit finding")
              + " open (read them with audit, and accept them as "
              + Acceptance.AUDIT_FINDINGS
              + ")");
    }
  }

  private static String listed(List<String> changes) {
    return ": " + (changes.isEmpty() ? "no change" : String.join("; ", changes));
  }

  /** While it is locked, new switches and cables between switches have to be accepted. */
  public String lock(boolean locked, String who) {
    List<String> changes = new ArrayList<>();
    Snapshot after =
        update(
            rebasing(
                inventory ->
                    inventory.baseline().with(inventory.baseline().remarks().locked(locked))),
            changes);
    return announce(
        locked
            ? "Locked the baseline: any new switch or cable between switches is a finding until it"
                + " is accepted"
            : "Unlocked the baseline" + listed(changes),
        after,
        Set.of(),
        who);
  }

  /** Lays a sheet's cables over the baseline. Further lines of the answer tell of rows left out. */
  public String lay(List<SheetRow> sheet, String who) {
    CablingPlan plan = matched(sheet);
    return make("Imported " + describe(plan), laying(plan), Set.of(), who) + leftOut(plan);
  }

  /** Says what {@link #lay} would change, and changes nothing. */
  public String previewLay(List<SheetRow> sheet) {
    CablingPlan plan = matched(sheet);
    return dryRun("importing " + describe(plan), laying(plan)) + leftOut(plan);
  }

  private CablingPlan matched(List<SheetRow> sheet) {
    CablingPlan plan = CablingPlan.withHostsToCome(sheet, readable(holder.snapshot()).inventory());
    if (plan.cables().isEmpty()) {
      throw new IllegalArgumentException(
          "no row of the plan could be matched, so nothing has changed: "
              + Text.some(plan.unmatchedInBrief(), why -> why, 3));
    }
    return plan;
  }

  private static String describe(CablingPlan plan) {
    return "a plan of " + Text.count(plan.cables().size(), "cable");
  }

  private static String leftOut(CablingPlan plan) {
    return plan.unmatchedInBrief().stream().map(why -> "\n" + why).collect(Collectors.joining());
  }

  private static Change laying(CablingPlan plan) {
    return (snapshot, changes) -> {
      Snapshot after = rebasing(plan::applyTo).apply(snapshot, changes);
      if (!plan.locations().isEmpty()) {
        changes.add("placed " + Text.count(plan.locations().size(), "node") + " in racks");
      }
      List<Link> joined =
          new PlanAudit(plan, after.inventory())
              .extras().stream()
                  .filter(link -> after.inventory().baseline().cableAt(link.first()) != null)
                  .toList();
      if (!joined.isEmpty()) {
        changes.add(
            "kept "
                + Text.count(joined.size(), "cable")
                + " that the plan lacks ("
                + Text.some(joined, after.names()::show)
                + ")");
      }
      return after;
    };
  }

  /** Makes a topology the baseline. What it does not mention joins it, as far as a lock allows. */
  public String replace(Topology plan, String who) {
    return make(
        "Replaced the baseline with " + describeWhole(plan), replacing(plan), Set.of(), who);
  }

  /** Says what {@link #replace} would change, and changes nothing. */
  public String previewReplace(Topology plan) {
    return dryRun("replacing the baseline with " + describeWhole(plan), replacing(plan));
  }

  private static String describeWhole(Topology plan) {
    return "a plan of "
        + Text.count(plan.nodes().size(), "node")
        + " and "
        + Text.count(plan.links().count(), "link");
  }

  private static Change replacing(Topology plan) {
    if (plan.nodes().isEmpty()) {
      throw new IllegalArgumentException("the plan has no nodes");
    }
    return rebasing(inventory -> Plans.baselineOf(plan, inventory));
  }

  private static Change rebasing(Function<Inventory, Baseline> baseline) {
    return (snapshot, changes) -> {
      Snapshot next = rebased(snapshot, baseline.apply(snapshot.inventory()));
      changes.addAll(Acceptance.differences(snapshot.inventory(), next.inventory()));
      return next;
    };
  }

  /**
   * Makes the change. Its audit record can be found by what is {@code named} and by each changed
   * cable.
   */
  private String make(String done, Change change, Set<PortId> named, String who) {
    List<String> changes = new ArrayList<>();
    Baseline before = holder.snapshot().inventory().baseline();
    Snapshot after = update(change, changes);
    Baseline now = after.inventory().baseline();
    Set<PortId> about = new HashSet<>(named);
    Stream.concat(before.cables(), now.cables())
        .flatMap(cable -> cable.link().ends())
        .filter(end -> !Objects.equals(before.cableAt(end), now.cableAt(end)))
        .forEach(about::add);
    return announce(done + listed(changes), after, about, who);
  }

  private Snapshot update(Change change, List<String> changes) {
    return holder.update(snapshot -> change.apply(readable(snapshot), changes));
  }

  private String dryRun(String doing, Change change) {
    List<String> changes = new ArrayList<>();
    change.apply(readable(holder.snapshot()), changes);
    return "Dry run of " + doing + listed(changes) + ".";
  }

  private static Snapshot readable(Snapshot snapshot) {
    if (snapshot.sweeps().failure() != null || snapshot.sweeps().discoveredAt() == null) {
      throw new IllegalStateException(
          "the baseline cannot be changed while the fabric cannot be read");
    }
    return snapshot;
  }

  private static Snapshot rebased(Snapshot snapshot, Baseline baseline) {
    Inventory inventory = snapshot.inventory().against(baseline);
    Predicate<Guid> stays = inventory.baseline().nodes()::containsKey;
    Interventions interventions =
        snapshot
            .interventions()
            .withDisabled(
                snapshot.interventions().disabled().stream()
                    .filter(each -> stays.test(each.port().node()))
                    .toList());
    return snapshot
        .with(inventory)
        .with(snapshot.counters().retain(stays))
        .with(snapshot.history().retain(stays))
        .with(interventions)
        .with(snapshot.physical().retain(stays));
  }

  private String announce(String text, Snapshot after, Set<PortId> about, String who) {
    holder.ledger().retain(after.inventory().baseline().nodes()::containsKey);
    holder.events().audit(EventTypes.BASELINE_CHANGED, text, null, about, who);
    return text + "." + holder.commit();
  }
}
