package io.fabricbeans.health;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The findings of a fabric that have opened and not closed. Immutable. */
public final class OpenFindings {
  public static final OpenFindings NONE = new OpenFindings(List.of());

  /** What can become of a finding. */
  public enum Turn {
    OPENED,
    WORSENED,
    SILENCED,
    UNSILENCED,
    CLOSED
  }

  /**
   * What became of a finding, or of the hosts that went or came back together.
   *
   * @param routine whether it is just hosts going or coming
   */
  public record Change(Turn turn, OpenFinding finding, boolean routine) {}

  /** The findings after a look at the fabric, and how they differ from those before. */
  public record Outcome(OpenFindings open, List<Change> changes) {}

  private final List<OpenFinding> all;
  private final Map<String, OpenFinding> byIdentity = new HashMap<>();

  public OpenFindings(List<OpenFinding> all) {
    this.all = List.copyOf(all);
    all.forEach(each -> byIdentity.put(identity(each.key()), each));
  }

  public List<OpenFinding> all() {
    return all;
  }

  /** Holds the verdicts against these findings. A check that cannot judge closes nothing. */
  public Outcome next(Verdicts verdicts) {
    Situation situation = verdicts.situation();
    Map<String, OpenFinding> next = new TreeMap<>();
    Set<String> judged = new HashSet<>();
    BiConsumer<String, List<Finding>> take =
        (check, findings) -> {
          judged.add(check);
          findings.stream()
              .map(each -> opened(situation, check, each))
              .forEach(each -> next.putIfAbsent(identity(each.key()), each));
        };
    for (FabricCheck check : FabricCheck.values()) {
      if (check.doubt(situation) == null) {
        take.accept(check.label(), verdicts.findings(check));
      }
    }
    if (situation.doubt() == null) {
      take.accept(NodeCheck.NAME, verdicts.shortDrops());
    }
    List<Change> changes = new ArrayList<>();
    next.replaceAll(
        (identity, now) -> {
          OpenFinding before = byIdentity.get(identity);
          Turn turn = turn(before, now);
          if (turn != null) {
            changes.add(change(turn, now));
          }
          // Its words change with every count, which is not worth a write.
          return turn == null
                  && before != null
                  && before.status() == now.status()
                  && before.key().equals(now.key())
              ? before
              : now;
        });
    Set<Guid> replaced = Replacements.of(situation.inventory()).successors().keySet();
    for (OpenFinding before : all) {
      if (!next.containsKey(identity(before.key()))) {
        if (judged.contains(before.check())
            && inSight(situation.inventory(), replaced, before.subject())) {
          changes.add(change(Turn.CLOSED, before));
        } else {
          next.put(identity(before.key()), before);
        }
      }
    }
    List<OpenFinding> open = List.copyOf(next.values());
    return new Outcome(
        open.equals(all) ? this : new OpenFindings(open), together(situation.names(), changes));
  }

  /** The findings, each with the start that it had if it was open before. */
  List<Finding> dated(String check, List<Finding> findings) {
    return findings.stream()
        .map(
            finding -> {
              String key = check + " " + finding.key();
              OpenFinding before = byIdentity.get(identity(key));
              return before != null && before.key().equals(key)
                  ? finding.openSince(before.since())
                  : finding;
            })
        .toList();
  }

  /** The findings, and those that were open about something that the check has not read again. */
  List<Finding> withAwaited(FabricCheck check, Situation situation, List<Finding> findings) {
    Examination examination = check.examination();
    List<Finding> joined = new ArrayList<>(findings);
    Set<String> found = findings.stream().map(Finding::key).collect(Collectors.toSet());
    for (OpenFinding before : all) {
      PortId subject = before.subject();
      if (before.check().equals(check.label())
          && subject != null
          && before.status() != Status.UNKNOWN
          && examination.awaits(situation, subject)) {
        String key = before.key().substring(check.label().length() + 1);
        if (!found.contains(key)) {
          joined.add(
              Finding.about(
                      situation.cableOf(subject),
                      before.status(),
                      key.split(" ", 2)[0],
                      before.text(),
                      before.since())
                  .keyed(key));
        }
      }
    }
    return joined;
  }

  private static OpenFinding opened(Situation situation, String check, Finding finding) {
    return new OpenFinding(
        check + " " + finding.key(),
        check,
        finding.ports().findFirst().orElse(null),
        finding.status(),
        finding.text(),
        Objects.requireNonNullElse(finding.since(), situation.now()),
        situation.silenced(finding));
  }

  private static @Nullable Turn turn(@Nullable OpenFinding before, OpenFinding now) {
    if (before == null) {
      return Turn.OPENED;
    }
    int worse = now.status().compareTo(before.status());
    if (worse > 0 || (worse == 0 && isGraver(before, now))) {
      return Turn.WORSENED;
    }
    return now.silenced() == before.silenced()
        ? null
        : now.silenced() ? Turn.SILENCED : Turn.UNSILENCED;
  }

  /** At one status: a new phase, but for the end of flapping; or a host's last adapter gone. */
  private static boolean isGraver(OpenFinding before, OpenFinding now) {
    return now.key().equals(before.key())
        ? Outages.isOfWholeHost(now.text()) && !Outages.isOfWholeHost(before.text())
        : !Finding.phase(before.key()).equals(LinksExamination.BOUNCED);
  }

  /** A cable that goes down or out of reach is not thereby mended. */
  private static boolean inSight(
      Inventory inventory, Set<Guid> replaced, @Nullable PortId subject) {
    if (subject == null || !inventory.baseline().nodes().containsKey(subject.node())) {
      return true;
    }
    if (replaced.contains(subject.node())) {
      return true;
    }
    Port port = inventory.topology().port(subject);
    return inventory.baseline().cableAt(subject) == null
        ? inventory.topology().node(subject.node()) != null
        : port != null && port.peer() != null;
  }

  private static Change change(Turn turn, OpenFinding finding) {
    return new Change(
        turn,
        finding,
        finding.key().startsWith(FabricCheck.TOPOLOGY.label() + " " + Outages.HOST + " "));
  }

  private static List<Change> together(Names names, List<Change> changes) {
    record Like(Turn turn, String phase, boolean silenced) {}
    List<Change> told = new ArrayList<>();
    Map<Like, List<Change>> alike = new LinkedHashMap<>();
    for (Change change : changes) {
      OpenFinding finding = change.finding();
      boolean host =
          change.routine() && names.host(requireNonNull(finding.subject()).node()) != null;
      (host
              ? alike.computeIfAbsent(
                  new Like(change.turn(), Finding.phase(finding.key()), finding.silenced()),
                  unused -> new ArrayList<>())
              : told)
          .add(change);
    }
    alike.forEach(
        (like, hosts) -> {
          OpenFinding first = hosts.get(0).finding();
          String text =
              Outages.hostList(
                      hosts.stream()
                          .map(
                              each ->
                                  requireNonNull(
                                      names.host(requireNonNull(each.finding().subject()).node())))
                          .toList())
                  + ": "
                  + like.phase();
          told.addAll(
              hosts.size() < Outages.FEWEST_TOGETHER
                  ? hosts
                  : List.of(
                      new Change(
                          like.turn(),
                          new OpenFinding(
                              first.key(),
                              first.check(),
                              null,
                              first.status(),
                              text,
                              first.since(),
                              like.silenced()),
                          true)));
        });
    return told;
  }

  /** What the phases of one finding share. */
  public static String identity(String key) {
    int bar = key.lastIndexOf('|');
    return bar < 0 ? key : key.substring(0, bar);
  }
}
