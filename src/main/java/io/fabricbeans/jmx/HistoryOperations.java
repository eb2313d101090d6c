package io.fabricbeans.jmx;

import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.PastErrors;
import io.fabricbeans.queries.diff.FabricDiff;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.report.Report;
import io.fabricbeans.queries.work.Worklist;
import java.util.List;
import javax.management.MBeanOperationInfo;
import org.jspecify.annotations.Nullable;

/** The part of the Fabric bean that asks about the past. */
public interface HistoryOperations {
  @Described(
      "How far back hourly steps, errors and findings really go, in ISO 8601; null with no history")
  @Nullable String getHistorySince();

  @Described("How far back the short steps really go, in ISO 8601; null while there are none")
  @Nullable String getHistoryStepsSince();

  @Described(
      value = "The size of the history of all fabrics; null if none is kept",
      units = "bytes")
  @Nullable Long getHistoryBytes();

  @Described(
      value = "Which of the target's cables took which errors, even if reset since",
      impact = MBeanOperationInfo.INFO)
  PastErrors errors(
      @Described(FabricMXBean.TARGET) String target,
      @Described(TimeSpan.FROM) String from,
      @Described(TimeSpan.TO) String to);

  @Described(
      value = "What happened to some hosts' cables and their leaves' uplinks",
      impact = MBeanOperationInfo.INFO)
  Explanation explain(
      @Described("A host list") String hosts,
      @Described(TimeSpan.FROM) String from,
      @Described(TimeSpan.TO) String to);

  @Described(
      value = "Availability, planned downtime, the worst cables, the busiest links, and repairs",
      impact = MBeanOperationInfo.INFO)
  List<Report.Line> report(
      @Described(TimeSpan.FROM) String from, @Described(TimeSpan.TO) String to);

  @Described(
      value = "What differs between two times: nodes, cables, rates, firmware and errors",
      impact = MBeanOperationInfo.INFO)
  FabricDiff diff(@Described(TimeSpan.FROM) String from, @Described(TimeSpan.TO) String to);

  @Described(
      value = "The target's cables and parts that need work, now or by their past, worst first",
      impact = MBeanOperationInfo.INFO)
  Worklist worklist(
      @Described(FabricMXBean.TARGET) String target,
      @Described("How far back earlier faults count, such as 7d. Empty for " + Worklist.USUAL_SPAN)
          String from);
}
