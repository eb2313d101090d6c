package io.fabricbeans.monitor.operations;

import io.fabricbeans.health.audit.AuditFinding;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.health.partitions.ExpectedKeys;
import io.fabricbeans.health.partitions.PartitionBaseline;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Cable;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Remarks;
import io.fabricbeans.snapshot.baseline.Replacements;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.links.LinkHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What accepting a target comes to.
 *
 * @param changes each kind of change in a few words; empty if nothing changes
 */
public record Acceptance(
    Baseline baseline, LinkHistory history, Managers managers, List<String> changes) {
  /** Enough for all the cables of a switch, so that the record tells which went. */
  private static final int MOST_NAMED = 200;

  /** The target that stands for every finding of the audit, and for nothing else. */
  public static final String AUDIT_FINDINGS = "audit-findings";

  /** Of {@link #AUDIT_FINDINGS}. */
  public static Acceptance ofAuditFindings(Snapshot snapshot) {
    List<String> changes = new ArrayList<>();
    AuditResult audit = AuditResult.of(snapshot);
    Baseline baseline = tolerating(audit, audit.tolerated((thing, ports) -> true), changes);
    return new Acceptance(baseline, snapshot.history(), snapshot.managers(), List.copyOf(changes));
  }

  public static Acceptance of(Snapshot snapshot, Selection target, Instant now) {
    Inventory inventory = snapshot.inventory();
    Replacements replacements = inventory.replacements();
    Selection selection = replacements.completed(target);
    Baseline old = inventory.baseline();
    List<Link> cables =
        old.cables()
            .map(Cable::link)
            .filter(link -> link.ends().anyMatch(selection::covers))
            .sorted()
            .toList();
    // A flapping cable stays in the baseline even if it happens to be down at this moment.
    List<Link> kept =
        cables.stream()
            .filter(link -> !isUp(inventory, link) && comesAndGoes(snapshot, link, now))
            .toList();
    List<Guid> claimants = inventory.claimantsIn(selection);
    Baseline baseline =
        replacements
            .inherited(inventory.granting(claimants), selection)
            .accept(selection, inventory.topology(), Set.copyOf(kept), replacements.links());
    Inventory after = inventory.against(baseline);

    Managers managers = snapshot.managers().accept(selection);
    Names names = inventory.names();
    List<String> changes = new ArrayList<>(differences(inventory, after));
    tell(
        changes,
        "forgave the recent drops of",
        "cable",
        cables.stream()
            .filter(
                link ->
                    after.baseline().cableAt(link.first()) != null
                        && !snapshot.history().dropsOf(link, now).all().isEmpty())
            .toList(),
        names::show);
    tell(
        changes,
        "kept",
        "flapping cable",
        kept,
        names::show,
        ": to drop it, accept it again while it is down");
    tell(
        changes,
        "still expects the old rate of",
        "slow link",
        after.differences().degraded().stream()
            .filter(link -> link.ends().anyMatch(selection::covers))
            .toList(),
        names::show,
        ": to expect the slow rate, accept it again");
    tell(changes, "accepted the new host of", "adapter", claimants, after.names()::show);
    tellOfManagers(changes, snapshot.managers(), managers, names);
    tell(changes, "accepted", "new switch", letIn(old, after.baseline()), after.names()::show);
    AuditResult audit = AuditResult.of(snapshot.with(after));
    Baseline audited = tolerating(audit, tolerated(snapshot, audit, selection), changes);
    Map<PortId, ExpectedKeys> partitions = partitions(snapshot.with(after), selection, changes);
    return new Acceptance(
        audited.with(audited.remarks().withPartitions(partitions)),
        snapshot.history().pardon(selection::covers),
        managers,
        List.copyOf(changes));
  }

  private static Map<PortId, ExpectedKeys> partitions(
      Snapshot snapshot, Selection selection, List<String> changes) {
    PartitionBaseline.Accepted accepted =
        PartitionBaseline.accept(
            snapshot.inventory().partitions(snapshot.routing().keys()),
            selection::covers,
            !selection.all());
    Function<PortId, String> show = snapshot.names()::show;
    tell(changes, "accepted the lost or unusable partitions of", "port", accepted.forgiven(), show);
    tell(changes, "now expects the gained partitions of", "port", accepted.adopted(), show);
    tell(
        changes,
        "did not accept the isolation of",
        "port",
        accepted.leftAlone(),
        show,
        ": to accept that, name the port or its host");
    return accepted.expected();
  }

  private static List<Guid> letIn(Baseline before, Baseline after) {
    return before.remarks().unaccepted().stream()
        .filter(
            guid -> after.nodes().containsKey(guid) && !after.remarks().unaccepted().contains(guid))
        .sorted()
        .toList();
  }

  private static void tellOfManagers(
      List<String> changes, Managers before, Managers after, Names names) {
    tell(
        changes,
        "forgot",
        "subnet manager",
        before.working().entrySet().stream()
            .filter(each -> !after.working().containsKey(each.getKey()))
            .map(Map.Entry::getValue)
            .toList(),
        names::show);
    tell(
        changes,
        "accepted",
        "subnet manager",
        after.working().entrySet().stream()
            .filter(each -> !before.working().containsKey(each.getKey()))
            .map(Map.Entry::getValue)
            .toList(),
        names::show);
    if (!Objects.equals(after.masterChangedAt(), before.masterChangedAt())) {
      changes.add("forgot the change of master");
    }
  }

  /**
   * What an accept also accepts of the audit. An operator who names a node has looked at it, so
   * that covers the audit's findings there, and findings that only arise from the accept, as when a
   * dead uplink is dropped. Nobody has looked at {@code all}, so that covers only the lack of the
   * adapters that it drops. Their hosts would otherwise stay out of service.
   */
  private static Set<Remarks.Tolerated> tolerated(
      Snapshot before, AuditResult after, Selection selection) {

    Set<Remarks.Tolerated> known = AuditResult.of(before).tolerated((thing, ports) -> true);
    return after.tolerated(
        (thing, ports) ->
            selection.all()
                ? !known.contains(thing) && thing.kind().equals(AuditFinding.Kind.ADAPTERS.label())
                : !known.contains(thing) || ports.stream().anyMatch(selection::covers));
  }

  /** The audited baseline, with these things accepted. */
  private static Baseline tolerating(
      AuditResult audit, Set<Remarks.Tolerated> things, List<String> changes) {
    tell(
        changes,
        "accepted",
        "audit finding",
        audit.findings().stream()
            .filter(finding -> !audit.accepted(finding) && AuditResult.isAmong(finding, things))
            .toList(),
        finding ->
            finding.kind().label()
                + " of "
                + audit.inventory().names().show(finding.nodes().findFirst().orElseThrow())
                + (finding.subjects().size() > 1 ? " and others" : ""));
    Baseline baseline = audit.inventory().baseline();
    return baseline.with(baseline.remarks().tolerating(things));
  }

  /**
   * How one baseline differs from another of the same topology, each kind of change in a few words.
   */
  public static List<String> differences(Inventory before, Inventory after) {
    List<String> changes = new ArrayList<>();
    List<Link> dropped = new ArrayList<>(cablesOnlyIn(before, after));
    Set<Link> added = new TreeSet<>(cablesOnlyIn(after, before));
    int all = dropped.size();
    dropped.removeIf(
        link -> added.remove(before.replacements().handedOver(link, before.baseline())));
    tell(changes, "dropped", "node", nodesOnlyIn(before, after), before.names()::show);
    if (dropped.size() < all) {
      changes.add(
          "expects "
              + Text.count(all - dropped.size(), "cable")
              + " in the same ports of the new switch");
    }
    tell(changes, "dropped", "cable", dropped, before.names()::show);
    tell(changes, "added", "node", nodesOnlyIn(after, before), after.names()::show);
    tell(changes, "added", "cable", List.copyOf(added), after.names()::show);
    tell(
        changes,
        "set the expected rate of",
        "link",
        after
            .baseline()
            .cables()
            .map(Cable::link)
            .filter(
                link ->
                    link.equals(before.linkAt(link.first()))
                        && !Objects.equals(
                            before.expectedRate(link.first()), after.expectedRate(link.first())))
            .sorted()
            .toList(),
        link -> after.names().show(link) + " to " + after.expectedRate(link.first()));
    return changes;
  }

  private static List<Guid> nodesOnlyIn(Inventory one, Inventory other) {
    return one.baseline().nodes().keySet().stream()
        .filter(guid -> !other.baseline().nodes().containsKey(guid))
        .sorted()
        .toList();
  }

  private static List<Link> cablesOnlyIn(Inventory one, Inventory other) {
    return one.baseline()
        .cables()
        .map(Cable::link)
        .filter(
            link -> {
              Cable there = other.baseline().cableAt(link.first());
              return there == null || !there.link().equals(link);
            })
        .sorted()
        .toList();
  }

  private static boolean isUp(Inventory inventory, Link link) {
    return link.ends().anyMatch(end -> inventory.topology().peerAt(end) != null);
  }

  /** A switch's comings and goings explain a cable's absence only while the switch is away. */
  private static boolean comesAndGoes(Snapshot snapshot, Link link, Instant now) {
    LinkHistory history = snapshot.history();
    return history.dropsOf(link, now).flapping()
        || link.ends()
            .filter(end -> snapshot.topology().node(end.node()) == null)
            .map(end -> history.dropsOfSwitch(end.node(), now))
            .anyMatch(drops -> drops.all().size() > 1 && drops.justNow());
  }

  private static <T> void tell(
      List<String> changes, String verb, String noun, List<T> things, Function<T, String> show) {
    tell(changes, verb, noun, things, show, "");
  }

  private static <T> void tell(
      List<String> changes,
      String verb,
      String noun,
      List<T> things,
      Function<T, String> show,
      String advice) {
    if (!things.isEmpty()) {
      changes.add(
          verb
              + " "
              + Text.count(things.size(), noun)
              + " ("
              + Text.some(things, show, MOST_NAMED)
              + ")"
              + advice);
    }
  }
}
