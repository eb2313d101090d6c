package io.fabricbeans.health;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Counter;
import io.fabricbeans.snapshot.physical.SignalLimits;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Thresholds of their own for some links. What is null or left out stays as it is for all. */
public record ThresholdRule(
    String name,
    RuleScope scope,
    Map<Counter, Limits> counters,
    @Nullable Duration linkGrace,
    @Nullable Boolean belowSupported,
    @Nullable Double rawBer,
    @Nullable Double effectiveBer,
    @Nullable Double symbolBer,
    @Nullable Long symbolErrors) {

  /** What this rule makes of the thresholds that its links would otherwise have. */
  public Thresholds over(Thresholds wider) {
    SignalLimits signal = wider.physical();
    return wider
        .withLimits(counters)
        .withLinkGrace(requireNonNullElse(linkGrace, wider.linkGrace()))
        .withBelowSupported(requireNonNullElse(belowSupported, wider.belowSupported()))
        .withPhysical(
            new SignalLimits(
                rawBer != null ? rawBer : signal.rawBer(),
                effectiveBer != null ? effectiveBer : signal.effectiveBer(),
                symbolBer != null ? symbolBer : signal.symbolBer(),
                requireNonNullElse(symbolErrors, signal.symbolErrors()),
                signal.restartWindow()));
  }

  ThresholdRule with(RuleScope other, @Nullable Duration grace) {
    return new ThresholdRule(
        name,
        other,
        counters,
        grace,
        belowSupported,
        rawBer,
        effectiveBer,
        symbolBer,
        symbolErrors);
  }
}
