package io.fabricbeans.health;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What accepting a target comes to.
 *
 * @param changes each kind of change in a few words; empty if nothing changes
 */
public record Acceptance(
    Baseline baseline, LinkHistory history, Managers managers, List<String> changes) {
  /** Enough for all the cables of a switch, so that the record tells which went. */
  private static final int MOST_NAMED = 200;

  public static Acceptance of(Snapshot snapshot, Selection target, Instant now) {
    Inventory inventory = snapshot.inventory();
    Replacements replacements = Replacements.of(inventory);
    Selection selection = replacements.completed(target);
    Baseline old = inventory.baseline();
    List<Link> cables =
        old.cables()
            .map(Cable::link)
            .filter(link -> link.ends().anyMatch(selection::covers))
            .sorted()
            .toList();
    // Whether a flapping cable is up at this moment is chance, and must not decide whether it
    // stays.
    List<Link> kept =
        cables.stream()
            .filter(
                link ->
                    !isUp(inventory, link)
                        && link.ends().anyMatch(end -> comesAndGoes(snapshot.history(), end, now)))
            .toList();
    Baseline baseline =
        old.accept(selection, inventory.topology(), Set.copyOf(kept), replacements.links());
    Inventory after = inventory.against(baseline);

    Set<PortId> pardoned =
        Stream.concat(
                cables.stream().flatMap(Link::ends),
                snapshot.history().ports().keySet().stream().filter(selection::covers))
            .collect(Collectors.toSet());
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
                        && link.ends()
                            .map(snapshot.history()::of)
                            .anyMatch(each -> each != null && each.droppedLately(now)))
            .toList(),
        names::show);
    tell(changes, "kept, until accepted again while down,", "flapping cable", kept, names::show);
    tell(
        changes,
        "still expects the old rate, until accepted again, of",
        "slow link",
        after.differences().degraded().stream()
            .filter(link -> link.ends().anyMatch(selection::covers))
            .toList(),
        names::show);
    tellOfManagers(changes, snapshot.managers(), managers, names);
    return new Acceptance(
        tolerating(snapshot, after, selection, changes),
        snapshot.history().pardon(pardoned),
        managers,
        List.copyOf(changes));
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
    if (!Objects.equals(after.masterChangedAt(), before.masterChangedAt())) {
      changes.add("forgot the change of master");
    }
  }

  /** The new baseline, with the audit's findings about the selection accepted. */
  private static Baseline tolerating(
      Snapshot snapshot, Inventory after, Selection selection, List<String> changes) {
    AuditResult audit = AuditResult.of(after, snapshot.physical());
    Baseline baseline = after.baseline();
    Remarks remarks =
        baseline.remarks().tolerating(audit.toleratedAfter(AuditResult.of(snapshot), selection));
    tell(
        changes,
        "accepted",
        "new switch",
        snapshot.inventory().baseline().remarks().unaccepted().stream()
            .filter(
                guid -> baseline.nodes().containsKey(guid) && !remarks.unaccepted().contains(guid))
            .sorted()
            .toList(),
        after.names()::show);
    tell(
        changes,
        "accepted",
        "audit finding",
        audit.findings().stream()
            .filter(
                finding ->
                    !audit.accepted(finding)
                        && AuditResult.things(finding).allMatch(remarks.tolerated()::contains))
            .toList(),
        finding ->
            finding.kind().label()
                + " of "
                + after.names().show(finding.nodes().findFirst().orElseThrow())
                + (finding.subjects().size() > 1 ? " and others" : ""));
    return baseline.with(remarks);
  }

  /**
   * How one baseline differs from another of the same topology, each kind of change in a few words.
   */
  public static List<String> differences(Inventory before, Inventory after) {
    List<String> changes = new ArrayList<>();
    tell(changes, "dropped", "node", nodesOnlyIn(before, after), before.names()::show);
    tell(changes, "dropped", "cable", cablesOnlyIn(before, after), before.names()::show);
    tell(changes, "added", "node", nodesOnlyIn(after, before), after.names()::show);
    tell(changes, "added", "cable", cablesOnlyIn(after, before), after.names()::show);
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
    return link.ends()
        .map(inventory.topology()::port)
        .anyMatch(port -> port != null && port.peer() != null);
  }

  private static boolean comesAndGoes(LinkHistory history, PortId end, Instant now) {
    PortHistory node = history.of(PortId.ofNode(end.node()));
    return history.flapping(end, now)
        || (node != null
            && node.drops().size() > 1
            && node.droppedWithin(PortHistory.SHORT_DROP, now));
  }

  private static <T> void tell(
      List<String> changes, String verb, String noun, List<T> things, Function<T, String> show) {
    if (!things.isEmpty()) {
      changes.add(
          verb
              + " "
              + Text.count(things.size(), noun)
              + " ("
              + Text.some(things, show, MOST_NAMED)
              + ")");
    }
  }
}
