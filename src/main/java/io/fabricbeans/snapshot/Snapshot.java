package io.fabricbeans.snapshot;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.baseline.SerialNumbers;
import io.fabricbeans.snapshot.baseline.Targets;
import io.fabricbeans.snapshot.congestion.Congestion;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistory;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import java.time.Instant;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that is known of one fabric at one moment. Getters, checks and pages read nothing else. */
public record Snapshot(
    Inventory inventory,
    CounterTable counters,
    LinkHistory history,
    Managers managers,
    Sweeps sweeps,
    Interventions interventions,
    PhysicalTable physical,
    RoutingState routing,
    Congestion congestion) {

  public Topology topology() {
    return inventory.topology();
  }

  public Names names() {
    return inventory.names();
  }

  /** Finds what an operator means, also by a serial number. */
  public Targets targets() {
    return new Targets(inventory, new SerialNumbers(inventory, this::serialNumberAt));
  }

  private @Nullable String serialNumberAt(PortId place) {
    return place.isNode()
        ? physical.node(place.node()).device().serialNumber()
        : physical.port(place).serialNumber();
  }

  public Waits waits() {
    return new Waits(inventory, congestion.ticks());
  }

  /** Since when the link in this port has been as it is, as far back as we have watched. */
  public Instant since(PortId port) {
    PortHistory known = history.of(port);
    return known == null ? sweeps.watchedSince() : known.changedAt();
  }

  /** The same for a cable. One end may be read before the other, so the later change counts. */
  public Instant since(Link link) {
    return link.ends()
        .map(history::of)
        .filter(Objects::nonNull)
        .map(PortHistory::changedAt)
        .max(Comparator.naturalOrder())
        .orElse(sweeps.watchedSince());
  }

  /** Whether the last poll read this port, and it still has its link. */
  public boolean countersLive(PortId id) {
    Port port = topology().port(id);
    Instant polledAt = sweeps.polledAt();
    return port != null
        && port.link().up()
        && sweeps.failure() == null
        && polledAt != null
        && (sweeps.image() != null || polledAt.equals(sweeps.countersAt()))
        && !sweeps.unread().contains(id);
  }

  public Snapshot with(Inventory next) {
    return new Snapshot(
        next, counters, history, managers, sweeps, interventions, physical, routing, congestion);
  }

  public Snapshot with(CounterTable next) {
    return new Snapshot(
        inventory, next, history, managers, sweeps, interventions, physical, routing, congestion);
  }

  public Snapshot with(Managers next) {
    return new Snapshot(
        inventory, counters, history, next, sweeps, interventions, physical, routing, congestion);
  }

  public Snapshot with(Sweeps next) {
    return new Snapshot(
        inventory, counters, history, managers, next, interventions, physical, routing, congestion);
  }

  public Snapshot with(Interventions next) {
    return new Snapshot(
        inventory, counters, history, managers, sweeps, next, physical, routing, congestion);
  }

  public Snapshot with(PhysicalTable next) {
    return new Snapshot(
        inventory, counters, history, managers, sweeps, interventions, next, routing, congestion);
  }

  public Snapshot with(RoutingState next) {
    return new Snapshot(
        inventory, counters, history, managers, sweeps, interventions, physical, next, congestion);
  }

  /** Once somebody has dealt with the selection, its findings close as soon as they are gone. */
  public Snapshot mended(Selection selection, Instant at) {
    return with(interventions.withMend(selection, at));
  }

  public Snapshot with(LinkHistory next) {
    return new Snapshot(
        inventory, counters, next, managers, sweeps, interventions, physical, routing, congestion);
  }

  /** With the recent drops of these ports no longer a finding. */
  public Snapshot withDropsForgiven(Set<PortId> ports) {
    return with(history.pardon(ports::contains));
  }
}
