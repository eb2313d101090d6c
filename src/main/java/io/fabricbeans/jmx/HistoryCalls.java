package io.fabricbeans.jmx;

import io.fabricbeans.queries.PastErrors;
import io.fabricbeans.queries.diff.FabricDiff;
import io.fabricbeans.queries.past.Explainer;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.past.Gaps;
import io.fabricbeans.queries.report.Report;
import io.fabricbeans.queries.work.Worklist;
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
    return PastErrors.of(fabric().situation(), fabric().history(), target, fabric().span(from, to));
  }

  @Override
  default Explanation explain(String hosts, String from, String to) {
    return Explainer.explain(
        fabric().situation(), fabric().history(), hosts, fabric().span(from, to));
  }

  @Override
  default List<Report.Line> report(String from, String to) {
    return Report.of(fabric().verdicts(), fabric().history(), fabric().span(from, to));
  }

  @Override
  default FabricDiff diff(String from, String to) {
    return FabricDiff.over(
        fabric().situation(),
        fabric().history(),
        fabric().span(from, to),
        to == null || to.isBlank());
  }

  @Override
  default Worklist worklist(String target, String from) {
    return Worklist.of(
        fabric().verdicts(),
        fabric().history(),
        fabric().span(from.isBlank() ? Worklist.USUAL_SPAN : from, ""),
        target);
  }
}
