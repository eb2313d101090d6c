package io.fabricbeans.queries;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.snapshot.baseline.KnownPart;
import io.fabricbeans.state.history.FabricHistory;
import java.util.List;

/**
 * The errors of some time.
 *
 * @param from the start of the time that was asked about, in ISO 8601, UTC
 * @param to the end of that time
 * @param gaps sentences about {@code unwatched}, the times in which nothing was recorded
 * @param notes sentences about what the rows are, where they come from no history
 * @param leftOut the names that the fabric does not know, as a host list
 */
public record PastErrors(
    String from,
    String to,
    List<ErrorRow> rows,
    List<String> gaps,
    List<Gaps.Gap> unwatched,
    List<String> notes,
    String leftOut) {
  /** Of the part of a target that the fabric knows. */
  public static PastErrors of(
      Situation situation, FabricHistory history, String target, TimeSpan span) {
    String from = Gaps.iso(span.from());
    String to = Gaps.iso(span.to());
    KnownPart part = Shown.knownPart(situation.snapshot(), target);
    if (situation.traits().undatedCounts() || situation.snapshot().sweeps().file() != null) {
      HeldErrors held = new HeldErrors(situation, part.knownOr(target));
      return new PastErrors(
          from, to, held.rows(), List.of(), List.of(), held.notes(), part.leftOut());
    }
    List<ErrorRow> rows = ErrorRow.of(situation, history, part.knownOr(target), span);
    List<Gaps.Gap> unwatched = Gaps.of(history, span);
    return new PastErrors(
        from, to, rows, Gaps.sentences(unwatched, Gaps::iso), unwatched, List.of(), part.leftOut());
  }
}
