package io.fabricbeans.health.checks;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.model.Durations;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.List;

/** Whether there is evidence that a host can run jobs. That no rule has fired is not enough. */
public final class HostReadiness {
  private HostReadiness() {}

  /**
   * Whether all of the host's expected adapters were read lately, are Active at their rate, and
   * have no CRITICAL or UNKNOWN finding, silenced or not. A host whose partitions let it reach no
   * other host is not ready, even if that was accepted.
   */
  public static boolean isReady(Verdicts verdicts, String host) {
    Verdicts unsilenced = verdicts.ignoringSilences();
    Situation situation = unsilenced.situation();
    List<Guid> adapters = situation.inventory().adaptersOf(host);
    return situation.doubt() == null
        && adapters.stream().anyMatch(adapter -> isSurelyTheHosts(situation.inventory(), adapter))
        && adapters.stream().allMatch(adapter -> serves(situation, adapter))
        && unsilenced
            .node(host, Selection.ofNodes(situation.names().adaptersOf(host)), Limits.NONE)
            .findings()
            .map(Finding::status)
            .noneMatch(status -> status == Status.CRITICAL || status == Status.UNKNOWN);
  }

  /** Says that a link of the host has not been up for long enough to be ready, or is empty. */
  public static String settling(Situation situation, String host) {
    return situation
        .inventory()
        .cablesOf(Selection.ofNodes(situation.inventory().adaptersOf(host)))
        .filter(situation::inGrace)
        .findFirst()
        .map(
            link ->
                "came up less than "
                    + Durations.show(situation.thresholdsAt(link.first()).linkGrace())
                    + " ago: "
                    + situation.names().show(link))
        .orElse("");
  }

  /** An unnamed adapter in the port of the host's last one may be another machine's. */
  private static boolean isSurelyTheHosts(Inventory inventory, Guid adapter) {
    return inventory.names().namesItsHost(adapter)
        || inventory.baseline().node(adapter).host() != null;
  }

  private static boolean serves(Situation situation, Guid adapter) {
    List<PortId> ends =
        situation
            .inventory()
            .cablesOf(Selection.ofNodes(List.of(adapter)))
            .flatMap(Link::ends)
            .toList();
    return !ends.isEmpty() && ends.stream().allMatch(end -> serves(situation, end));
  }

  private static boolean serves(Situation situation, PortId end) {
    Inventory inventory = situation.inventory();
    Port port = inventory.topology().port(end);
    return port != null
        && port.peer() != null
        && port.link().active()
        && !inventory.degraded(port)
        && !situation.inGrace(end)
        && !PartitionsExamination.review(situation).alone().contains(end)
        && (inventory.isSwitch(end.node()) || situation.snapshot().countersLive(end));
  }
}
