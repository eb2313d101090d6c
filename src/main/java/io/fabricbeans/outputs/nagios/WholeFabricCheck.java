package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One of the checks that judge a whole fabric, over each fabric that is covered. */
record WholeFabricCheck(FabricCheck check) implements Check {
  @Override
  public String name() {
    return check.label();
  }

  @Override
  public boolean needsFabric() {
    return true;
  }

  @Override
  public Verdict judge(CheckOptions options, List<FabricMonitor> covered) {
    return each(name(), options, covered, verdicts -> verdicts.of(check, options.limits()));
  }

  static Verdict each(
      String name,
      CheckOptions options,
      List<FabricMonitor> covered,
      Function<Verdicts, Verdict> judge) {
    Map<String, Verdict> byFabric = new LinkedHashMap<>();
    for (FabricMonitor fabric : covered) {
      Verdicts verdicts = fabric.verdicts();
      byFabric.put(
          fabric.name(),
          fabric.labelled(
              judge.apply(options.ignoresSilences() ? verdicts.ignoringSilences() : verdicts)));
    }
    return Verdict.combine(name, byFabric);
  }
}
