package io.fabricbeans.health;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A check's answer.
 *
 * @param findings worst first, without the silenced ones
 * @param silenced how many findings a silence covers
 */
public record Verdict(
    String check, Status status, Summary summary, List<Finding> findings, int silenced) {
  public Verdict {
    findings = findings.stream().sorted(Finding.WORST_FIRST).toList();
  }

  public static Verdict unknown(String check, String why) {
    return new Verdict(check, Status.UNKNOWN, Summary.of(why), List.of(), 0);
  }

  /** One verdict for several fabrics, each part marked with its fabric's name. */
  public static Verdict combine(String check, Map<String, Verdict> byFabric) {
    if (byFabric.size() == 1) {
      return byFabric.values().iterator().next();
    }
    Status status = Status.OK;
    StringJoiner text = new StringJoiner(". ");
    List<Metric> metrics = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    List<Finding> findings = new ArrayList<>();
    int silenced = 0;
    for (Map.Entry<String, Verdict> entry : byFabric.entrySet()) {
      String prefix = entry.getKey() + ": ";
      Verdict part = entry.getValue();
      status = status.worse(part.status);
      silenced += part.silenced;
      text.add(prefix + part.summary.text());
      part.summary.metrics().forEach(metric -> metrics.add(metric.prefixed(entry.getKey() + "_")));
      part.summary.notes().forEach(note -> notes.add(prefix + note));
      part.findings.forEach(finding -> findings.add(finding.prefixed(prefix)));
    }
    return new Verdict(
        check, status, new Summary(text.toString(), metrics, notes), findings, silenced);
  }

  /** This verdict, marked as resting on simulated data. */
  public Verdict simulated() {
    return new Verdict(
        check,
        status,
        new Summary(summary.text() + " (simulated)", summary.metrics(), summary.notes()),
        findings,
        silenced);
  }

  /** This verdict, with its findings' times moved. */
  public Verdict shifted(Duration by) {
    return by.isZero()
        ? this
        : new Verdict(
            check,
            status,
            summary,
            findings.stream().map(each -> each.shifted(by)).toList(),
            silenced);
  }

  public Verdict noting(List<String> more) {
    List<String> notes = Stream.concat(summary.notes().stream(), more.stream()).toList();
    return new Verdict(
        check, status, new Summary(summary.text(), summary.metrics(), notes), findings, silenced);
  }

  public static Status worst(List<Finding> findings) {
    return findings.stream().map(Finding::status).reduce(Status.OK, Status::worse);
  }

  /**
   * The status when the caller's ranges apply to the number of findings. Each range takes the place
   * of the usual rule for its own state only, and neither turns unknown into OK.
   */
  public static Status byCount(List<Finding> findings, Limits given) {
    long count = findings.stream().filter(finding -> finding.status() != Status.UNKNOWN).count();
    Status status = given.over(new Limits(Range.above(0), null)).judge(count);
    if (given.critical() == null && worst(findings) == Status.CRITICAL) {
      return Status.CRITICAL;
    }
    return count < findings.size() ? status.worse(Status.UNKNOWN) : status;
  }
}
