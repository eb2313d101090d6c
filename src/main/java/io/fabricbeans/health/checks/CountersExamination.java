package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The {@code errors} and {@code congestion} checks, which judge the last hour's increases. In a
 * file or a diagnosis they also judge what the counters held before.
 */
enum CountersExamination implements Examination {
  ERRORS(Kind.ERRORS, Kind.ERRORS_UNDATED, Kind.ERRORS_FULL, Kind.ERRORS_UNREAD),
  CONGESTION(
      Kind.CONGESTION, Kind.CONGESTION_UNDATED, Kind.CONGESTION_FULL, Kind.CONGESTION_UNREAD);

  private final Kind rising;
  private final Kind undated;
  private final Kind full;
  private final Kind unread;

  CountersExamination(Kind rising, Kind undated, Kind full, Kind unread) {
    this.undated = undated;
    this.rising = rising;
    this.full = full;
    this.unread = unread;
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    CounterIncreases increases = new CounterIncreases(situation, given, this == CONGESTION);
    UndatedFindings held = new UndatedFindings(situation, increases::isJudged, given);
    List<Finding> findings = increases.overLimit(rising);
    held.ofCables(undated).forEach(findings::add);
    held.ofDoubtfulPorts(unread).forEach(findings::add);
    findings.addAll(increases.stuck(full, held.namedFull()));
    findings.addAll(UnreadPorts.findings(situation, unread, Status.UNKNOWN));
    if (this == CONGESTION) {
      findings.addAll(new TreeFindings(situation).findings());
    }
    return findings;
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return situation.counterDoubt();
  }

  @Override
  public Coverage coverage(Situation situation) {
    int ports = 2 * situation.inventory().census().links();
    return new Coverage(Math.min(ports, situation.snapshot().sweeps().read()), ports, "port");
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    return UnreadPorts.partial(situation);
  }

  @Override
  public boolean mostlyBlind(Situation situation) {
    return UnreadPorts.outnumber(situation, coverage(situation).read());
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    if (earlier.kind() == Kind.ERRORS && earlier.cable() != null) {
      return FormerCables.keepsItsErrors(situation, requireNonNull(earlier.cable()));
    }
    if (earlier.kind().isCongestionTree()) {
      return new TreeFindings(situation).awaits(earlier);
    }
    return earlier.kind() == unread && UnreadPorts.stands(situation, earlier);
  }

  @Override
  public boolean rangesDecideFindings() {
    return true;
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    CounterIncreases increases = new CounterIncreases(situation, given, this == CONGESTION);
    long cables = Examination.count(findings, rising);
    long stuck = Examination.count(findings, full);
    List<Metric> metrics = new ArrayList<>();
    metrics.add(Metric.count("cables", cables));
    metrics.add(Metric.count("worst_increase", increases.worst(), given));
    metrics.add(Metric.count("full", stuck));
    metrics.add(Metric.count("unread", Examination.count(findings, unread)));
    if (situation.traits().undatedCounts()) {
      metrics.add(Metric.count("undated", Examination.count(findings, undated)));
    }
    List<String> notes = increases.notes();
    if (stuck > 0) {
      // Plugin output has no other place for advice.
      notes.add(full.advice());
    }
    if (this == CONGESTION) {
      metrics.add(Metric.count("worst_wait", increases.worstWait()));
      metrics.add(Metric.count("trees", trees(findings)));
      notes.addAll(new TreeFindings(situation).notes());
    }
    return new Summary(text(situation, findings, allClear), metrics, notes)
        .alsoCounting(
            findings,
            kind ->
                kind.isCongestionTree() || Set.of(rising, undated, full, unread).contains(kind));
  }

  private static long trees(List<Finding> findings) {
    return findings.stream().filter(each -> each.kind().isCongestionTree()).count();
  }

  private String text(Situation situation, List<Finding> findings, boolean allClear) {
    long cables = Examination.count(findings, rising);
    long earlier = Examination.count(findings, undated);
    long stuck = Examination.count(findings, full);
    String growing = this == ERRORS ? " taking errors" : " congested";
    String held =
        (this == ERRORS ? " with errors" : " with discards") + " of unknown age over the limit";
    StringJoiner text = new StringJoiner(", ");
    if (trees(findings) > 0) {
      text.add(Text.count(trees(findings), "congestion tree"));
    }
    if (cables > 0) {
      text.add(Text.count(cables, "cable") + growing);
    }
    if (earlier > 0) {
      text.add(Text.count(earlier, "cable") + held);
    }
    if (cables + earlier == 0 && allClear) {
      text.add("no cable" + (situation.traits().undatedCounts() ? held : growing));
    }
    if (stuck > 0) {
      text.add(Text.count(stuck, "port") + " with a full counter");
    }
    return text.toString();
  }
}
