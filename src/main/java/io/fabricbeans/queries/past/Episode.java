package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.state.history.PastFinding;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spells of findings that overlap or follow each other at once: one fault, from its start to its
 * end.
 *
 * @param ended null while it lasts
 */
public record Episode(List<PastFinding> spells, @Nullable Instant ended) {
  private static final Duration AT_ONCE = Duration.ofSeconds(1);

  /** Of spells that are in the order of their opening. */
  public static List<Episode> of(List<PastFinding> spells) {
    List<Episode> episodes = new ArrayList<>();
    int first = 0;
    Instant end = Instant.MIN;
    for (int i = 0; i < spells.size(); i++) {
      end = Collections.max(List.of(end, requireNonNullElse(spells.get(i).ended(), Instant.MAX)));
      if (i + 1 == spells.size() || !end.isAfter(spells.get(i + 1).opened().minus(AT_ONCE))) {
        episodes.add(
            new Episode(spells.subList(first, i + 1), end.equals(Instant.MAX) ? null : end));
        first = i + 1;
      }
    }
    return episodes;
  }

  public PastFinding first() {
    return spells.get(0);
  }
}
