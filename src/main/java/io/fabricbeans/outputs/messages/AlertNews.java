package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.findings.Announcements;
import io.fabricbeans.state.AlertChange;
import io.fabricbeans.state.MessageOutbox;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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

  /** For people. Each opening that they are told of has one end, and nothing else has one. */
  MessageOutbox ofAnnounced() {
    Map<List<String>, Integer> positions = new HashMap<>();
    for (int i = 0; i < outbox.told().size(); i++) {
      int position = i;
      members(outbox.told().get(i)).forEach(member -> positions.put(member, position));
    }
    Set<Integer> matched = new HashSet<>();
    for (AlertFacts alert : open.announced()) {
      Optional<Integer> known =
          members(alert)
              .flatMap(member -> Stream.ofNullable(positions.get(member)))
              .filter(each -> !matched.contains(each))
              .findFirst();
      if (known.isPresent()) {
        matched.add(known.get());
        follow(outbox.told().get(known.get()), alert);
      } else if (reaches(alert)) {
        tell(AlertChange.Type.OPENED, alert);
      }
    }
    for (int i = 0; i < outbox.told().size(); i++) {
      if (!matched.contains(i)) {
        AlertFacts known = outbox.told().get(i);
        keepOrEnd(known, open.left(known));
      }
    }
    return outbox.after(told, changes);
  }

  /** For Alertmanager, to which an alert at another status is another, and a silenced one over. */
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
      keepOrEnd(known, members(known).anyMatch(present::contains) ? Map.of() : left);
    }
    return outbox.after(told, changes);
  }

  /** What tells Alertmanager's alerts apart. */
  static List<Object> identity(AlertFacts fault) {
    return List.of(fault.fabric(), fault.id(), fault.status());
  }

  private void follow(AlertFacts known, AlertFacts alert) {
    Map<String, AlertFacts.Member> members = new HashMap<>(open.left(known));
    members.putAll(alert.members());
    AlertFacts current = alert.continuing(known.id(), known.since()).with(members);
    if (!reaches(alert)) {
      if (members.values().stream().allMatch(each -> each.status().compareTo(lowest) < 0)) {
        tell(AlertChange.Type.EASED, current);
      } else {
        told.add(known.with(members));
      }
    } else if (alert.members().entrySet().stream()
        .anyMatch(each -> isNews(known, each.getKey(), each.getValue()))) {
      tell(AlertChange.Type.WORSENED, current);
    } else if (alert.members().keySet().stream()
        .map(known.members()::get)
        .anyMatch(each -> each != null && each.silenced())) {
      tell(AlertChange.Type.UNSILENCED, current);
    } else {
      told.add(known.with(members));
    }
  }

  private static boolean isNews(AlertFacts known, String id, AlertFacts.Member member) {
    AlertFacts.Member before = known.members().get(id);
    return before == null
        ? Announcements.worsensByJoining(known.status(), member.kind(), member.status())
        : Announcements.isGraver(before.kind(), before.status(), member.kind(), member.status());
  }

  private void keepOrEnd(AlertFacts known, Map<String, AlertFacts.Member> left) {
    if (left.isEmpty()) {
      tell(AlertChange.Type.ENDED, known);
    } else {
      told.add(known.with(left));
    }
  }

  private void tell(AlertChange.Type type, AlertFacts alert) {
    changes.add(new AlertChange(type, now, alert));
    if (!type.isEnd()) {
      told.add(alert);
    }
  }

  private boolean reaches(AlertFacts alert) {
    return alert.status().compareTo(lowest) >= 0;
  }

  private static Stream<List<String>> members(AlertFacts alert) {
    return alert.members().keySet().stream().map(id -> List.of(alert.fabric(), id));
  }
}
