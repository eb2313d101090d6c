package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.links.PortHistory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Switches that went away and came back, whether a sweep saw it or only their links' counters did.
 */
final class SwitchRestarts {

  private SwitchRestarts() {}

  static List<Finding> findings(Situation situation) {
    Instant now = situation.now();
    Map<Guid, List<Instant>> unseen = new HashMap<>();
    situation
        .snapshot()
        .history()
        .ports()
        .forEach(
            (port, history) -> {
              if (history.droppedLately(now)) {
                List<Instant> restarts = history.drops(PortHistory.Cause.OWN_SWITCH_RESTARTED, now);
                if (port.isNode() || !restarts.isEmpty()) {
                  unseen.merge(
                      port.node(),
                      restarts,
                      BinaryOperator.maxBy(Comparator.comparingInt(List::size)));
                }
              }
            });
    List<Finding> findings = new ArrayList<>();
    unseen.forEach(
        (guid, retrainings) -> {
          PortHistory own = situation.snapshot().history().of(PortId.ofNode(guid));
          // The links of a switch that has just come train again as the manager sets them up.
          List<Instant> restarts =
              retrainings.stream()
                  .filter(
                      at ->
                          own == null
                              || at.isBefore(own.changedAt())
                              || at.isAfter(
                                  own.changedAt().plus(situation.thresholds().linkGrace())))
                  .toList();
          List<Instant> times =
              Stream.concat(
                      restarts.stream(),
                      own == null
                          ? Stream.empty()
                          : own.drops(PortHistory.Cause.SWITCH_LOST, now).stream())
                  .sorted()
                  .toList();
          // One long absence, and one that still lasts, are the topology check's.
          boolean gone =
              own != null && !own.linked() && !own.droppedWithin(PortHistory.SHORT_DROP, now);
          if (!gone
              && (times.size() > 1
                  || !restarts.isEmpty()
                  || (own != null && own.shortDrop(now) != null && isBack(situation, guid)))) {
            findings.add(finding(situation, guid, times));
          }
        });
    return findings;
  }

  /** Whether it has the cables again that went with it. If not, those are the finding. */
  private static boolean isBack(Situation situation, Guid guid) {
    Inventory inventory = situation.inventory();
    return inventory.topology().node(guid) != null
        && inventory.differences().down().stream()
            .filter(link -> link.ends().anyMatch(end -> end.node().equals(guid)))
            .allMatch(
                link ->
                    situation
                        .snapshot()
                        .since(link)
                        .plus(PortHistory.SHORT_DROP)
                        .isBefore(situation.snapshot().since(PortId.ofNode(guid))));
  }

  private static Finding finding(Situation situation, Guid guid, List<Instant> times) {
    boolean flapping =
        times.size() >= PortHistory.FLAP_DROPS
            && times.get(times.size() - 1).plus(PortHistory.FLAP_WINDOW).isAfter(situation.now());
    String text =
        "all its links went down and came back"
            + (times.size() == 1 ? "" : " " + times.size() + " times")
            + (flapping ? ", flapping" : "");
    Set<Guid> adapters =
        situation.inventory().baseline().farEnds(guid).stream()
            .filter(far -> !situation.inventory().isSwitch(far.node()))
            .filter(far -> situation.cableOf(far).stream().anyMatch(end -> end.node().equals(guid)))
            .map(PortId::node)
            .collect(Collectors.toSet());
    return Finding.of(
            Kind.LINKS_RESTARTED,
            Subject.of(guid),
            flapping ? Status.CRITICAL : Status.WARNING,
            text)
        .startedAt(times.get(0))
        .sufferedBy(adapters);
  }
}
