package io.fabricbeans.traps;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.TrapRun;
import io.fabricbeans.model.TrapTotals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The trap counts of one fabric. A trap is filed under its port, under port 0 of its node if it
 * names none, or under nobody. Any thread may call.
 */
public final class TrapLedger {
  private static final Duration SECURITY_MEMORY = Duration.ofHours(1);

  /**
   * What to do about one trap.
   *
   * @param hiddenBefore how many unlogged traps its log line stands for besides
   */
  public record Entry(boolean logged, long hiddenBefore, boolean crossedThreshold) {}

  /** Traps that were hidden before their origin went quiet. */
  public record Summary(@Nullable PortId origin, TrapKind lastKind, long hidden) {}

  private record SecurityKey(@Nullable PortId origin, TrapKind kind) {}

  private final class Account {
    final @Nullable PortId origin;
    final Suppression suppression = new Suppression(settings.suppressInterval());
    final RateThreshold threshold = new RateThreshold(settings);
    TrapKind lastKind = TrapKind.UNKNOWN;
    long count;
    long suppressed;

    Account(@Nullable PortId origin) {
      this.origin = origin;
    }
  }

  private final TrapSettings settings;
  private final Map<PortId, Account> accounts = new HashMap<>();
  private final Account nobody;
  private final Set<Account> suppressing = new LinkedHashSet<>();
  private final Map<PortId, Account> overThreshold = new HashMap<>();
  private final Map<SecurityKey, TrapAlarms.Security> security = new LinkedHashMap<>();
  private final Map<TrapKind, Long> byKind = new EnumMap<>(TrapKind.class);
  private final StormMeter all;
  private final StormMeter unsilenced;
  private @Nullable Map<PortId, TrapTotals> totals;

  private long received;
  private long suppressed;

  public TrapLedger(TrapSettings settings) {
    this.settings = settings;
    this.nobody = new Account(null);
    this.all = new StormMeter(settings.stormPerMinute());
    this.unsilenced = new StormMeter(settings.stormPerMinute());
  }

  /** The alarms that should outlive a restart. */
  public synchronized List<TrapRun> runs(Instant now) {
    expire(now);
    return Stream.concat(
            overThreshold.entrySet().stream()
                .map(each -> each.getValue().threshold.run(each.getKey())),
            security.values().stream()
                .map(
                    run ->
                        new TrapRun(
                            run.origin(), run.kind(), run.count(), run.first(), run.last())))
        .toList();
  }

  /** Carries on from the {@link #runs} of an earlier daemon. */
  public synchronized void resume(List<TrapRun> runs) {
    for (TrapRun run : runs) {
      PortId origin = run.origin();
      if (run.kind().security()) {
        security.put(
            new SecurityKey(origin, run.kind()),
            new TrapAlarms.Security(origin, run.kind(), run.count(), run.first(), run.last()));
      } else if (origin != null) {
        Account account = accounts.computeIfAbsent(origin, Account::new);
        account.threshold.restore(run);
        overThreshold.put(origin, account);
      }
    }
  }

  /** Carries on from the totals of an earlier run. */
  public synchronized void restore(Map<PortId, TrapTotals> earlier) {
    earlier.forEach(
        (origin, each) -> {
          Account account = accounts.computeIfAbsent(origin, Account::new);
          account.count = each.count();
          account.suppressed = each.suppressed();
        });
    totals = null;
  }

  public synchronized TrapCounts counts(long dropped, Instant now) {
    return new TrapCounts(
        totals(), Map.copyOf(byKind), suppressed, nobody.count, dropped, runs(now));
  }

  /** Takes over the counts of a saved fabric. */
  public synchronized void show(TrapCounts counts) {
    restore(counts.byOrigin());
    resume(counts.runs());
    byKind.putAll(counts.byKind());
    received = byKind.values().stream().mapToLong(count -> count).sum();
    suppressed = counts.suppressed();
    nobody.count = counts.unattributed();
  }

  /** The totals that are not 0. The same object until one of them changes. */
  public synchronized Map<PortId, TrapTotals> totals() {
    if (totals == null) {
      Map<PortId, TrapTotals> counted = new HashMap<>();
      accounts.forEach(
          (origin, account) ->
              counted.put(origin, new TrapTotals(account.count, account.suppressed)));
      counted.values().removeIf(each -> each.count() == 0);
      totals = Collections.unmodifiableMap(counted);
    }
    return totals;
  }

  /** Takes these totals back to 0. Suppression and the threshold go on as they were. */
  public synchronized void zero(Predicate<PortId> origins) {
    restore(
        accounts.keySet().stream()
            .filter(origins)
            .collect(Collectors.toMap(origin -> origin, origin -> new TrapTotals(0, 0))));
  }

  public Entry record(@Nullable PortId origin, TrapKind kind, Instant at) {
    return record(origin, kind, at, false);
  }

  /** A trap that is {@code silenced} counts like any other, but makes no storm. */
  public synchronized Entry record(
      @Nullable PortId origin, TrapKind kind, Instant at, boolean silenced) {
    Account account = origin == null ? nobody : accounts.computeIfAbsent(origin, Account::new);
    totals = null;
    received++;
    account.count++;
    account.lastKind = kind;
    byKind.merge(kind, 1L, Long::sum);
    if (!kind.bookkeeping()) {
      all.count(at);
      if (!silenced) {
        unsilenced.count(at);
      }
    }
    if (kind.security()) {
      security.merge(
          new SecurityKey(origin, kind),
          new TrapAlarms.Security(origin, kind, 1, at, at),
          (old, latest) -> new TrapAlarms.Security(origin, kind, old.count() + 1, old.first(), at));
    }
    boolean crossed =
        origin != null && !origin.isNode() && kind.portFault() && account.threshold.crossedBy(at);
    if (crossed) {
      overThreshold.put(origin, account);
    }
    long hiddenBefore = account.suppression.admit(at);
    if (account.suppression.suppressing()) {
      suppressing.add(account);
    }
    if (hiddenBefore == Suppression.HIDE) {
      suppressed++;
      account.suppressed++;
    }
    return new Entry(hiddenBefore != Suppression.HIDE, Math.max(0, hiddenBefore), crossed);
  }

  /** Ends suppression wherever it has gone quiet, and returns the summaries still owed. */
  public synchronized List<Summary> flush(Instant now) {
    List<Summary> owed = new ArrayList<>();
    for (Iterator<Account> each = suppressing.iterator(); each.hasNext(); ) {
      Account account = each.next();
      if (account.suppression.quietAt(now)) {
        each.remove();
        long hidden = account.suppression.reset();
        if (hidden > 0) {
          owed.add(new Summary(account.origin, account.lastKind, hidden));
        }
      }
    }
    return owed;
  }

  public synchronized TrapStatistics statistics(PortId origin, Instant now) {
    Account account =
        Objects.requireNonNullElseGet(accounts.get(origin), () -> new Account(origin));
    return new TrapStatistics(
        account.count,
        account.suppressed,
        account.suppression.suppressing(),
        account.suppression.threshold(),
        account.threshold.overSince(now) != null);
  }

  public synchronized TrapAlarms alarms(Instant now) {
    expire(now);
    Map<PortId, Instant> over = new TreeMap<>();
    overThreshold.forEach(
        (port, account) -> over.put(port, requireNonNull(account.threshold.overSince(now))));
    return new TrapAlarms(
        received,
        all.lastMinute(),
        unsilenced.stormSince(),
        over,
        List.copyOf(security.values()),
        all.stormSince());
  }

  /** Gives a port a fresh start against the threshold, as after a repair. Its totals stay. */
  public synchronized void pardon(PortId port) {
    Account account = accounts.get(port);
    if (account != null) {
      account.threshold.clear();
    }
  }

  /** Forgets the nodes that have left for good. */
  public synchronized void retain(Predicate<Guid> nodes) {
    accounts.keySet().removeIf(port -> !nodes.test(port.node()));
    totals = null;
    overThreshold.keySet().retainAll(accounts.keySet());
  }

  /** The ports with the most traps, most first. */
  public synchronized List<PortId> noisiest(int most) {
    return accounts.entrySet().stream()
        .filter(entry -> !entry.getKey().isNode() && entry.getValue().count > 0)
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().count))
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }

  public synchronized long received() {
    return received;
  }

  public synchronized long received(TrapKind kind) {
    return byKind.getOrDefault(kind, 0L);
  }

  public synchronized long suppressed() {
    return suppressed;
  }

  /** Traps that could be tied to no node. */
  public synchronized long unattributed() {
    return nobody.count;
  }

  private void expire(Instant now) {
    all.advance(now);
    unsilenced.advance(now);
    security.values().removeIf(run -> run.last().plus(SECURITY_MEMORY).isBefore(now));
    overThreshold.values().removeIf(account -> account.threshold.overSince(now) == null);
  }
}
