package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.List;
import java.util.Set;

/** A check as the plugin runs it. */
interface Check {
  String name();

  /** The options that it takes, beside those of {@link CheckOptions#COMMON}. */
  default Set<String> options() {
    return Set.of();
  }

  /** Whether it has nothing to say while no fabric is watched. */
  default boolean needsFabric() {
    return false;
  }

  /** Throws an IllegalArgumentException for options that it cannot use. */
  Verdict judge(CheckOptions options, List<FabricMonitor> covered);
}
