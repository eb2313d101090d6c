package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;

/** Cables that took errors, and have since been unplugged to go elsewhere or to make room. */
final class FormerCables {
  private FormerCables() {}

  /**
   * Whether the finding of such a cable stays open, since the host may have taken the cable to its
   * new port. The finding stays while the unplugging is remembered, which an accept or a repair
   * ends. It closes if an end has errors on its new link, because those locate the fault better.
   */
  static boolean keepsItsErrors(Situation situation, Link cable) {
    Inventory inventory = situation.inventory();
    return !cable.equals(inventory.baseline().lastCable(cable.first()))
        && !situation.dropsOf(cable).all().isEmpty()
        && cable.ends().noneMatch(end -> inventory.replacements().heirs().containsKey(end.node()))
        && cable.ends().noneMatch(end -> inventory.hasPeer(end) && hasErrors(situation, end));
  }

  private static boolean hasErrors(Situation situation, PortId port) {
    return Counter.ALL.stream()
        .filter(counter -> counter.error() && counter != Counter.LINK_DOWNED)
        .anyMatch(
            counter ->
                situation.snapshot().counters().increase(port, counter, situation.now()) > 0);
  }
}
