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
 * @param gaps sentences about {@code unwatched}, the times in which nothing was recorded
 * @param leftOut the names that the fabric does not know, as a host list
 */
public record PastErrors(
    List<ErrorRow> rows, List<String> gaps, List<Gaps.Gap> unwatched, String leftOut) {
  /** Of the part of a target that the fabric knows. */
  public static PastErrors of(
      Situation situation, FabricHistory history, String target, TimeSpan span) {
    KnownPart part = Shown.knownPart(situation.snapshot(), target);
    List<ErrorRow> rows = ErrorRow.of(situation, history, part.knownOr(target), span);
    List<Gaps.Gap> unwatched = Gaps.of(history, span);
    return new PastErrors(rows, Gaps.sentences(unwatched, Gaps::iso), unwatched, part.leftOut());
  }
}
