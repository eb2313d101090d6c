package io.fabricbeans.health.plans;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.audit.Shape;
import io.fabricbeans.snapshot.baseline.AwaitedAdapters;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.fabricbeans.snapshot.baseline.Targets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the adapters that a sheet plans for empty switch ports, and that the fabric lacks. */
final class HostsToCome {
  private final Inventory inventory;
  private final Targets targets;
  private final Set<String> hostFamilies;

  HostsToCome(Inventory inventory) {
    this.inventory = inventory;
    this.targets = new Targets(inventory);
    this.hostFamilies =
        inventory.names().hosts().keySet().stream()
            .map(Shape::familyOf)
            .collect(Collectors.toSet());
  }

  List<KnownNode> adaptersOf(CablingPlan plan) {
    return plan.halves().stream()
        .filter(half -> inventory.isSwitch(half.port().node()) && !inventory.hasPeer(half.port()))
        .flatMap(half -> Stream.ofNullable(nameOf(half)))
        .flatMap(name -> AwaitedAdapters.named(name).stream())
        .toList();
  }

  /** Null unless the row's other end is absent, and is clearly a host's adapter and no switch. */
  private @Nullable String nameOf(CablingPlan.Half half) {
    SheetRow.End end = half.absent();
    if (end == null) {
      return null;
    }
    if (AwaitedAdapters.isFullName(end.device())) {
      return end.device();
    }
    String adapter = half.device().isEmpty() ? EndMatcher.adapterIn(end) : half.device();
    String name = hostOf(end) + " " + adapter;
    if (AwaitedAdapters.isFullName(name)) {
      return name;
    }
    String ordinal = adapter.isEmpty() ? "" : EndMatcher.ordinalIn(adapter);
    boolean host = !end.adapter().isEmpty() || hostFamilies.contains(Shape.familyOf(end.device()));
    return !host || ordinal == null || end.device().contains(" ") || targets.knows(end.device())
        ? null
        : (end.device() + " " + ordinal).strip();
  }

  /** As the fabric spells it, if it is there. */
  private String hostOf(SheetRow.End end) {
    return targets.knows(end.device())
        ? requireNonNullElse(
            inventory.names().host(targets.nodes(end.device()).get(0)), end.device())
        : end.device();
  }
}
