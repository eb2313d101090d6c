package io.fabricbeans.health;

import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.TargetMatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The links that a {@link ThresholdRule} is for: those of a target, those of a class, or those of
 * both.
 *
 * @param pinned what the target named when its fabric was saved; null to look that up
 */
public record RuleScope(
    @Nullable String target, @Nullable LinkClass links, @Nullable TargetMatch pinned) {

  /** What a link joins. */
  public enum LinkClass {
    BETWEEN_SWITCHES,
    TO_HOSTS
  }

  /** How a target names a link, from the widest way to the narrowest. */
  private enum Naming {
    ALL(0),
    RACK(1),
    NODE(2),
    PORT(3);

    private final int level;

    Naming(int level) {
      this.level = level;
    }
  }

  /**
   * How narrowly this scope names the link in a port, or a whole switch for port 0. A narrower
   * scope has a higher number. The number is negative if the scope does not cover the link.
   */
  int narrowness(Inventory inventory, PortId port) {
    Link link = inventory.linkAt(port);
    if (links != null
        && (link == null
            || inventory.betweenSwitches(link) != (links == LinkClass.BETWEEN_SWITCHES))) {
      return -1;
    }
    Naming naming = naming(inventory, link == null ? List.of(port) : link.ends().toList());
    return naming == null ? -1 : 2 * naming.level + (links == null ? 0 : 1);
  }

  /** This scope, no longer dependent on names, which an anonymized file replaces. */
  RuleScope pinnedTo(Inventory inventory) {
    return new RuleScope(target, links, match(inventory));
  }

  /** Null if there is no target. */
  public @Nullable TargetMatch match(Inventory inventory) {
    return pinned != null || target == null ? pinned : inventory.match(target);
  }

  private @Nullable Naming naming(Inventory inventory, List<PortId> ends) {
    TargetMatch match = match(inventory);
    if (match == null || match.named().all()) {
      return Naming.ALL;
    }
    if (ends.stream().anyMatch(match.named().ports()::contains)) {
      return Naming.PORT;
    }
    if (ends.stream().anyMatch(match.named()::covers)) {
      return Naming.NODE;
    }
    return ends.stream().anyMatch(match.inRacks()::covers) ? Naming.RACK : null;
  }
}
