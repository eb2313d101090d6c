package io.fabricbeans.monitor.sweeps;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.snapshot.Managers;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.LinkQuality;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.links.Cause;
import io.fabricbeans.snapshot.links.LinkHistory;
import io.fabricbeans.snapshot.links.TopologyChange;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells what a sweep changed, one event for each cable, node or manager. */
final class ChangeEvents {
  private final RecordedSweep sweep;
  private final EventLog events;
  private final Names names;
  private final Instant now;
  private final Set<Map.Entry<String, Link>> told = new HashSet<>();

  private ChangeEvents(RecordedSweep sweep, EventLog events, Instant now) {
    this.sweep = sweep;
    this.events = events;
    this.names = sweep.after().names();
    this.now = now;
  }

  /** The first discovery changes nothing: it only shows what was there. */
  static void tell(RecordedSweep sweep, EventLog events, Instant now) {
    if (!sweep.firstSight()) {
      ChangeEvents changes = new ChangeEvents(sweep, events, now);
      changes.nodes();
      sweep.change().ports().forEach(changes::link);
      sweep.downed().forEach(changes::bounce);
      changes.managers();
    }
  }

  /** Whether a link between switches came, went or changed, which moves the costs between them. */
  static boolean touchesSwitchLinks(RecordedSweep sweep) {
    Inventory inventory = sweep.after().inventory();
    return !sweep.firstSight()
        && sweep.change().ports().stream()
            .filter(port -> inventory.isSwitch(port.id().node()))
            .anyMatch(
                port ->
                    (port.wasActive()
                            && inventory.isSwitch(requireNonNull(port.oldPeer()).node())
                            && (port.wentDown() || port.newPeer() == null))
                        || (port.becameActive()
                            && inventory.isSwitch(requireNonNull(port.newPeer()).node())));
  }

  private void nodes() {
    for (Guid guid : sweep.change().vanished()) {
      if (sweep.after().inventory().differences().unread().containsKey(guid)) {
        continue;
      }
      events.emit(
          EventTypes.NODE_VANISHED,
          names.show(guid) + " cannot be reached",
          PortId.ofNode(guid),
          !sweep.after().inventory().isSwitch(guid));
    }
    for (Guid guid : sweep.change().appeared()) {
      boolean known = sweep.before().inventory().baseline().nodes().containsKey(guid);
      events.emit(
          EventTypes.NODE_APPEARED,
          names.show(guid) + (known ? " is back" : " is new"),
          PortId.ofNode(guid),
          !sweep.after().inventory().isSwitch(guid));
    }
  }

  private void link(TopologyChange.PortChange port) {
    PortId oldPeer = port.oldPeer();
    Port after = port.after();
    // Of a cable whose ends are both out of reach, nothing is known.
    if (after == null) {
      return;
    }
    if (oldPeer != null && sweep.change().showsDrop(port)) {
      Link link = new Link(port.id(), oldPeer);
      once(EventTypes.LINK_DOWN, link, "down", port.id());
      flapping(link, port.id());
    }
    if (after.peer() == null) {
      return;
    }
    Link link = new Link(port.id(), after.peer());
    // One end may be seen to be Active a sweep before the other.
    if (port.becameActive()
        && requireNonNull(sweep.after().topology().peerOf(after)).link().active()) {
      once(EventTypes.LINK_UP, link, "up at " + after.link().rate(), port.id());
    }
    degraded(port, after, link);
  }

  private void degraded(TopologyChange.PortChange port, Port after, Link link) {
    Inventory inventory = sweep.after().inventory();
    Port before = port.before();
    if (inventory.degraded(after)
        && (before == null
            || !sweep.before().inventory().degraded(before)
            || !Objects.equals(before.link().rate(), after.link().rate())
            || port.wentDown())) {
      once(EventTypes.LINK_DEGRADED, link, inventory.shortfall(after), port.id());
    }
    if (LinkQuality.low(after) && (before == null || !LinkQuality.low(before))) {
      once(EventTypes.LINK_DEGRADED, link, LinkQuality.describe(after, names), port.id());
    }
  }

  /** A link that went down and came back between two sweeps. */
  private void bounce(PortId port) {
    Link link = sweep.after().inventory().linkAt(port);
    LinkHistory history = sweep.after().history();
    if (link != null
        && history.dropCount(port) > sweep.before().history().dropCount(port)
        && history.dropsOf(link, now).times(Cause::blamesTheLink).contains(now)) {
      if (once(EventTypes.LINK_DOWN, link, "went down between two polls", port)) {
        once(EventTypes.LINK_UP, link, "came back between two polls", port);
      }
      flapping(link, port);
    }
  }

  private void flapping(Link link, PortId port) {
    if (sweep.after().history().dropsOf(link, now).flapping()
        && !sweep.before().history().dropsOf(link, now).flapping()) {
      once(EventTypes.LINK_FLAPPING, link, "flapping", port);
    }
  }

  private void managers() {
    Managers managers = sweep.after().managers();
    if (!Managers.states(managers.now()).equals(Managers.states(sweep.before().managers().now()))) {
      String states =
          managers.all().stream()
              .map(each -> names.show(each.node()) + " is " + each.state().label())
              .collect(Collectors.joining(", "));
      events.emit(
          EventTypes.SM_CHANGED,
          states.isEmpty() ? "there is no subnet manager" : states,
          null,
          managers.all().stream()
              .map(each -> PortId.ofNode(each.node()))
              .collect(Collectors.toSet()),
          false);
    }
  }

  private boolean once(String type, Link link, String what, PortId port) {
    boolean fresh = told.add(Map.entry(type, link));
    if (fresh) {
      events.emit(
          type,
          names.show(link) + ": " + what,
          port,
          link.ends().collect(Collectors.toSet()),
          !type.equals(EventTypes.LINK_FLAPPING)
              && !sweep.after().inventory().betweenSwitches(link));
    }
    return fresh;
  }
}
