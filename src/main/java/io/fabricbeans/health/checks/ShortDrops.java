package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.LinkQuality;
import io.fabricbeans.snapshot.links.Drops;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hosts' stable links that dropped and soon came back. That ends jobs, so the host's check warns.
 */
final class ShortDrops {

  private ShortDrops() {}

  static List<Finding> findings(Situation situation) {
    Inventory inventory = situation.inventory();
    return situation
        .snapshot()
        .history()
        .droppedLinks(inventory)
        .filter(link -> link.ends().anyMatch(end -> isSoundAdapterPort(inventory, end, link)))
        .flatMap(link -> Stream.ofNullable(finding(situation, link)))
        .toList();
  }

  private static @Nullable Finding finding(Situation situation, Link link) {
    Drops drops = situation.dropsOf(link);
    Instant at = drops.interruptedAt();
    if (at == null || drops.flapping()) {
      return null;
    }
    String text =
        "went down for a moment and came back"
            + LinkQuality.downReasons(link, situation.inventory().topology());
    return Finding.of(Kind.SHORT_DROP, Subject.of(link), Status.WARNING, text).startedAt(at);
  }

  /** A link that came back slow, or in another port, has a finding that says so. */
  private static boolean isSoundAdapterPort(Inventory inventory, PortId id, Link link) {
    Port port = inventory.isSwitch(id.node()) ? null : inventory.topology().port(id);
    return port != null
        && port.peer() != null
        && port.link().active()
        && link.equals(inventory.linkAt(id))
        && !inventory.degraded(port)
        && !inventory.differences().moved().contains(link);
  }
}
