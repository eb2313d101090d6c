package io.fabricbeans.http.page;

import io.fabricbeans.health.Finding;
import io.fabricbeans.health.Names;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Verdict;
import io.fabricbeans.health.Verdicts;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param findings the worst of them; {@code total} counts all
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

  /** A finding, with the places that it is about in the order in which its text names them. */
  record Item(
      String key, Status status, String text, @Nullable Instant since, List<Place> places) {}

  static CheckView of(Verdicts verdicts, Function<Verdicts, Verdict> check) {
    return of(
        check.apply(verdicts),
        () -> check.apply(verdicts.ignoringSilences()),
        verdicts.situation().snapshot().names());
  }

  /** {@code unsilenced} gives the same check as if nothing were silenced. */
  static CheckView of(Verdict verdict, Supplier<Verdict> unsilenced, Names names) {
    Set<String> shown = verdict.findings().stream().map(Finding::text).collect(Collectors.toSet());
    Stream<Finding> hidden =
        verdict.silenced() == 0
            ? Stream.empty()
            : unsilenced.get().findings().stream().filter(each -> !shown.contains(each.text()));
    return new CheckView(
        verdict.check(),
        verdict.status(),
        Text.oneLine(verdict.summary().text()),
        verdict.findings().stream().limit(MOST_FINDINGS).map(each -> item(each, names)).toList(),
        verdict.findings().size(),
        verdict.silenced(),
        hidden.limit(MOST_FINDINGS).map(each -> item(each, names)).toList(),
        verdict.summary().notes().stream().map(Text::oneLine).toList());
  }

  private static Item item(Finding finding, Names names) {
    String text = Text.oneLine(finding.text());
    return new Item(
        finding.key(),
        finding.status(),
        text,
        finding.since(),
        Place.in(text, finding.ports(), names));
  }
}
