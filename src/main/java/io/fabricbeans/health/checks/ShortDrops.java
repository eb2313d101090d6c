package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.LinkQuality;
import io.fabricbeans.snapshot.links.PortHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Hosts' stable links that dropped and soon came back. That ends jobs, so the host's check warns.
 */
final class ShortDrops {

  private ShortDrops() {}

  static List<Finding> findings(Situation situation) {
    List<Finding> findings = new ArrayList<>();
    Inventory inventory = situation.inventory();
    situation
        .snapshot()
        .history()
        .ports()
        .forEach(
            (id, history) -> {
              Instant at = history.shortDrop(situation.now());
              if (at == null
                  || inventory.isSwitch(id.node())
                  || history.flapping(situation.now())) {
                return;
              }
              Port port = situation.snapshot().topology().port(id);
              if (port != null
                  && port.peer() != null
                  && port.link().active()
                  && isAsExpected(inventory, port)
                  && !wholeHostDropped(situation, id, at)) {
                Link link = new Link(id, port.peer());
                String text =
                    "went down for a moment and came back"
                        + LinkQuality.downReasons(link, inventory.topology());
                findings.add(
                    Finding.of(Kind.SHORT_DROP, Subject.of(link), Status.WARNING, text)
                        .startedAt(at));
              }
            });
    return findings;
  }

  /** A link that came back slow, or in another port, has a finding that says so. */
  private static boolean isAsExpected(Inventory inventory, Port port) {
    return !inventory.degraded(port)
        && !inventory.differences().moved().contains(inventory.linkAt(port.id()));
  }

  /** When all of several adapters go together, it is their host that restarted, or its driver. */
  private static boolean wholeHostDropped(Situation situation, PortId port, Instant at) {
    String host = situation.names().host(port.node());
    List<Guid> adapters = host == null ? List.of() : situation.names().adaptersOf(host);
    return adapters.size() > 1
        && adapters.stream()
            .flatMap(guid -> situation.inventory().baseline().cabledPorts(guid).stream())
            .map(situation.snapshot().history()::of)
            .allMatch(
                other ->
                    other != null
                        && other.drops().stream()
                            .anyMatch(
                                drop ->
                                    Duration.between(drop.at(), at)
                                            .abs()
                                            .compareTo(PortHistory.SHORT_DROP)
                                        <= 0));
  }
}
