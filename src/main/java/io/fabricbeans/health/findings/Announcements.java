package io.fabricbeans.health.findings;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out what one look at the checks has to tell, in as few events as its groups allow. */
public final class Announcements {

  /** What can become of an alert. */
  public enum Turn {
    OPENED,
    WORSENED,
    SILENCED,
    UNSILENCED,
    CLOSED
  }

  /** One event. Unless it opens or closes an alert, it may be about just a part of one. */
  public record Change(Turn turn, Alert alert, boolean silenced) {}

  private final Situation situation;
  private final Grouping grouping;
  private final List<Change> changes = new ArrayList<>();
  private final OpenFindings open;

  /** {@code looks} has each tracked check. */
  public Announcements(Situation situation, OpenFindings remembered, Map<String, Look> looks) {
    this.situation = situation;
    grouping = new Grouping(situation);
    Map<String, Map<String, OpenFinding>> byCheck = new HashMap<>();
    List<Alert> alerts = new ArrayList<>();
    boolean same = true;
    for (Map.Entry<String, Look> look : looks.entrySet()) {
      String check = look.getKey();
      OpenFindings before = look.getValue().before();
      Map<String, OpenFinding> was = before.ofCheck(check);
      Map<String, OpenFinding> now = look.getValue().after();
      boolean unchanged = alike(remembered.ofCheck(check), now);
      same &= unchanged;
      if (!now.isEmpty()) {
        byCheck.put(check, unchanged ? was : now);
      }
      alerts.addAll(
          new Round(was, now)
              .announce(
                  before.alerts().stream().filter(each -> each.kind().check().equals(check))));
    }
    open =
        same && alerts.equals(remembered.alerts())
            ? remembered
            : new OpenFindings(byCheck, List.copyOf(alerts));
  }

  /** What to remember. It is the very object that was remembered if nothing has changed. */
  public OpenFindings open() {
    return open;
  }

  public List<Change> changes() {
    return changes;
  }

  private static boolean alike(Map<String, OpenFinding> was, Map<String, OpenFinding> now) {
    return was.size() == now.size()
        && now.entrySet().stream()
            .allMatch(
                each ->
                    was.containsKey(each.getKey())
                        && each.getValue().livesAs(requireNonNull(was.get(each.getKey()))));
  }

  /**
   * Whether a finding has become worse: its status has risen, or it has changed its kind at the
   * same status, as when a slow link goes down. Kinds that only recall a past event do not count.
   */
  public static boolean isGraver(Kind kindBefore, Status before, Kind kind, Status now) {
    int worse = now.compareTo(before);
    return worse > 0
        || (worse == 0
            && kind != kindBefore
            && !kind.effect().lingers()
            && !kindBefore.effect().lingers());
  }

  private static boolean isGraver(Finding before, Finding now) {
    return isGraver(before.kind(), before.status(), now.kind(), now.status());
  }

  /**
   * Whether a finding that joins an alert of this status is worth an event. One that stops a host
   * always is, and so is the root of a congestion tree.
   */
  public static boolean worsensByJoining(Status alert, Kind kind, Status status) {
    return kind.effect().stopsHost() || kind.isCongestionTree() || status.compareTo(alert) > 0;
  }

  /** What its events are found by. A node that has gone has taken each of its cables with it. */
  private Stream<PortId> placesOf(Finding finding) {
    Guid gone = finding.kind().effect().stopsHost() ? finding.node() : null;
    return Stream.of(
            finding.ports(),
            finding.sufferers().stream().map(PortId::ofNode),
            Stream.ofNullable(gone).flatMap(node -> situation.inventory().portsOf(node).stream()))
        .flatMap(places -> places);
  }

  /** The work for one check. */
  private final class Round {
    private final Map<String, OpenFinding> was;
    private final Map<String, OpenFinding> now;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<String, Draft> draftOf = new HashMap<>();
    private final List<Finding> graver = new ArrayList<>();
    private final List<Finding> silenceChanged = new ArrayList<>();

    Round(Map<String, OpenFinding> was, Map<String, OpenFinding> now) {
      this.was = was;
      this.now = now;
    }

    List<Alert> announce(Stream<Alert> before) {
      before.forEach(this::carryOver);
      if (draftOf.size() < now.size() || !graver.isEmpty()) {
        for (boolean silenced : List.of(false, true)) {
          openAndWorsen(silenced);
        }
      }
      for (boolean silenced : List.of(false, true)) {
        for (Group group : grouping.groups(among(silenceChanged.stream(), silenced))) {
          tell(silenced ? Turn.SILENCED : Turn.UNSILENCED, group, silenced);
        }
      }
      return drafts.stream().map(Draft::finish).toList();
    }

    private void carryOver(Alert alert) {
      Draft draft = new Draft(alert);
      alert
          .members()
          .forEach(
              (id, wasSilenced) -> {
                OpenFinding member = now.get(id);
                if (member == null) {
                  return;
                }
                // A finding that is not shown keeps its old state of silence, so that a change is
                // announced when the finding is shown again.
                boolean silenced =
                    member.shown() ? member.finding().silencedIn(situation) : wasSilenced;
                enrol(draft, id, silenced);
                if (isGraver(requireNonNull(was.get(id)).finding(), member.finding())) {
                  graver.add(member.finding());
                } else if (silenced != wasSilenced) {
                  silenceChanged.add(member.told());
                }
              });
      if (draft.members.isEmpty()) {
        changes.add(new Change(Turn.CLOSED, alert, false));
      } else {
        drafts.add(draft);
      }
    }

    /** A new finding joins the alert of the fault that it is part of, or else opens one. */
    private void openAndWorsen(boolean silenced) {
      Set<String> graverIds = graver.stream().map(Finding::id).collect(Collectors.toSet());
      List<Finding> fresh = new ArrayList<>();
      List<Finding> worsened = new ArrayList<>();
      List<Finding> shown =
          among(now.values().stream().filter(OpenFinding::shown).map(OpenFinding::told), silenced);
      for (List<Finding> fault : grouping.faults(shown)) {
        Draft draft =
            fault.stream()
                .flatMap(each -> Stream.ofNullable(draftOf.get(each.id())))
                .findFirst()
                .orElse(null);
        if (draft == null) {
          fresh.addAll(fault);
          continue;
        }
        boolean news = false;
        for (Finding finding : fault) {
          news |= graverIds.contains(finding.id());
          if (!draftOf.containsKey(finding.id())) {
            enrol(draft, finding.id(), silenced);
            news |= worsensByJoining(draft.alert.status(), finding.kind(), finding.status());
          }
        }
        if (news) {
          worsened.addAll(fault);
        }
      }
      for (List<Finding> alike :
          fresh.isEmpty() ? List.<List<Finding>>of() : grouping.alike(shown)) {
        worsened.addAll(joinStragglers(alike, silenced));
      }
      fresh.removeIf(each -> draftOf.containsKey(each.id()));
      grouping
          .groups(worsened.stream().distinct().toList())
          .forEach(group -> worsen(group, silenced));
      for (Group group : grouping.groups(fresh)) {
        Draft draft = new Draft(tell(Turn.OPENED, group, silenced));
        group.members().forEach(each -> enrol(draft, each.id(), silenced));
        drafts.add(draft);
      }
    }

    /**
     * One sweep may see only part of what happened at once. So the new faults among these join an
     * alert that opened in the last two polls, if the grouping rules would join them to it. Returns
     * the joined findings, or none.
     */
    private List<Finding> joinStragglers(List<Finding> alike, boolean silenced) {
      Instant lately = situation.now().minus(situation.pollInterval().multipliedBy(2));
      Set<Draft> recent =
          alike.stream()
              .filter(each -> requireNonNull(each.since()).isAfter(lately))
              .flatMap(each -> Stream.ofNullable(draftOf.get(each.id())))
              .collect(Collectors.toSet());
      Draft draft = drafts.stream().filter(recent::contains).findFirst().orElse(null);
      if (draft == null || alike.stream().allMatch(each -> draftOf.containsKey(each.id()))) {
        return List.of();
      }
      List<Finding> together =
          alike.stream()
              .filter(each -> draftOf.getOrDefault(each.id(), draft).equals(draft))
              .toList();
      if (grouping.alike(together).stream().noneMatch(set -> set.size() == together.size())) {
        return List.of();
      }
      together.forEach(each -> enrol(draft, each.id(), silenced));
      return together;
    }

    private void worsen(Group group, boolean silenced) {
      Alert told = tell(Turn.WORSENED, group, silenced);
      Draft draft = requireNonNull(draftOf.get(group.worst().id()));
      Alert words = told.members().keySet().equals(draft.members.keySet()) ? told : draft.alert;
      draft.alert =
          new Alert(
              words.kind(),
              words.place(),
              words.about(),
              draft.alert.status().worse(told.status()),
              words.text(),
              Map.of());
    }

    private void enrol(Draft draft, String id, boolean silenced) {
      draft.members.put(id, silenced);
      draftOf.put(id, draft);
      if (!draft.first.members().containsKey(id)) {
        placesOf(requireNonNull(now.get(id)).finding()).forEach(draft.gained::add);
      }
    }

    private List<Finding> among(Stream<Finding> findings, boolean silenced) {
      return findings.filter(each -> each.silencedIn(situation) == silenced).toList();
    }

    private Alert tell(Turn turn, Group group, boolean silenced) {
      Alert alert =
          new Alert(
              group.worst().kind(),
              group.faults() > 1 ? null : group.worst().ports().findFirst().orElse(null),
              group.members().stream()
                  .flatMap(Announcements.this::placesOf)
                  .collect(Collectors.toUnmodifiableSet()),
              group.status(),
              group.text(),
              group.members().stream().collect(Collectors.toMap(Finding::id, each -> silenced)));
      changes.add(new Change(turn, alert, silenced));
      return alert;
    }
  }

  /** An alert whose members are being worked out. */
  private static final class Draft {
    final Map<String, Boolean> members = new HashMap<>();
    final Set<PortId> gained = new HashSet<>();
    final Alert first;
    Alert alert;

    Draft(Alert alert) {
      this.first = alert;
      this.alert = alert;
    }

    /** The alert stays about all that was ever a part of it, so that each part finds its end. */
    Alert finish() {
      Set<PortId> about =
          gained.isEmpty()
              ? first.about()
              : Stream.concat(first.about().stream(), gained.stream())
                  .collect(Collectors.toUnmodifiableSet());
      return new Alert(alert.kind(), alert.place(), about, alert.status(), alert.text(), members);
    }
  }
}
