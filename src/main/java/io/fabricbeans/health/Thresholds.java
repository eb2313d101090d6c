package io.fabricbeans.health;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SourceTraits;
import io.fabricbeans.model.Technology;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the checks alert on unless a caller says otherwise.
 *
 * @param counters limits on each counter's increase over an hour; a counter with none never alerts
 * @param linkGrace how long a link that just came up may stay short of Active or at boot speed
 * @param congestionGrace how long a congestion tree must last to be a finding
 * @param belowSupported whether a link that runs below what both ends support is a finding
 * @param saLatencyMillis limits on how long the subnet administrator takes to answer
 * @param physical the limits of {@code signal} and {@code hardware}
 * @param rules what differs for some links; of two that name a link equally narrowly, the later
 *     holds
 */
public record Thresholds(
    Map<Counter, Limits> counters,
    Duration linkGrace,
    Duration congestionGrace,
    boolean belowSupported,
    Limits saLatencyMillis,
    SignalLimits physical,
    List<ThresholdRule> rules) {

  private static final int CRITICAL_FACTOR = 10;

  public static final Thresholds DEFAULTS =
      new Thresholds(
              Map.of(),
              Duration.ofMinutes(2),
              Duration.ofMinutes(2),
              false,
              new Limits(Range.above(1000), null),
              SignalLimits.DEFAULTS,
              List.of())
          .withWarnings(
              Map.ofEntries(
                  Map.entry(Counter.SYMBOL_ERRORS, 10L),
                  Map.entry(Counter.LINK_ERROR_RECOVERY, 10L),
                  Map.entry(Counter.RCV_ERRORS, 10L),
                  Map.entry(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 10L),
                  Map.entry(Counter.EXCESSIVE_BUFFER_OVERRUNS, 10L),
                  Map.entry(Counter.FM_CONFIG_ERRORS, 10L),
                  Map.entry(Counter.XMIT_CONSTRAINT_ERRORS, 100L),
                  Map.entry(Counter.RCV_CONSTRAINT_ERRORS, 100L),
                  Map.entry(Counter.XMIT_DISCARDS, 100L),
                  Map.entry(Counter.CONGESTION_DISCARDS, 100L)))
          .withLimits(Map.of(Counter.UNCORRECTABLE_ERRORS, Limits.above(0, 10)));

  public Thresholds {
    counters = Map.copyOf(counters);
    rules = List.copyOf(rules);
  }

  public Thresholds withLinkGrace(Duration grace) {
    return new Thresholds(
        counters, grace, congestionGrace, belowSupported, saLatencyMillis, physical, rules);
  }

  public Thresholds withCongestionGrace(Duration grace) {
    return new Thresholds(
        counters, linkGrace, grace, belowSupported, saLatencyMillis, physical, rules);
  }

  public Thresholds withBelowSupported(boolean finding) {
    return new Thresholds(
        counters, linkGrace, congestionGrace, finding, saLatencyMillis, physical, rules);
  }

  public Thresholds withSaLatencyMillis(Limits limits) {
    return new Thresholds(
        counters, linkGrace, congestionGrace, belowSupported, limits, physical, rules);
  }

  public Thresholds withPhysical(SignalLimits limits) {
    return new Thresholds(
        counters, linkGrace, congestionGrace, belowSupported, saLatencyMillis, limits, rules);
  }

  /**
   * Sets these warning limits. Each critical limit becomes ten times the warning limit, unless that
   * would lower it. A warning limit of 0 leaves the critical limit as it is.
   */
  public Thresholds withWarnings(Map<Counter, Long> warnings) {
    Map<Counter, Limits> limits = new HashMap<>();
    warnings.forEach(
        (counter, warning) -> {
          long critical = Math.min(warning, Long.MAX_VALUE / CRITICAL_FACTOR) * CRITICAL_FACTOR;
          Range before = of(counter).critical();
          boolean raises =
              critical > 0 && (before == null || before.alerts(BigDecimal.valueOf(critical)));
          limits.put(
              counter,
              new Limits(
                  Range.above(warning), raises ? Range.above(Math.max(warning, critical)) : null));
        });
    return withLimits(limits);
  }

  /**
   * Replaces the ranges that {@code limits} gives. A critical limit that a new warning limit has
   * overtaken becomes ten times that.
   */
  public Thresholds withLimits(Map<Counter, Limits> limits) {
    if (limits.isEmpty()) {
      return this;
    }
    Map<Counter, Limits> merged = new HashMap<>(counters);
    limits.forEach(
        (counter, given) -> merged.put(counter, given.over(keptAbove(given, of(counter)))));
    return new Thresholds(
        merged, linkGrace, congestionGrace, belowSupported, saLatencyMillis, physical, rules);
  }

  private static Limits keptAbove(Limits given, Limits before) {
    Range warning = given.warning();
    Range critical = before.critical();
    return warning != null && critical != null && warning.reaches(critical)
        ? new Limits(before.warning(), warning.times(CRITICAL_FACTOR))
        : before;
  }

  public Thresholds withRules(List<ThresholdRule> others) {
    return new Thresholds(
        counters, linkGrace, congestionGrace, belowSupported, saLatencyMillis, physical, others);
  }

  /** With no time for any link to come up, whatever a rule says. */
  public Thresholds withoutGrace() {
    return withLinkGrace(Duration.ZERO)
        .withRules(rules.stream().map(rule -> rule.with(rule.scope(), null)).toList());
  }

  /** With rules that hold the GUIDs which their targets name now. */
  public Thresholds pinnedTo(Inventory inventory) {
    return withRules(
        rules.stream()
            .map(rule -> rule.with(rule.scope().pinnedTo(inventory), rule.linkGrace()))
            .toList());
  }

  /** Those of the link in this port: each from the narrowest rule that sets it. */
  public Thresholds at(Inventory inventory, PortId port) {
    if (rules.isEmpty()) {
      return this;
    }
    List<ThresholdRule> covering = new ArrayList<>(rules);
    covering.removeIf(rule -> rule.scope().narrowness(inventory, port) < 0);
    covering.sort(Comparator.comparingInt(rule -> rule.scope().narrowness(inventory, port)));
    Thresholds here = this;
    for (ThresholdRule rule : covering) {
      here = rule.over(here);
    }
    return here;
  }

  /**
   * A few sets of limits for a quick search: a link that alerts under its own limits also alerts
   * under one of these.
   */
  public Stream<SignalLimits> signalLimitsAnywhere() {
    List<SignalLimits> all =
        Stream.concat(Stream.of(this), rules.stream().map(rule -> rule.over(this)))
            .map(Thresholds::physical)
            .toList();
    // A link may have its rate from one rule and its number of symbol errors from another.
    long fewest = all.stream().mapToLong(SignalLimits::symbolErrors).min().orElseThrow();
    return all.stream()
        .map(
            each ->
                new SignalLimits(
                    each.rawBer(),
                    each.effectiveBer(),
                    each.symbolBer(),
                    fewest,
                    each.restartWindow()))
        .distinct();
  }

  /** Whether this counter has a limit on any link. */
  public boolean limitsAnywhere(Counter counter) {
    return !of(counter).isEmpty()
        || rules.stream().anyMatch(rule -> rule.counters().containsKey(counter));
  }

  public Limits of(Counter counter) {
    return counters.getOrDefault(counter, Limits.NONE);
  }

  /**
   * These thresholds, as they apply to the ports of one technology. Omni-Path counts each routine
   * retry of a link as an integrity error, so that counter has no default limit there.
   */
  public Thresholds on(Technology technology) {
    return on(SourceTraits.usualFor(technology));
  }

  /** The same, by what the source says of itself. */
  public Thresholds on(SourceTraits traits) {
    Counter retries = Counter.LOCAL_LINK_INTEGRITY_ERRORS;
    if (!traits.countsRetriesAsErrors() || !of(retries).equals(DEFAULTS.of(retries))) {
      return this;
    }
    Map<Counter, Limits> others = new HashMap<>(counters);
    others.remove(retries);
    return new Thresholds(
        others, linkGrace, congestionGrace, belowSupported, saLatencyMillis, physical, rules);
  }
}
