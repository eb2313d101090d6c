package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.util.List;
import java.util.Set;

/** The {@code local} check. */
record OwnPortsCheck(Fabrics fabrics) implements Check {
  @Override
  public String name() {
    return LocalCheck.NAME;
  }

  @Override
  public Set<String> options() {
    return Set.of("min-rate", "min-active", "ethernet");
  }

  @Override
  public Verdict judge(CheckOptions options, List<FabricMonitor> covered) {
    return fabrics
        .local()
        .judge(
            new LocalCheck.Demands(
                options.gbps("min-rate"),
                options.number("min-active", 0, 9999),
                options.flag("ethernet")),
            options.limits());
  }
}
