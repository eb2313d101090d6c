package io.fabricbeans.jmx;

import io.fabricbeans.health.KnownPart;
import io.fabricbeans.health.Situation;
import io.fabricbeans.hindsight.Explainer;
import io.fabricbeans.hindsight.Explanation;
import io.fabricbeans.hindsight.Gaps;
import io.fabricbeans.hindsight.Report;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.shell.ErrorRow;
import io.fabricbeans.shell.Shown;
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
