package io.fabricbeans.jmx;

import io.fabricbeans.hindsight.Explainer;
import io.fabricbeans.hindsight.Explanation;
import io.fabricbeans.hindsight.Gaps;
import io.fabricbeans.hindsight.Report;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.shell.ErrorRow;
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
    return new PastErrors(ErrorRow.of(fabric(), target, span), Gaps.of(fabric().history(), span));
  }

  @Override
  default Explanation explain(String hosts, String from, String to) {
    return Explainer.explain(
        visible().inventory(), fabric().history(), hosts, fabric().span(from, to));
  }

  @Override
  default List<Report.Line> report(String from, String to) {
    return Report.of(visible().inventory(), fabric().history(), fabric().span(from, to));
  }
}
