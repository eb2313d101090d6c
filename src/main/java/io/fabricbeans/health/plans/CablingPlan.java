package io.fabricbeans.health.plans;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.plans.Mismatch.Cause;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.snapshot.baseline.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A sheet in a fabric's terms.
 *
 * @param cables each with its row
 * @param halves the rows of which just one end could be matched
 * @param mismatches why, for each row that is not among the cables
 * @param awaited the adapters among its cables that the baseline lacks
 * @param rows how many the sheet has
 */
public record CablingPlan(
    Map<Link, String> cables,
    List<Half> halves,
    Map<Guid, Location> locations,
    List<Mismatch> mismatches,
    List<KnownNode> awaited,
    int rows) {
  /**
   * The end of a row that could be matched.
   *
   * @param absent the other end, if that is well written but not on the fabric
   * @param device what the other hosts call the adapter that this end only counts, or nothing
   */
  record Half(String row, PortId port, SheetRow.@Nullable End absent, String device) {}

  /**
   * Matches the rows to the fabric. If ports can be numbered in several ways, takes the way that
   * makes the most cables right.
   */
  public static CablingPlan of(List<SheetRow> rows, Inventory inventory) {
    List<SheetRow.End> ends =
        rows.stream().flatMap(row -> Stream.of(row.from(), row.to())).toList();
    EndMatcher matcher = new EndMatcher(inventory, ends);
    return Collections.max(
        matcher.countings(ends).stream()
            .map(counting -> of(rows, inventory, matcher, counting))
            .toList(),
        Comparator.comparingLong(
            plan ->
                plan.cables.keySet().stream()
                    .filter(link -> link.equals(inventory.linkAt(link.first())))
                    .count()));
  }

  /** The same for an import, where a host's adapter may be planned before it is there. */
  public static CablingPlan withHostsToCome(List<SheetRow> rows, Inventory inventory) {
    CablingPlan plain = of(rows, inventory);
    List<KnownNode> awaited = new HostsToCome(inventory).adaptersOf(plain);
    if (awaited.isEmpty()) {
      return plain;
    }
    CablingPlan plan = of(rows, inventory.against(inventory.baseline().withNodes(awaited)));
    plan.awaited.addAll(awaited);
    return plan;
  }

  private static CablingPlan of(
      List<SheetRow> rows, Inventory inventory, EndMatcher matcher, PortLabel.Counting counting) {
    CablingPlan plan =
        new CablingPlan(
            new LinkedHashMap<>(),
            new ArrayList<>(),
            new HashMap<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            rows.size());
    for (SheetRow row : rows) {
      plan.add(row, matcher.match(row.from(), counting), matcher.match(row.to(), counting));
    }
    plan.dropConflicts(inventory.names());
    plan.locate(rows, matcher);
    return plan;
  }

  /** A line for each row that could not be used. */
  public List<String> unmatched() {
    return mismatches.stream().map(Mismatch::toString).toList();
  }

  /** The same, but summed up by cause where the lines would be too many to read. */
  public List<String> unmatchedInBrief() {
    return Mismatch.inBrief(mismatches, rows);
  }

  /** The baseline, with this plan's cables and places, and without the cables that it rules out. */
  public Baseline applyTo(Inventory before) {
    Inventory inventory = before.against(before.baseline().withNodes(awaited));
    List<PortId> extras =
        new PlanAudit(this, inventory).extras().stream().map(Link::first).toList();
    Baseline baseline = inventory.baseline().recabled(extras, cables.keySet());
    List<Guid> unplanned =
        inventory.differences().awaited().stream()
            .filter(guid -> baseline.cabledPorts(guid).isEmpty())
            .toList();
    return baseline.without(unplanned).with(baseline.remarks().located(locations));
  }

  private void add(SheetRow row, EndMatcher.Match from, EndMatcher.Match to) {
    if (from.port() != null && to.port() != null) {
      if (from.port().equals(to.port())) {
        mismatches.add(new Mismatch(row.row(), Cause.CONTRADICTION, "both ends are the same port"));
      } else {
        cables.putIfAbsent(new Link(from.port(), to.port()), row.row());
      }
      return;
    }
    mismatches.add(
        new Mismatch(
            row.row(),
            requireNonNull(from.port() == null ? from.cause() : to.cause()),
            Stream.of(from, to)
                .map(EndMatcher.Match::problem)
                .filter(problem -> !problem.isEmpty())
                .distinct()
                .collect(Collectors.joining("; "))));
    if (from.port() != null) {
      halves.add(new Half(row.row(), from.port(), to.absent() ? row.to() : null, to.device()));
    } else if (to.port() != null) {
      halves.add(new Half(row.row(), to.port(), from.absent() ? row.from() : null, from.device()));
    }
  }

  private void dropConflicts(Names names) {
    Map<PortId, List<Link>> byPort = new LinkedHashMap<>();
    cables
        .keySet()
        .forEach(
            link ->
                link.ends()
                    .forEach(
                        end ->
                            byPort.computeIfAbsent(end, unused -> new ArrayList<>(1)).add(link)));
    byPort.values().removeIf(links -> links.size() == 1);
    byPort.forEach(
        (port, links) ->
            mismatches.add(
                new Mismatch(
                    Text.some(links, link -> "" + cables.get(link)),
                    Cause.CONTRADICTION,
                    "different cables for " + names.show(port))));
    for (Link link : byPort.values().stream().flatMap(List::stream).distinct().toList()) {
      String row = requireNonNull(cables.remove(link));
      link.ends().forEach(end -> halves.add(new Half(row, end, null, "")));
    }
  }

  /** A node that the sheet puts in two racks, or at two heights, is given neither. */
  private void locate(List<SheetRow> rows, EndMatcher matcher) {
    Set<Guid> disputed = new HashSet<>();
    for (SheetRow row : rows) {
      for (SheetRow.End end : List.of(row.from(), row.to())) {
        Location place =
            new Location(end.rack(), end.height().replaceFirst("(?i)^R?U\\s*|\\s*U$|\\.0$", ""));
        boolean told = false;
        for (Guid guid : place.toString().isEmpty() ? List.<Guid>of() : matcher.nodesAt(end)) {
          Location before = locations.get(guid);
          if (before != null && !before.agreesWith(place) && disputed.add(guid) && !told) {
            told = true;
            mismatches.add(
                new Mismatch(
                    row.row(),
                    Cause.CONTRADICTION,
                    end.device()
                        + " is in "
                        + place
                        + " here, and in "
                        + before
                        + " above, so its location is left unknown"));
          } else if (before == null || before.toString().length() < place.toString().length()) {
            locations.put(guid, place);
          }
        }
      }
    }
    locations.keySet().removeAll(disputed);
  }
}
