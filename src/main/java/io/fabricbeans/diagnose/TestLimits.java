package io.fabricbeans.diagnose;

import io.fabricbeans.health.Range;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Durations;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import io.fabricbeans.snapshot.physical.LinkLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What it takes to pass each test, in words, with the limits that were in force. */
final class TestLimits {
  static final String MONITOR =
      "Every node with a link answers, and every Active port gives its counters.";
  static final String SOAK = "No link drops during the soak, and no other fault comes and goes.";
  static final String PLAN =
      "Every cable of the plan is in its ports, and there are no other cables.";

  private TestLimits() {}

  static String of(FabricCheck check, Situation situation) {
    Thresholds limits = situation.thresholds();
    String usual = of(check, situation, limits);
    List<String> differing =
        limits.rules().stream()
            .filter(rule -> !of(check, situation, rule.over(limits)).equals(usual))
            .map(
                rule ->
                    " Under the rule "
                        + rule.name()
                        + ": "
                        + of(check, situation, rule.over(limits)))
            .toList();
    return usual + String.join("", differing);
  }

  private static String of(FabricCheck check, Situation situation, Thresholds limits) {
    return switch (check) {
      case LINKS ->
          "Every link is Active, at the best rate that both ends "
              + (limits.belowSupported() ? "support." : "have enabled.");
      case ERRORS -> counters(limits, Counter::error) + " No counter is stuck at its maximum.";
      case CONGESTION ->
          counters(limits, Counter::congestion)
              + " No slow receiver, degraded cable or full link holds other hosts back for "
              + Durations.show(limits.congestionGrace())
              + ".";
      case TOPOLOGY -> "No node vanishes, moves or loses packets. No GUID or LID is used twice.";
      case SM ->
          "Exactly one master subnet manager works"
              + Stream.ofNullable(limits.saLatencyMillis().warning())
                  .map(range -> ", and its administrator answers within " + range + " ms")
                  .collect(Collectors.joining())
              + ".";
      case TRAPS -> "No storm of traps, and no security trap.";
      case SIGNAL -> bitErrorRates(situation, limits) + "Modules are within their own limits.";
      case HARDWARE ->
          "Power supplies, fans and temperatures are within each switch's own limits. No switch"
              + " has restarted within "
              + Durations.show(limits.physical().restartWindow())
              + ".";
      case ROUTES ->
          "Every adapter has a route to every other. No routes can deadlock or overload one of"
              + " several equivalent ports, and each multicast group forms a tree.";
      case PARTITIONS ->
          "Every host shares a usable partition with another, and no switch port lacks a P_Key of"
              + " its adapter.";
      case AUDIT ->
          "Rails, uplinks, adapters, wiring, rates, firmware and names follow the pattern of the"
              + " rest of the fabric.";
    };
  }

  private static String counters(Thresholds limits, Predicate<Counter> judged) {
    Map<String, List<String>> byLimit = new LinkedHashMap<>();
    for (Counter counter : Counter.ALL) {
      Range range = limits.of(counter).warning();
      if (judged.test(counter) && range != null) {
        byLimit.computeIfAbsent("" + range, unused -> new ArrayList<>()).add(counter.label());
      }
    }
    return byLimit.entrySet().stream()
        .map(each -> each.getKey() + " " + String.join(", ", each.getValue()))
        .collect(
            Collectors.joining("; ", "For each port, in the soak or before it, at most: ", "."));
  }

  /** The limits that applied to some measured port, by speed. */
  private static String bitErrorRates(Situation situation, Thresholds limits) {
    Snapshot snapshot = situation.snapshot();
    return snapshot
        .topology()
        .ports()
        .map(port -> snapshot.physical().port(port.id()))
        .filter(port -> port.speed() != null && port.bitErrors().rates() != null)
        .map(
            port -> {
              LinkLimits held =
                  LinkLimits.of(port.speed(), port.fecMode(), port.cable())
                      .under(limits.physical());
              return "%s%s: bit error rates up to %s raw, %s effective and %s symbol. "
                  .formatted(
                      port.speed(),
                      port.cable() != null && port.cable().passiveCopper() ? " on copper" : "",
                      BitErrorRates.show(held.raw()),
                      BitErrorRates.show(held.effective()),
                      BitErrorRates.show(held.symbol()));
            })
        .distinct()
        .sorted()
        .collect(Collectors.joining());
  }
}
