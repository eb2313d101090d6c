package io.fabricbeans.jmx;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.ErrorRow;
import io.fabricbeans.queries.Shown;
import io.fabricbeans.queries.past.Explainer;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.queries.past.Report;
import io.fabricbeans.snapshot.baseline.KnownPart;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@link HistoryOperations}. */
interface HistoryCalls extends HistoryOperations, FabricCalls {
  @Override
  default @Nullable String getHistorySince() {
    return Optional.ofNullable(fabric().history().extent().since()).map(Gaps::iso).orElse(null);
  }

  @Override
  default @Nullable String getHistoryStepsSince() {
    return Optional.ofNullable(fabric().history().extent().fineSince()).map(Gaps::iso).orElse(null);
  }

  @Override
  default @Nullable Long getHistoryBytes() {
    return fabric().history().kept() ? fabric().history().bytes() : null;
  }

  @Override
  default PastErrors errors(String target, String from, String to) {
    TimeSpan span = fabric().span(from, to);
    Situation situation = fabric().situation();
    KnownPart part = Shown.knownPart(situation.snapshot(), target);
    List<ErrorRow> rows = ErrorRow.of(situation, fabric().history(), part.knownOr(target), span);
    List<Gaps.Gap> unwatched = Gaps.of(fabric().history(), span);
    return new PastErrors(rows, Gaps.sentences(unwatched, Gaps::iso), unwatched, part.leftOut());
  }

  @Override
  default Explanation explain(String hosts, String from, String to) {
    return Explainer.explain(
        fabric().situation(), fabric().history(), hosts, fabric().span(from, to));
  }

  @Override
  default List<Report.Line> report(String from, String to) {
    return Report.of(fabric().situation(), fabric().history(), fabric().span(from, to));
  }
}
