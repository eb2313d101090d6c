package io.fabricbeans.health.findings;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Range;
import io.fabricbeans.health.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A check's answer. It cannot be OK unless the check has read something.
 *
 * @param groups the findings that no silence covers, worst first
 * @param silenced those that a silence covers
 */
public record Verdict(
    String check,
    Status status,
    Summary summary,
    Coverage coverage,
    List<Group> groups,
    List<Group> silenced) {

  public Verdict {
    status = coverage.read() == 0 ? status.worse(Status.UNKNOWN) : status;
    groups = groups.stream().sorted(Group.WORST_FIRST).toList();
    silenced = silenced.stream().sorted(Group.WORST_FIRST).toList();
  }

  public static Verdict unknown(String check, String why) {
    return new Verdict(check, Status.UNKNOWN, Summary.of(why), Coverage.NONE, List.of(), List.of());
  }

  /** One verdict for several fabrics, each part marked with its fabric's name. */
  public static Verdict combine(String check, Map<String, Verdict> byFabric) {
    if (byFabric.size() == 1) {
      return byFabric.values().iterator().next();
    }
    Status status = Status.OK;
    Coverage coverage = Coverage.NONE;
    StringJoiner text = new StringJoiner(". ");
    List<Metric> metrics = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    List<Group> groups = new ArrayList<>();
    List<Group> silenced = new ArrayList<>();
    for (Map.Entry<String, Verdict> entry : byFabric.entrySet()) {
      String prefix = entry.getKey() + ": ";
      Verdict part = entry.getValue();
      status = status.worse(part.status);
      coverage = coverage.plus(part.coverage);
      text.add(prefix + part.summary.text());
      part.summary.metrics().forEach(metric -> metrics.add(metric.prefixed(entry.getKey() + "_")));
      part.summary.notes().forEach(note -> notes.add(prefix + note));
      part.groups.forEach(group -> groups.add(group.prefixed(prefix)));
      part.silenced.forEach(group -> silenced.add(group.prefixed(prefix)));
    }
    return new Verdict(
        check, status, new Summary(text.toString(), metrics, notes), coverage, groups, silenced);
  }

  /** The single findings that no silence covers. */
  public Stream<Finding> findings() {
    return groups.stream().flatMap(group -> group.members().stream());
  }

  /** The summary, and how many findings are silenced. */
  public String headline() {
    return summary.text() + (silenced.isEmpty() ? "" : ", " + silenced.size() + " silenced");
  }

  /** This verdict, marked as resting on simulated data. */
  public Verdict simulated() {
    return marked("simulated");
  }

  /** This verdict, with a remark on its data after the summary. */
  public Verdict marked(String remark) {
    return with(
        new Summary(summary.text() + " (" + remark + ")", summary.metrics(), summary.notes()));
  }

  public Verdict noting(List<String> more) {
    List<String> notes = Stream.concat(summary.notes().stream(), more.stream()).toList();
    return with(new Summary(summary.text(), summary.metrics(), notes));
  }

  /** This verdict, with its findings' times moved. */
  public Verdict shifted(Duration by) {
    return by.isZero()
        ? this
        : new Verdict(
            check,
            status,
            summary,
            coverage,
            groups.stream().map(each -> each.shifted(by)).toList(),
            silenced.stream().map(each -> each.shifted(by)).toList());
  }

  public static Status worst(List<Group> groups) {
    return groups.stream().map(Group::status).reduce(Status.OK, Status::worse);
  }

  /**
   * The status when the caller's ranges apply to the number of faults. A warning range replaces
   * only the usual rule for WARNING, and a critical range only that for CRITICAL. Neither turns
   * UNKNOWN into OK.
   */
  public static Status byCount(List<Group> groups, Limits given) {
    Status status = Status.OK;
    long count = 0;
    for (Group group : groups) {
      if (group.status() == Status.UNKNOWN) {
        status = Status.UNKNOWN;
      } else {
        count += group.faults();
      }
    }
    return given.critical() == null && worst(groups) == Status.CRITICAL
        ? Status.CRITICAL
        : status.worse(given.over(new Limits(Range.above(0), null)).judge(count));
  }

  private Verdict with(Summary other) {
    return new Verdict(check, status, other, coverage, groups, silenced);
  }
}
