package io.fabricbeans.monitor.operations;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.snapshot.Silence;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Closes a repair in one step. */
public final class Repairs {
  private final SnapshotHolder holder;
  private final Sweeper sweeper;

  public Repairs(SnapshotHolder holder, Sweeper sweeper) {
    this.holder = holder;
    this.sweeper = sweeper;
  }

  /**
   * Clears the errors at both ends of the target's cables, forgives their drops and traps, and ends
   * the silences that cover nothing else.
   *
   * @throws IllegalStateException while one of the links is down or slow
   */
  public String close(String target, boolean dryRun, String who) {
    Inventory before = holder.snapshot().inventory();
    Selection selection = holder.snapshot().targets().resolve(target);
    if (selection.all()) {
      throw new IllegalArgumentException("name what was repaired: a cable, a host or a switch");
    }
    Set<PortId> ends =
        cables(before, selection, target).stream().flatMap(Link::ends).collect(Collectors.toSet());
    if (!dryRun) {
      reread(ends.stream().map(PortId::node).collect(Collectors.toSet()));
    }
    Snapshot reread = holder.snapshot();
    Inventory inventory = reread.inventory();
    List<Link> cables = cables(inventory, selection, target);
    List<String> faults = cables.stream().flatMap(link -> fault(reread, link).stream()).toList();
    if (!faults.isEmpty()) {
      throw new IllegalStateException(
          "not repaired, so nothing has changed: " + Text.some(faults, fault -> fault));
    }
    Selection both =
        new Selection(
            false,
            selection.nodes(),
            cables.stream().flatMap(Link::ends).collect(Collectors.toSet()));
    Predicate<Silence> over =
        silence -> silence.holds(holder.now()) && both.includes(silence.selection());
    List<Silence> ended =
        holder.snapshot().interventions().silences().stream().filter(over).toList();
    String what =
        Text.some(cables, inventory.names()::show)
            + ": errors cleared at both ends, drops forgiven"
            + (ended.isEmpty()
                ? ""
                : ", silence of " + Text.some(ended, Silence::target) + " ended");
    if (dryRun) {
      return "Dry run of closing the repair of " + what + ".";
    }
    String reset =
        new CounterResets(holder, sweeper).reset(Selection.ofPorts(both.ports()), true, who);
    both.ports().forEach(holder.ledger()::pardon);
    Set<PortId> forgiven =
        Stream.concat(both.ports().stream(), selection.nodes().stream().map(PortId::ofNode))
            .collect(Collectors.toSet());
    Snapshot after =
        holder.update(
            snapshot ->
                snapshot
                    .with(
                        snapshot
                            .interventions()
                            .withSilences(
                                snapshot.interventions().silences().stream()
                                    .filter(over.negate())
                                    .toList()))
                    .withDropsForgiven(forgiven)
                    .mended(both, holder.now()));
    record(cables, what, who);
    return "Closed the repair of "
        + what
        + ". "
        + reset
        + stillSilenced(after, both)
        + holder.commit();
  }

  private static List<Link> cables(Inventory inventory, Selection selection, String target) {
    List<Link> cables = inventory.presentCablesOf(selection).toList();
    if (cables.isEmpty()) {
      throw new IllegalArgumentException("'" + Text.oneLine(target) + "' has no cable");
    }
    return cables;
  }

  private String stillSilenced(Snapshot snapshot, Selection repaired) {
    List<Silence> wider =
        snapshot.interventions().silencesAt(holder.now()).stream()
            .filter(silence -> repaired.ports().stream().anyMatch(silence.selection()::covers))
            .toList();
    return wider.isEmpty()
        ? ""
        : " The wider silence of " + Text.some(wider, Silence::target) + " goes on.";
  }

  private void reread(Set<Guid> nodes) {
    WorkQueue.await(
        sweeper.submit(() -> "" + sweeper.sweep(Sweeps.Kind.REFRESH, nodes).sweeps().count()));
  }

  private static Optional<String> fault(Snapshot snapshot, Link link) {
    Inventory inventory = snapshot.inventory();
    Port port = inventory.topology().port(link.first());
    String name = inventory.names().show(link);
    if (port == null || !link.second().equals(port.peer())) {
      return Optional.of(
          name
              + (snapshot.interventions().disabledOn(link) == null
                  ? " is down"
                  : " is disabled (run 'fabricbeans port enable')"));
    }
    if (inventory.degraded(port)) {
      return Optional.of(name + " is slow, at " + inventory.shortfall(port));
    }
    return inventory.differences().inactive().contains(link)
        ? Optional.of(name + " is not Active yet")
        : Optional.empty();
  }

  private void record(List<Link> cables, String what, String who) {
    Set<PortId> about = cables.stream().map(Link::first).collect(Collectors.toSet());
    holder
        .events()
        .audit(
            EventTypes.CABLE_REPAIRED,
            "Closed the repair of " + what,
            cables.get(0).first(),
            about,
            who);
  }
}
