package io.fabricbeans.monitor;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.Acceptance;
import io.fabricbeans.health.Baseline;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Orders;
import io.fabricbeans.health.Plans;
import io.fabricbeans.health.Selection;
import io.fabricbeans.health.Snapshot;
import io.fabricbeans.health.Targets;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.plans.CablingPlan;
import io.fabricbeans.plans.PlanAudit;
import io.fabricbeans.traps.TrapLedger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Operators' changes to the baseline. They send nothing to the fabric. */
public final class BaselineDesk {
  private final SnapshotHolder holder;
  private final TrapLedger ledger;

  BaselineDesk(SnapshotHolder holder, TrapLedger ledger) {
    this.holder = holder;
    this.ledger = ledger;
  }

  /** Makes the present state of the target, and of nothing else, the expected one. */
  public String accept(String target, String who) {
    List<String> changes = new ArrayList<>();
    Snapshot after =
        holder.update(
            snapshot -> {
              Acceptance acceptance = acceptance(snapshot, target);
              changes.addAll(changes(snapshot, target, acceptance));
              return rebased(
                  new Snapshot(
                      snapshot.inventory(),
                      snapshot.counters(),
                      acceptance.history(),
                      acceptance.managers(),
                      snapshot.sweeps(),
                      snapshot.orders(),
                      snapshot.physical().accept(wholeNodes(snapshot, target))),
                  acceptance.baseline());
            });
    return announce(
        "Accepted the present state of " + Text.oneLine(target) + listed(changes), after, who);
  }

  /** Says what {@link #accept} would change, and changes nothing. */
  public String preview(String target) {
    Snapshot snapshot = holder.snapshot();
    return "Dry run of accepting "
        + Text.oneLine(target)
        + listed(changes(snapshot, target, acceptance(snapshot, target)))
        + ".";
  }

  private Acceptance acceptance(Snapshot snapshot, String target) {
    return Acceptance.of(
        snapshot, new Targets(readable(snapshot).inventory()).resolve(target), holder.now());
  }

  private static List<String> changes(Snapshot snapshot, String target, Acceptance acceptance) {
    List<String> changes = new ArrayList<>(acceptance.changes());
    for (Guid guid :
        snapshot.physical().measuredSwitches().stream()
            .filter(wholeNodes(snapshot, target))
            .sorted()
            .toList()) {
      snapshot
          .physical()
          .node(guid)
          .removedSupplies()
          .forEach(
              supply ->
                  changes.add(
                      snapshot.names().show(guid)
                          + " is expected to lack power supply "
                          + supply.number()));
    }
    return changes;
  }

  private static Predicate<Guid> wholeNodes(Snapshot snapshot, String target) {
    Selection selection = new Targets(snapshot.inventory()).resolve(target);
    return guid -> selection.covers(PortId.ofNode(guid));
  }

  private static String listed(List<String> changes) {
    return ": " + (changes.isEmpty() ? "no change" : String.join("; ", changes));
  }

  /** While it is locked, new switches and cables between switches have to be accepted. */
  public String lock(boolean locked, String who) {
    List<String> changes = new ArrayList<>();
    Snapshot after =
        change(
            changes,
            inventory -> inventory.baseline().with(inventory.baseline().remarks().locked(locked)));
    return announce(
        locked
            ? "Locked the baseline: any new switch or cable between switches is a finding until it is accepted"
            : "Unlocked the baseline" + listed(changes),
        after,
        who);
  }

  /** Lays a sheet's cables over the baseline. The answer has a line for each row left out. */
  public String lay(List<SheetRow> sheet, String who) {
    Inventory inventory = readable(holder.snapshot()).inventory();
    CablingPlan plan = CablingPlan.of(sheet, inventory);
    if (plan.cables().isEmpty()) {
      throw new IllegalArgumentException(
          "no row of the plan could be matched, so nothing has changed: "
              + Text.some(plan.unmatched(), why -> why, 3));
    }
    List<String> changes = new ArrayList<>();
    Snapshot after = change(changes, plan::applyTo);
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
    return announce(
            "Imported a plan of " + Text.count(plan.cables().size(), "cable") + listed(changes),
            after,
            who)
        + plan.unmatched().stream().map(why -> "\n" + why).collect(Collectors.joining());
  }

  private Snapshot change(List<String> changes, Function<Inventory, Baseline> change) {
    return holder.update(
        snapshot -> {
          Snapshot next = rebased(snapshot, change.apply(readable(snapshot).inventory()));
          changes.addAll(Acceptance.differences(snapshot.inventory(), next.inventory()));
          return next;
        });
  }

  /** Makes a topology the baseline. What it does not mention joins it, as far as a lock allows. */
  public String replace(Topology plan, String who) {
    if (plan.nodes().isEmpty()) {
      throw new IllegalArgumentException("the plan has no nodes");
    }
    List<String> changes = new ArrayList<>();
    Snapshot after = change(changes, inventory -> Plans.baselineOf(plan, inventory));
    return announce(
        "Replaced the baseline with a plan of "
            + Text.count(plan.nodes().size(), "node")
            + " and "
            + Text.count(plan.links().count(), "link")
            + listed(changes),
        after,
        who);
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
    Orders orders =
        snapshot
            .orders()
            .withDisabled(
                snapshot.orders().disabled().stream()
                    .filter(each -> stays.test(each.port().node()))
                    .toList());
    return new Snapshot(
        inventory,
        snapshot.counters().retain(stays),
        snapshot.history().retain(stays),
        snapshot.managers(),
        snapshot.sweeps(),
        orders,
        snapshot.physical().retain(stays));
  }

  private String announce(String text, Snapshot after, String who) {
    ledger.retain(after.inventory().baseline().nodes()::containsKey);
    holder.events().audit(EventTypes.BASELINE_CHANGED, text, null, who);
    return text + "." + holder.commit();
  }
}
