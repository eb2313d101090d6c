package io.fabricbeans.queries.work;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.formats.ManagedSwitch;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.health.plans.PortLabel;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Location;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.physical.KnownDevice;
import io.fabricbeans.state.history.FabricHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The technician's list.
 *
 * @param items worst first
 * @param notes what could not be looked at, so that the list may lack something
 */
public record Worklist(List<WorkItem> items, List<String> notes) {
  /** How far back the history is read, unless the caller says. A weekly fault shows four times. */
  public static final String USUAL_SPAN = "30d";

  /**
   * The cables and parts of a target.
   *
   * @throws IllegalStateException while the fabric's data cannot be trusted
   */
  public static Worklist of(
      Verdicts verdicts, FabricHistory history, TimeSpan span, String target) {
    return of(verdicts, history, span, target, (item, suspect) -> {});
  }

  /** The same, for a caller that also needs the suspect of which each item was made. */
  public static Worklist of(
      Verdicts verdicts,
      FabricHistory history,
      TimeSpan span,
      String target,
      BiConsumer<WorkItem, Suspect> madeOf) {
    Situation situation = verdicts.situation();
    if (situation.doubt() != null) {
      throw new IllegalStateException("no work can be listed: " + situation.doubt());
    }
    Inventory inventory = situation.inventory();
    Selection wanted = Shown.select(situation.snapshot(), target);
    List<String> notes = new ArrayList<>();
    for (FabricCheck check : FabricCheck.offeredIn(situation)) {
      Verdict verdict = verdicts.of(check);
      if (verdict.status() == Status.UNKNOWN
          && Kind.ofCheck(check.label()).stream().anyMatch(Handwork::isNeededFor)) {
        notes.add(check.label() + " is UNKNOWN: " + verdict.headline());
      }
    }
    PastFaults past = PastFaults.NONE;
    try {
      past = PastFaults.unrepaired(inventory, history, span);
    } catch (IllegalStateException unread) {
      notes.add("earlier faults are not known: " + unread.getMessage());
    }
    List<WorkItem> items = new ArrayList<>();
    for (Suspect suspect : Suspect.ranked(verdicts, past, any -> true)) {
      Link link = suspect.cable();
      boolean gone =
          suspect.worst() == null && link != null && !link.equals(inventory.linkAt(link.first()));
      if (suspect.needsWork() && !gone && isIn(wanted, suspect, inventory)) {
        WorkItem item = item(situation, suspect, items.size() + 1, span.to());
        items.add(item);
        madeOf.accept(item, suspect);
      }
    }
    return new Worklist(items, notes);
  }

  /** A host belongs to the switch that it is cabled to, as a cable belongs to both its ends. */
  private static boolean isIn(Selection wanted, Suspect suspect, Inventory inventory) {
    return wanted.all()
        || Stream.concat(
                suspect.selection(inventory).places().stream(),
                suspect.open().stream()
                    .filter(each -> each.kind().isAbsentAdapter())
                    .flatMap(Finding::ports))
            .anyMatch(wanted::covers);
  }

  private static WorkItem item(Situation situation, Suspect suspect, int rank, Instant now) {
    Snapshot snapshot = situation.snapshot();
    Selection selection = suspect.selection(snapshot.inventory());
    Finding worst = suspect.worst();
    List<PortId> ends = ends(snapshot.inventory(), suspect, selection);
    Pull pull = Pull.of(snapshot, selection);
    Instant since = suspect.since();
    return new WorkItem(
        rank,
        worst == null ? WorkItem.PAST : worst.status().name(),
        noun(snapshot.inventory(), suspect.piece().subject()),
        suspect.name(snapshot.names()),
        action(suspect),
        spot(snapshot, ends.get(0)),
        ends.size() < 2 ? null : spot(snapshot, ends.get(1)),
        suspect.evidence(snapshot, snapshot.names()::show, now),
        since == null ? null : Gaps.iso(since),
        worst == null
            ? situation.silenced(List.copyOf(selection.places()))
            : suspect.open().stream().allMatch(each -> each.silencedIn(situation)),
        (suspect.piece().part().isEmpty() ? "" : "only if the switch loses power: ") + pull.text(),
        HostList.compress(pull.hostsCutOff()));
  }

  /** A host with one cable is found by that cable's ends. */
  private static List<PortId> ends(Inventory inventory, Suspect suspect, Selection selection) {
    Link link = suspect.cable();
    if (suspect.piece().subject() instanceof Subject.OfHost) {
      List<Link> cables = inventory.cablesOf(selection).toList();
      link = cables.size() == 1 ? cables.get(0) : null;
    }
    return link != null
        ? inventory.names().ends(link)
        : List.of(Collections.min(selection.places()));
  }

  private static String action(Suspect suspect) {
    Finding worst = suspect.worst();
    if (worst == null) {
      return Kind.FLAPPING.advice();
    }
    // A switch that is blamed for its cables' errors is not mended by new cables.
    return (worst.cable() != null && suspect.cable() == null ? Kind.LOSSY : worst.kind()).advice();
  }

  private static String noun(Inventory inventory, Subject subject) {
    if (subject instanceof Subject.OfNode node) {
      return inventory.isSwitch(node.guid()) ? "switch" : "adapter";
    }
    return subject instanceof Subject.OfCable
        ? "cable"
        : subject instanceof Subject.OfHost ? "host" : "port";
  }

  private static WorkItem.Spot spot(Snapshot snapshot, PortId port) {
    Names names = snapshot.names();
    Location place = requireNonNullElse(names.location(port.node()), new Location("", ""));
    KnownDevice device = snapshot.physical().node(port.node()).device();
    CableIdentity plugged =
        port.isNode()
            ? new CableIdentity(null, device.partNumber(), device.serialNumber(), null, null)
            : requireNonNullElse(
                snapshot.physical().port(port).cable(),
                new CableIdentity(null, null, null, null, null));
    return new WorkItem.Spot(
        names.showPlace(port),
        place.rack().isEmpty() ? null : place.rack(),
        place.height().isEmpty() ? null : place.height(),
        port.isNode() ? null : label(snapshot.inventory(), port),
        plugged.type(),
        plugged.partNumber(),
        plugged.lengthMeters(),
        plugged.serialNumber());
  }

  /** With a word in front, since a spreadsheet takes a bare {@code 11/1} for a date. */
  private static @Nullable String label(Inventory inventory, PortId port) {
    KnownNode node = inventory.baseline().nodes().get(port.node());
    if (node == null || !node.isSwitch()) {
      return null;
    }
    return ManagedSwitch.of(node.description())
            .filter(chip -> chip.blade() > 0)
            .map(chip -> "blade " + chip.blade() + " U" + chip.chip() + " ")
            .orElse("")
        + "cage "
        + PortLabel.onFace(port.number(), node.hardware().portCount());
  }
}
