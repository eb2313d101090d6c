package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the open alerts against what a receiver has been told. Going by the state, and not by
 * events, makes it right after any restart, silence or change of settings.
 */
final class AlertNews {
  private final MessageOutbox outbox;
  private final OpenAlerts open;
  private final Status lowest;
  private final Instant now;
  private final List<AlertFacts> told = new ArrayList<>();
  private final List<AlertChange> changes = new ArrayList<>();

  AlertNews(MessageOutbox outbox, OpenAlerts open, Status lowest, Instant now) {
    this.outbox = outbox;
    this.open = open;
    this.lowest = lowest;
    this.now = now;
  }

  /** For people. Each alert that they are told of gets one end, and no other alert gets any. */
  MessageOutbox ofAnnounced() {
    Map<List<String>, Integer> positions = new HashMap<>();
    for (int i = 0; i < outbox.told().size(); i++) {
      int position = i;
      members(outbox.told().get(i)).forEach(member -> positions.put(member, position));
    }
    Map<Integer, AlertFacts> continued = new HashMap<>();
    for (AlertFacts alert : open.announced().stream().sorted(AlertFacts.WORST_FIRST).toList()) {
      Optional<Integer> known =
          members(alert)
              .flatMap(member -> Stream.ofNullable(positions.get(member)))
              .min(Comparator.naturalOrder());
      if (known.isPresent()) {
        continued.merge(known.get(), alert, AlertFacts::and);
      } else if (reaches(alert)) {
        tell(AlertChange.Type.OPENED, alert);
      }
    }
    for (int i = 0; i < outbox.told().size(); i++) {
      AlertFacts known = outbox.told().get(i);
      AlertFacts alert = continued.get(i);
      Map<String, AlertFacts.Member> left = open.left(known);
      if (alert != null) {
        follow(known, alert, left);
      } else if (left.isEmpty()) {
        end(AlertChange.Type.ENDED, known, known);
      } else {
        keep(known, left);
      }
    }
    return outbox.after(told, changes);
  }

  /** For Alertmanager. There a change of status makes a new alert, and a silence ends the alert. */
  MessageOutbox ofFaults() {
    Map<List<Object>, AlertFacts> before = new LinkedHashMap<>();
    outbox.told().forEach(each -> before.put(identity(each), each));
    for (AlertFacts fault : open.faults().stream().filter(this::reaches).toList()) {
      if (before.remove(identity(fault)) == null) {
        tell(AlertChange.Type.OPENED, fault);
      } else {
        told.add(fault);
      }
    }
    Set<List<String>> present =
        open.faults().stream().flatMap(AlertNews::members).collect(Collectors.toSet());
    for (AlertFacts known : before.values()) {
      Map<String, AlertFacts.Member> left = new HashMap<>(open.left(known));
      left.values().removeIf(AlertFacts.Member::silenced);
      if (left.isEmpty() || members(known).anyMatch(present::contains)) {
        changes.add(new AlertChange(AlertChange.Type.ENDED, now, known, null, ""));
      } else {
        told.add(known.with(left));
      }
    }
    return outbox.after(told, changes);
  }

  /** What tells Alertmanager's alerts apart. */
  static List<Object> identity(AlertFacts fault) {
    return List.of(fault.fabric(), fault.id(), fault.status());
  }

  private void follow(AlertFacts known, AlertFacts alert, Map<String, AlertFacts.Member> left) {
    Map<String, AlertFacts.Member> members = new HashMap<>(left);
    members.putAll(alert.members());
    AlertFacts current = alert.continuing(known.id(), known.since()).with(members);
    AlertChange.Type news;
    if (reaches(alert)) {
      news = AlertTurn.of(known, alert, left, open);
    } else {
      boolean below =
          members.values().stream().allMatch(each -> each.status().compareTo(lowest) < 0);
      news = below && reaches(known) ? AlertChange.Type.EASED : null;
    }
    if (news == AlertChange.Type.EASED) {
      end(news, current, known);
    } else if (news != null) {
      tell(news, current);
    } else {
      // What was told of each part stands, so that a later look can tell how it differs.
      members.putAll(left);
      keep(known, members);
    }
  }

  /** A part that was told as down stays a member, until the receiver has heard that it is back. */
  private void keep(AlertFacts known, Map<String, AlertFacts.Member> left) {
    Map<String, AlertFacts.Member> members = new HashMap<>(known.members());
    members.values().removeIf(each -> each.reach() != AlertFacts.Reach.DOWN);
    members.putAll(left);
    told.add(known.with(members));
  }

  private void end(AlertChange.Type type, AlertFacts alert, AlertFacts known) {
    changes.add(new AlertChange(type, now, alert, alert.over(), open.stillDown().apply(known)));
  }

  private void tell(AlertChange.Type type, AlertFacts alert) {
    boolean up = type == AlertChange.Type.UP_AGAIN;
    changes.add(
        new AlertChange(type, now, alert, alert.over(), up ? open.stillDown().apply(alert) : ""));
    told.add(AlertTurn.asTold(alert, open));
  }

  private boolean reaches(AlertFacts alert) {
    return alert.status().compareTo(lowest) >= 0;
  }

  private static Stream<List<String>> members(AlertFacts alert) {
    return alert.members().keySet().stream().map(id -> List.of(alert.fabric(), id));
  }
}
