package io.fabricbeans.jmx;

import io.fabricbeans.access.Caller;
import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.nagios.CheckRunner;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.StatusQuery;
import java.util.ArrayList;
import java.util.List;

/** The daemon as a whole. */
record MonitorBean(Fabrics fabrics, CheckRunner checks, String version) implements MonitorMXBean {
  @Override
  public String getVersion() {
    return version;
  }

  @Override
  public List<String> getFabrics() {
    return fabrics.all().stream().map(FabricMonitor::name).toList();
  }

  @Override
  public List<String> getProblems() {
    return fabrics.judge(fabrics.all(), Limits.NONE).groups().stream()
        .map(group -> Text.oneLine(group.text()))
        .toList();
  }

  @Override
  public CheckResult runCheck(String name, String options) {
    CheckRunner.Answer answer = checks.run(name, options);
    Status status = answer.verdict().status();
    return new CheckResult(
        status.name(), status.exitCode(), answer.output(), answer.text().findings().toList());
  }

  @Override
  public List<StatusLine> status() {
    Verdict monitor = checks.run(MonitorCheck.NAME, "").verdict();
    List<StatusLine> lines = new ArrayList<>(StatusQuery.of(monitor));
    if (fabrics.all().isEmpty() && !fabrics.localPorts().isEmpty()) {
      lines.addAll(StatusQuery.of(checks.run(LocalCheck.NAME, "").verdict()));
    }
    // Every command prints the notes of a file by itself.
    if (fabrics.live()) {
      StatusQuery.notes(monitor).forEach(lines::add);
    }
    return lines;
  }

  @Override
  public String forgetFabric(String name) {
    return fabrics.forget(name.strip(), Caller.current());
  }
}
