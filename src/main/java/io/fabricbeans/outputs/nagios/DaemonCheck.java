package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.util.Comparator;
import java.util.List;

/** The {@code monitor} check. */
record DaemonCheck(Fabrics fabrics) implements Check {
  @Override
  public String name() {
    return MonitorCheck.NAME;
  }

  @Override
  public Verdict judge(CheckOptions options, List<FabricMonitor> covered) {
    Verdict verdict =
        fabrics.health().judge(covered, options.limits(), part -> true, options.ignoresSilences());
    return covered.stream()
        .max(Comparator.comparing(fabric -> fabric.identity().simulated()))
        .map(fabric -> fabric.labelled(verdict))
        .orElse(verdict);
  }
}
