package io.fabricbeans.queries;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.SavedTest;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code status} lists. */
public final class StatusQuery {
  private StatusQuery() {}

  /**
   * Every check, the managers, and then the findings, worst first. For a target other than {@code
   * all} it is that target's {@code node} check and findings.
   *
   * @param tests those of the diagnosis that the fabric was saved by, which come last
   * @param members whether the findings of a group follow its line
   */
  public static List<StatusLine> of(
      Verdicts verdicts, boolean simulated, List<SavedTest> tests, String target, boolean members) {
    Snapshot snapshot = verdicts.situation().snapshot();
    boolean readable = verdicts.situation().doubt() == null;
    Selection selection = Shown.select(snapshot, target);
    List<Verdict> checks =
        selection.all()
            ? FabricCheck.offeredIn(verdicts.situation()).stream().map(verdicts::of).toList()
            : List.of(verdicts.node(target, selection, Limits.NONE));
    List<StatusLine> lines = new ArrayList<>();
    checks.forEach(each -> lines.add(StatusLine.of(simulated ? each.simulated() : each)));
    if (readable && selection.all()) {
      snapshot.managers().all().forEach(each -> lines.add(manager(each, snapshot.names())));
    }
    Stream<Group> groups =
        selection.all()
            ? checks.stream().flatMap(check -> check.groups().stream())
            : concerning(verdicts, checks.get(0), selection);
    Wording wording = new Wording(snapshot);
    for (Group group : groups.sorted(Comparator.comparing(Group::status).reversed()).toList()) {
      lines.add(StatusLine.of(group, snapshot.names()));
      for (Finding each :
          members && group.members().size() > 1 ? group.members() : List.<Finding>of()) {
        lines.add(
            StatusLine.of(
                "finding",
                new Group(each.id(), wording.line(each), List.of(each), 1),
                group.id(),
                snapshot.names()));
      }
    }
    for (SavedTest test : selection.all() ? tests : List.<SavedTest>of()) {
      lines.add(StatusLine.ofCheck(test.name(), test.status(), test.summary(), test.coverage()));
      test.remarks()
          .forEach(
              each ->
                  lines.add(
                      StatusLine.ofFinding(
                          test.name(), each.status(), each.kind(), each.text(), each.advice())));
    }
    return lines;
  }

  /** Of a check that belongs to no fabric. Each of its groups is one line. */
  public static List<StatusLine> of(Verdict verdict) {
    return Stream.concat(
            Stream.of(StatusLine.of(verdict)),
            verdict.groups().stream()
                .map(group -> new Group(group.id(), group.text(), List.of(group.worst()), 1))
                .map(group -> StatusLine.of(group, Inventory.EMPTY.names())))
        .toList();
  }

  /** What a check says that raises no alert, such as that a key file is broken. */
  public static Stream<StatusLine> notes(Verdict verdict) {
    return verdict.summary().notes().stream()
        .map(note -> StatusLine.plain("note", verdict.check(), "INFO", note, null));
  }

  /** The groups of a selection's {@code node} check, and what else the audit says of it. */
  static Stream<Group> concerning(Verdicts verdicts, Verdict node, Selection selection) {
    Set<String> told = node.findings().map(Finding::id).collect(Collectors.toSet());
    return Stream.concat(
        node.groups().stream(),
        verdicts.of(FabricCheck.AUDIT).groups().stream()
            .filter(
                group ->
                    group.members().stream()
                        .anyMatch(
                            each ->
                                each.ports().anyMatch(selection::covers)
                                    && !told.contains(each.id()))));
  }

  private static StatusLine manager(SubnetManager manager, Names names) {
    String address =
        Stream.of(
                Optional.ofNullable(manager.lid()).map(lid -> "LID " + lid),
                Optional.ofNullable(manager.priority()).map(priority -> "priority " + priority))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(", "));
    return StatusLine.plain(
        "manager", names.show(manager.node()), manager.state().label(), address, null);
  }
}
