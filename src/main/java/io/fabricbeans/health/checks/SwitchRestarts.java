package io.fabricbeans.health.checks;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.links.Cause;
import io.fabricbeans.snapshot.links.Drop;
import io.fabricbeans.snapshot.links.Drops;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.PortHistory;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Switches that went away and came back, whether a sweep saw it or only their links' counters did.
 */
final class SwitchRestarts {

  private SwitchRestarts() {}

  static List<Finding> findings(Situation situation) {
    return situation
        .snapshot()
        .history()
        .droppedSwitches()
        .flatMap(guid -> Stream.ofNullable(judge(situation, guid)))
        .toList();
  }

  private static @Nullable Finding judge(Situation situation, Guid guid) {
    LinkHistory history = situation.snapshot().history();
    Drops drops = history.dropsOfSwitch(guid, situation.now());
    PortHistory own = history.of(PortId.ofNode(guid));
    // The topology check reports a switch that is still away.
    if (own != null && !own.linked() && !drops.justNow()) {
      return null;
    }
    // The links of a switch that has just come train again as the manager sets them up.
    List<Instant> restarts =
        drops.times(Cause.SWITCH_RESTART::equals).stream()
            .filter(
                at ->
                    own == null
                        || at.isBefore(own.changedAt())
                        || at.isAfter(
                            own.changedAt()
                                .plus(situation.thresholdsAt(PortId.ofNode(guid)).linkGrace())))
            .toList();
    List<Instant> times =
        Stream.concat(restarts.stream(), drops.times(Cause::blamesTheLink).stream())
            .sorted()
            .toList();
    return times.size() > 1
            || !restarts.isEmpty()
            || (drops.interruptedAt() != null && isBack(situation, guid))
        ? finding(situation, guid, times)
        : null;
  }

  /**
   * Whether the switch is back with all the cables that went down with it. If some are still down,
   * those cables are reported instead.
   */
  private static boolean isBack(Situation situation, Guid guid) {
    Inventory inventory = situation.inventory();
    return inventory.topology().node(guid) != null
        && inventory.differences().down().stream()
            .filter(link -> link.touches(guid))
            .allMatch(
                link ->
                    situation
                        .snapshot()
                        .since(link)
                        .plus(Drop.SHORT)
                        .isBefore(situation.snapshot().since(PortId.ofNode(guid))));
  }

  private static Finding finding(Situation situation, Guid guid, List<Instant> times) {
    boolean flapping =
        times.size() >= Drops.FLAP_DROPS
            && times.get(times.size() - 1).plus(Drops.FLAP_WINDOW).isAfter(situation.now());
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
