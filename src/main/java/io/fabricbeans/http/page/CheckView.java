package io.fabricbeans.http.page;

import io.fabricbeans.health.Finding;
import io.fabricbeans.health.Names;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param findings the worst of them; {@code total} counts all
 */
record CheckView(
    String name, Status status, String summary, List<Item> findings, int total, int silenced) {
  private static final int MOST_FINDINGS = 200;

  /** A finding, with the places that it is about in the order in which its text names them. */
  record Item(Status status, String text, @Nullable Instant since, List<Place> places) {}

  static CheckView of(Verdict verdict, Names names) {
    return new CheckView(
        verdict.check(),
        verdict.status(),
        Text.oneLine(verdict.summary().text()),
        verdict.findings().stream().limit(MOST_FINDINGS).map(each -> item(each, names)).toList(),
        verdict.findings().size(),
        verdict.silenced());
  }

  private static Item item(Finding finding, Names names) {
    String text = Text.oneLine(finding.text());
    return new Item(
        finding.status(), text, finding.since(), Place.in(text, finding.ports(), names));
  }
}
