package io.fabricbeans.snapshot.counters;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Growth;
import io.fabricbeans.model.ResetOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One port's counters: the last hardware reading, and totals that keep growing when the hardware's
 * are cleared. Immutable.
 */
public final class PortCounters {
  private final CounterSample raw;
  private final long[] totals;
  private final IncreaseWindow window;
  private final Map<Counter, Instant> filledWhileWatched;
  private final PortRates rates;

  PortCounters(
      CounterSample raw,
      long[] totals,
      IncreaseWindow window,
      Map<Counter, Instant> filledWhileWatched,
      PortRates rates) {
    this.raw = raw;
    this.totals = totals;
    this.window = window;
    this.filledWhileWatched = filledWhileWatched;
    this.rates = rates;
  }

  /** Totals start at the hardware's values. Those are history, and no increase. */
  public static PortCounters first(CounterSample sample) {
    List<Counter> counters = sample.layout().counters();
    long[] totals = new long[counters.size()];
    for (int slot = 0; slot < totals.length; slot++) {
      totals[slot] = firstTotal(counters.get(slot), sample);
    }
    return new PortCounters(sample, totals, IncreaseWindow.EMPTY, Map.of(), PortRates.UNKNOWN);
  }

  private static long firstTotal(Counter counter, CounterSample sample) {
    long count =
        counter == Counter.INACTIVE_DISCARDS ? inactiveDiscards(sample) : sample.count(counter);
    return add(0, count, counter, sample.layout());
  }

  /** The counts by reason wrap or stop at 16 bits, and a reset of the discards leaves them. */
  private static long inactiveDiscards(CounterSample sample) {
    long discards = sample.count(Counter.XMIT_DISCARDS);
    long inactive = sample.count(Counter.INACTIVE_DISCARDS);
    long rest = Math.max(0, discards - sample.otherDiscards());
    boolean all =
        (rest & CounterSample.MOST_BY_REASON) == inactive
            || (inactive == CounterSample.MOST_BY_REASON
                && sample.otherDiscards() < CounterSample.MOST_BY_REASON);
    return all ? rest : Math.min(discards, inactive);
  }

  /** Counters as they were stored. {@code totals} holds every counter of the sample. */
  public static PortCounters restored(
      CounterSample raw,
      ToLongFunction<Counter> totals,
      IncreaseWindow window,
      Map<Counter, Instant> filledWhileWatched) {
    long[] bySlot = raw.layout().counters().stream().mapToLong(totals).toArray();
    return new PortCounters(raw, bySlot, window, Map.copyOf(filledWhileWatched), PortRates.UNKNOWN);
  }

  /** With the rates that were saved beside them. */
  public PortCounters withRates(
      @Nullable Double xmit, @Nullable Double rcv, @Nullable Double waits) {
    return new PortCounters(
        raw,
        totals,
        window,
        filledWhileWatched,
        new PortRates(
            requireNonNullElse(xmit, Double.NaN),
            requireNonNullElse(rcv, Double.NaN),
            requireNonNullElse(waits, Double.NaN)));
  }

  public CounterSample raw() {
    return raw;
  }

  /** The total in the counter's unit, or null if the port lacks the counter. */
  public @Nullable Long total(Counter counter) {
    return raw.has(counter) ? presentTotal(counter) : null;
  }

  /**
   * What the counter has gained since an earlier state of the port; 0 if that is not known. As in
   * the window, a discard for a link that was down counts only as such.
   */
  public long gainSince(PortCounters earlier, Counter counter) {
    Long first =
        counter == Counter.INACTIVE_DISCARDS && !earlier.raw.has(counter)
            ? Long.valueOf(0)
            : earlier.total(counter);
    Long last = total(counter);
    long excused =
        counter == Counter.XMIT_DISCARDS ? gainSince(earlier, Counter.INACTIVE_DISCARDS) : 0;
    return first == null || last == null ? 0 : Math.max(0, last - first - excused);
  }

  /**
   * The part of the total that is not known to have come in the hour before {@code now}. As in the
   * window, a discard for a link that was down counts only as such.
   */
  public long undated(Counter counter, Instant now) {
    long excused =
        counter == Counter.XMIT_DISCARDS
            ? requireNonNullElse(total(Counter.INACTIVE_DISCARDS), 0L)
            : 0;
    return Math.max(0, requireNonNullElse(total(counter), 0L) - excused - window.sum(counter, now));
  }

  public IncreaseWindow window() {
    return window;
  }

  /** The saturated counters that we saw reach their maximum, and when. */
  public Map<Counter, Instant> filledWhileWatched() {
    return filledWhileWatched;
  }

  public List<Counter> saturated() {
    return raw.layout().counters().stream().filter(raw::saturated).toList();
  }

  /** Null before the second reading, and when the counter was full or cleared in between. */
  public @Nullable Double xmitBytesPerSecond() {
    return known(rates.xmit());
  }

  /** As {@link #xmitBytesPerSecond}. */
  public @Nullable Double rcvBytesPerSecond() {
    return known(rates.rcv());
  }

  /** As {@link #xmitBytesPerSecond}. */
  public @Nullable Double waitTicksPerSecond() {
    return known(rates.waits());
  }

  /** What a counter has counted up to {@code sample}. Growth that no link can make is 0. */
  public long growth(Counter counter, CounterSample sample) {
    return new Growth(raw, sample).of(counter);
  }

  /**
   * Takes in a new reading.
   *
   * @param judged whether growth enters the window; it always enters the totals
   */
  public PortCounters next(CounterSample sample, boolean judged) {
    return next(sample, counter -> judged);
  }

  /** The same, where only the growth of some counters enters the window. */
  public PortCounters next(CounterSample sample, Predicate<Counter> judged) {
    List<Counter> counters = sample.layout().counters();
    long[] nextTotals = new long[counters.size()];
    IncreaseWindow nextWindow = window.expire(sample.takenAtMillis());
    Growth growth = new Growth(raw, sample);
    for (int slot = 0; slot < nextTotals.length; slot++) {
      Counter counter = counters.get(slot);
      nextTotals[slot] =
          raw.has(counter) || counter == Counter.INACTIVE_DISCARDS
              ? add(
                  requireNonNullElse(total(counter), 0L),
                  growth.of(counter),
                  counter,
                  sample.layout())
              : firstTotal(counter, sample);
      long blamed = windowed(counter) ? growth.blamed(counter) : 0;
      if (blamed != 0 && judged.test(counter)) {
        nextWindow = nextWindow.plus(counter, blamed, sample.takenAtMillis());
      }
    }
    return new PortCounters(
        sample,
        nextTotals,
        nextWindow,
        nextWindow.isEmpty() && filledWhileWatched.isEmpty() ? Map.of() : filled(sample, judged),
        new PortRates(
            growth.perSecond(Counter.XMIT_DATA),
            growth.perSecond(Counter.RCV_DATA),
            growth.perSecond(Counter.XMIT_WAIT)));
  }

  /**
   * After we cleared {@code counters} in the hardware ourselves. The totals lose nothing.
   *
   * @param judged the counters whose growth enters the window
   */
  public PortCounters cleared(
      Set<Counter> counters, ResetOutcome.Cleared outcome, Predicate<Counter> judged) {
    PortCounters before = next(outcome.before(), judged);
    // A node may acknowledge a reset and ignore it. What it still holds must not count twice.
    CounterSample between =
        outcome
            .before()
            .zeroed(counter -> counters.contains(counter) && !ignored(counter, outcome));
    PortCounters after =
        new PortCounters(between, before.totals, before.window, before.filledWhileWatched, rates)
            .next(outcome.after(), judged);
    return new PortCounters(after.raw, after.totals, after.window, after.filledWhileWatched, rates);
  }

  /** Takes these totals back to 0, and forgets their recent growth. */
  public PortCounters zeroed(Set<Counter> counters) {
    long[] nextTotals = totals.clone();
    counters.stream()
        .filter(raw::has)
        .forEach(counter -> nextTotals[raw.layout().slot(counter)] = 0);
    return new PortCounters(raw, nextTotals, window.without(counters), filledWhileWatched, rates);
  }

  /** Forgets the recent growth of the error counters. Their totals stay. */
  public PortCounters withoutRecentErrors() {
    Set<Counter> errors =
        Counter.ALL.stream()
            .filter(each -> each.kind() == Counter.Kind.ERROR)
            .collect(Collectors.toSet());
    return new PortCounters(raw, totals, window.without(errors), Map.of(), rates);
  }

  /** The same counters, with every time moved. */
  public PortCounters shifted(Duration by) {

    Map<Counter, Instant> filled = new HashMap<>(filledWhileWatched);
    filled.replaceAll((counter, at) -> at.plus(by));
    return new PortCounters(
        raw.at(raw.takenAtMillis() + by.toMillis()),
        totals,
        new IncreaseWindow(
            window.increases().stream()
                .map(
                    each ->
                        new Increase(
                            each.counter(), each.fromMillis() + by.toMillis(), each.amount()))
                .toList()),
        Map.copyOf(filled),
        rates);
  }

  private static boolean ignored(Counter counter, ResetOutcome.Cleared outcome) {
    CounterSample after = outcome.after();
    return after.has(counter)
        && (after.saturated(counter) || after.count(counter) >= outcome.before().count(counter));
  }

  private Map<Counter, Instant> filled(CounterSample sample, Predicate<Counter> judged) {
    Map<Counter, Instant> filled = new EnumMap<>(Counter.class);
    for (Counter counter : sample.layout().counters()) {
      if (!sample.saturated(counter)) {
        continue;
      }
      Instant known = filledWhileWatched.get(counter);
      if (known != null) {
        filled.put(counter, known);
      } else if (judged.test(counter)
          && windowed(counter)
          && new Growth(raw, sample).filled(counter)) {
        filled.put(counter, Instant.ofEpochMilli(sample.takenAtMillis()));
      }
    }
    return Map.copyOf(filled);
  }

  /** Of a counter that the port has. */
  long presentTotal(Counter counter) {
    return totals[raw.layout().slot(counter)];
  }

  PortRates rates() {
    return rates;
  }

  static @Nullable Double known(double rate) {
    return Double.isNaN(rate) ? null : rate;
  }

  /** Whether the reading has the same counters, with no error changed and nothing cleared. */
  boolean onlyTrafficGrows(CounterSample sample) {
    if (!raw.layout().equals(sample.layout())) {
      return false;
    }
    for (Counter counter : raw.layout().counters()) {
      long before = raw.value(counter);
      long now = sample.value(counter);
      if (counter.kind() == Counter.Kind.ERROR
          ? now != before || sample.narrow(counter) != raw.narrow(counter)
          : Growth.fell(before, now)) {
        return false;
      }
    }
    return true;
  }

  static boolean windowed(Counter counter) {
    return counter.kind() == Counter.Kind.ERROR || counter.congestion();
  }

  /** Adds modulo 2^63, so that a total wraps to 0 rather than turn negative. */
  static long add(long total, long amount, Counter counter, CounterLayout layout) {
    int unit = counter.kind() == Counter.Kind.DATA ? layout.dataUnitBytes() : 1;
    return (total + amount * unit) & Long.MAX_VALUE;
  }
}
