package io.fabricbeans.outputs.messages;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.AlertFacts.Member;
import io.fabricbeans.health.alerts.AlertFacts.Reach;
import io.fabricbeans.health.findings.Announcements;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.state.AlertChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whether an alert that lasts is worth another message. What is worse is told at once. All else
 * waits until it has settled, so a cable that comes and goes is no stream of messages.
 */
final class AlertTurn {
  private AlertTurn() {}

  /**
   * Null if there is no news. {@code left} has those members of {@code known} that are still open.
   */
  static AlertChange.@Nullable Type of(
      AlertFacts known, AlertFacts alert, Map<String, Member> left, OpenAlerts open) {
    Map<String, Member> before = known.members();
    Map<String, Member> members = alert.members();
    if (members.entrySet().stream()
        .anyMatch(each -> isWorse(known, before.get(each.getKey()), each.getValue()))) {
      return AlertChange.Type.WORSENED;
    }
    if (members.keySet().stream()
        .map(before::get)
        .anyMatch(each -> each != null && each.silenced())) {
      return AlertChange.Type.UNSILENCED;
    }
    List<Member> turned =
        members.entrySet().stream()
            .filter(each -> differs(before.get(each.getKey()), each.getValue()))
            .filter(each -> open.standing(alert, each.getKey()).settled(open.now()))
            .map(Map.Entry::getValue)
            .toList();
    boolean narrowed =
        before.entrySet().stream()
            .anyMatch(
                each -> each.getValue().reach() == Reach.DOWN && !left.containsKey(each.getKey()));
    if (turned.stream()
        .anyMatch(each -> each.kind() == Kind.FLAPPING && each.reach() == Reach.DOWN)) {
      return AlertChange.Type.STAYS_DOWN;
    }
    if ((turned.isEmpty() && !narrowed) || isComingBack(alert, left, open)) {
      return null;
    }
    return members.values().stream().allMatch(each -> each.reach() == Reach.UP)
        ? AlertChange.Type.UP_AGAIN
        : AlertChange.Type.CHANGED;
  }

  /** The alert as it is remembered: without whether a flapping cable happens to be up just now. */
  static AlertFacts asTold(AlertFacts alert, OpenAlerts open) {
    Map<String, Member> members = new HashMap<>(alert.members());
    members.replaceAll(
        (key, each) ->
            each.kind() == Kind.FLAPPING && !open.standing(alert, key).settled(open.now())
                ? Member.of(each.kind(), each.status(), each.silenced())
                : each);
    return alert.with(members);
  }

  private static boolean isWorse(AlertFacts known, @Nullable Member before, Member now) {
    if (before == null) {
      return Announcements.worsensByJoining(known.status(), now.kind(), now.status());
    }
    return Announcements.isGraver(before.kind(), before.status(), now.kind(), now.status())
        || (now.kind() == Kind.FLAPPING
            ? before.kind() != Kind.FLAPPING
            : before.reach() == Reach.UP && now.kind().effect().stopsHost() && now.over() == null);
  }

  private static boolean differs(@Nullable Member before, Member now) {
    return before != null && (before.reach() != now.reach() || before.status() != now.status());
  }

  /** Hosts that return one after the other are one message, once the last of them has held. */
  private static boolean isComingBack(AlertFacts alert, Map<String, Member> left, OpenAlerts open) {
    return left.entrySet().stream()
        .anyMatch(
            each ->
                each.getValue().over() != null
                    && !open.standing(alert, each.getKey()).settled(open.now()));
  }
}
