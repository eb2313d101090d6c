package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Names;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param findings the worst of its groups; {@code total} counts all
 * @param hidden the worst of those that a silence covers
 */
record CheckView(
    String name,
    Status status,
    String summary,
    List<Item> findings,
    int total,
    int silenced,
    List<Item> hidden,
    List<String> notes) {

  private static final int MOST_FINDINGS = 200;

  /** A group of findings, with the places that it is about. */
  record Item(
      String key,
      Status status,
      String text,
      String advice,
      @Nullable Instant since,
      List<Place> places) {}

  static CheckView of(Verdict verdict, Names names) {
    return new CheckView(
        verdict.check(),
        verdict.status(),
        Text.oneLine(verdict.summary().text()),
        items(verdict.groups(), names),
        verdict.groups().size(),
        verdict.silenced().size(),
        items(verdict.silenced(), names),
        verdict.summary().notes().stream().map(Text::oneLine).toList());
  }

  private static List<Item> items(List<Group> groups, Names names) {
    return groups.stream().limit(MOST_FINDINGS).map(each -> item(each, names)).toList();
  }

  static Item item(Group group, Names names) {

    return new Item(
        group.id(),
        group.status(),
        Text.oneLine(group.text()),
        group.worst().kind().advice(),
        group.since(),
        Place.some(group.members().stream().flatMap(Finding::ports), names));
  }
}
