package io.fabricbeans.jmx;

import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.PastErrors;
import io.fabricbeans.queries.past.Explanation;
import io.fabricbeans.queries.past.Report;
import java.util.List;
import javax.management.MBeanOperationInfo;
import org.jspecify.annotations.Nullable;

/** The part of the Fabric bean that asks about the past. */
public interface HistoryOperations {
  @Described(
      "How far back hourly steps, errors and findings really go, in ISO 8601; null with no history")
  default @Nullable String getHistorySince() {
    return null;
  }

  @Described("How far back the short steps really go, in ISO 8601; null while there are none")
  default @Nullable String getHistoryStepsSince() {
    return null;
  }

  @Described(
      value = "The size of the history of all fabrics; null if none is kept",
      units = "bytes")
  default @Nullable Long getHistoryBytes() {
    return null;
  }

  @Described(
      value = "Which of the target's cables took which errors, even if reset since",
      impact = MBeanOperationInfo.INFO)
  default PastErrors errors(
      @Described(FabricMXBean.TARGET) String target,
      @Described(TimeSpan.FROM) String from,
      @Described(TimeSpan.TO) String to) {
    throw new UnsupportedOperationException();
  }

  @Described(
      value = "What happened to some hosts' cables and their leaves' uplinks",
      impact = MBeanOperationInfo.INFO)
  default Explanation explain(
      @Described("A host list") String hosts,
      @Described(TimeSpan.FROM) String from,
      @Described(TimeSpan.TO) String to) {
    throw new UnsupportedOperationException();
  }

  @Described(
      value = "Availability, the worst cables, repeats, replacements and time to repair",
      impact = MBeanOperationInfo.INFO)
  default List<Report.Line> report(
      @Described(TimeSpan.FROM) String from, @Described(TimeSpan.TO) String to) {
    throw new UnsupportedOperationException();
  }
}
