package io.fabricbeans.jmx;

import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.PastErrors;
import io.fabricbeans.queries.diff.FabricDiff;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.past.Report;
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
      value = "Availability, the worst cables, repeats, replacements and time to repair",
      impact = MBeanOperationInfo.INFO)
  List<Report.Line> report(
      @Described(TimeSpan.FROM) String from, @Described(TimeSpan.TO) String to);

  @Described(
      value = "What differs between two times: nodes, cables, rates, firmware and errors",
      impact = MBeanOperationInfo.INFO)
  FabricDiff diff(@Described(TimeSpan.FROM) String from, @Described(TimeSpan.TO) String to);
}
