package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The last step in migrating the findings that release 0.2 stored. Such a finding could stand for
 * many subjects, but names only the first, so the others are known only after a look at the fabric.
 * Each stored finding hands its start and its alert to the single findings that replace it.
 */
final class UnsplitFindings {
  /** What schema step 3 puts in the part of such a finding. */
  private static final String MARK = "unsplit-";

  private UnsplitFindings() {}

  /** One check's findings and alerts, as if the single findings had been stored. */
  static OpenFindings split(
      OpenFindings stored, String check, List<Finding> found, Grouping grouping) {
    Map<String, OpenFinding> open = new LinkedHashMap<>(stored.ofCheck(check));
    Map<String, OpenFinding> forebears = new HashMap<>();
    for (OpenFinding old : open.values()) {
      if (old.finding().part().startsWith(MARK)) {
        found.stream()
            .filter(each -> !forebears.containsKey(each.id()) && standsFor(old.finding(), each))
            .findFirst()
            .ifPresent(heir -> forebears.put(heir.id(), old));
      }
    }
    if (forebears.isEmpty()) {
      return stored;
    }
    Stream.concat(
            grouping.faults(found).stream(), grouping.groups(found).stream().map(Group::members))
        .forEach(
            together ->
                together.stream()
                    .flatMap(each -> Stream.ofNullable(forebears.get(each.id())))
                    .findFirst()
                    .ifPresent(
                        old -> together.forEach(each -> forebears.putIfAbsent(each.id(), old))));
    Map<String, List<String>> heirs = new HashMap<>();
    forebears.values().forEach(old -> open.remove(old.finding().id()));
    for (Finding heir : found) {
      OpenFinding old = forebears.get(heir.id());
      if (old != null && !open.containsKey(heir.id())) {
        heirs.computeIfAbsent(old.finding().id(), unused -> new ArrayList<>()).add(heir.id());
        open.put(
            heir.id(),
            OpenFinding.opened(
                heir.as(old.finding().status()).startedAt(old.since()), old.since()));
      }
    }
    return OpenFindings.of(
        open.values().stream(),
        stored.alerts().stream().map(alert -> handedOn(alert, heirs)).toList());
  }

  /**
   * Whether a stored finding stays open although no new finding replaces it. Release 0.2 reported a
   * moved uplink as a bounce, and that finding stays for as long as the drop is remembered.
   */
  static boolean stands(Situation situation, Finding old) {
    return old.kind() == Kind.BOUNCED
        && old.part().startsWith(MARK)
        && situation.snapshot().history().drops().keySet().stream()
            .filter(link -> link.ends().anyMatch(old.subject().ports()::contains))
            .anyMatch(link -> !situation.dropsOf(link).all().isEmpty());
  }

  private static boolean standsFor(Finding old, Finding found) {
    return old.kind().family().equals(found.kind().family())
        && (old.ports().findAny().isEmpty()
            || old.kind().effect() == Effect.BLIND_SPOT
            || found.ports().anyMatch(old.subject().ports()::contains));
  }

  private static Alert handedOn(Alert alert, Map<String, List<String>> heirs) {
    Map<String, Boolean> members = new HashMap<>();
    alert
        .members()
        .forEach(
            (id, silenced) ->
                heirs.getOrDefault(id, List.of(id)).forEach(heir -> members.put(heir, silenced)));
    return alert.with(members);
  }
}
