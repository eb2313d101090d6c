package io.fabricbeans.snapshot.counters;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.ResetOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the columns against a plain map of {@link PortCounters}, through a seeded history. */
@Tag("slow")
class CounterTableTest {
  private static final List<Counter> COUNTERS =
      List.of(
          Counter.SYMBOL_ERRORS,
          Counter.XMIT_DISCARDS,
          Counter.XMIT_WAIT,
          Counter.XMIT_DATA,
          Counter.RCV_DATA,
          Counter.XMIT_PACKETS,
          Counter.RCV_FECN);

  private final Map<PortId, CounterSample> hardware = new HashMap<>();
  private Map<PortId, PortCounters> plain = Map.of();
  private CounterTable table = CounterTable.EMPTY;
  private Random random;
  private long now = 1_800_000_000_000L;

  @ParameterizedTest
  @CsvSource({"1, 12, 1500", "2, 12, 1500", "3, 2300, 14"})
  void answersAsAMapOfPortsDoesAndLeavesOlderTablesAlone(int seed, int count, int steps) {
    random = new Random(seed);
    List<PortId> ports =
        IntStream.range(0, count).mapToObj(n -> new PortId(new Guid(n / 3), n % 3 + 1)).toList();
    for (int step = 0; step < steps; step++) {
      CounterTable older = table;
      Map<PortId, PortCounters> olderPlain = plain;
      plain = new HashMap<>(plain);
      switch (step % 7 == 6 ? random.nextInt(6) : -1) {
        case 0, 1, 2 -> reset(ports.get(random.nextInt(count)));
        case 3 -> retain(ports.get(random.nextInt(count)).node());
        case 4 -> shift(Duration.ofSeconds(random.nextInt(-99, 99)));
        case 5 -> table = new CounterTable(plain);
        default -> poll(ports);
      }
      assertAlike(table, plain, ports);
      assertAlike(older, olderPlain, ports);
    }
  }

  private void poll(List<PortId> ports) {
    now +=
        switch (random.nextInt(60)) {
          case 0 -> 0;
          case 1 -> -200_000;
          case 2 -> 3_000_000;
          default -> 30_000;
        };
    Map<PortId, CounterSample> samples = new HashMap<>();
    for (PortId port : ports) {
      if (random.nextInt(10) > 0) {
        boolean repeated = hardware.containsKey(port) && random.nextInt(30) == 0;
        samples.put(port, repeated ? hardware.get(port) : read(port));
      }
    }
    long judgedFrom = now - (random.nextInt(8) == 0 ? 30_000 : 9_000_000);
    Predicate<PortCounters> judged = known -> known.raw().takenAtMillis() >= judgedFrom;
    List<PortId> revised = new ArrayList<>();
    samples.forEach(
        (port, sample) -> {
          PortCounters known = plain.get(port);
          for (Counter counter : COUNTERS) {
            check(
                table.growth(port, counter, sample),
                known == null ? 0 : known.growth(counter, sample));
          }
          if (known == null) {
            plain.put(port, PortCounters.first(sample));
          } else if (!sample.repeats(known.raw())) {
            plain.put(port, known.next(sample, judged.test(known)));
            if (eventful(known.raw(), sample)) {
              revised.add(port);
            }
          }
        });
    long revision = table.revision();
    table = table.next(samples, judgedFrom);
    check(Set.copyOf(table.revisedAfter(revision)), Set.copyOf(revised));
  }

  private static boolean eventful(CounterSample before, CounterSample after) {
    return !before.layout().equals(after.layout())
        || before.layout().counters().stream()
            .anyMatch(
                counter -> {
                  int order = after.exact(counter).compareTo(before.exact(counter));
                  return order < 0 || (order > 0 && counter.kind() == Counter.Kind.ERROR);
                });
  }

  /** Mostly traffic and waits grow. A node's first port also takes errors all the time. */
  private CounterSample read(PortId port) {
    CounterSample last = hardware.get(port);
    CounterLayout layout = last == null || random.nextInt(150) == 0 ? layout() : last.layout();
    long[] values = new long[layout.counters().size()];
    for (Counter counter : layout.counters()) {
      long maximum = layout.maximum(counter);
      long value = last != null && last.has(counter) ? last.value(counter) & maximum : 0;
      boolean idle = counter.kind() == Counter.Kind.ERROR || counter == Counter.RCV_FECN;
      long growth =
          idle && random.nextInt(port.number() == 1 ? 3 : 200) > 0 ? 0 : random.nextInt(9);
      values[layout.slot(counter)] =
          switch (random.nextInt(300)) {
            case 0, 1, 2 -> 0;
            case 3 -> maximum;
            case 4 -> maximum - 20;
            case 5 -> random.nextLong() & maximum;
            default -> Long.compareUnsigned(maximum - value, growth) < 0 ? maximum : value + growth;
          };
    }
    hardware.put(port, new CounterSample(layout, values, now));
    return hardware.get(port);
  }

  private CounterLayout layout() {
    Map<Counter, Integer> bits = new HashMap<>();
    int kind = random.nextInt(4);
    for (Counter counter : COUNTERS) {
      if (kind > 0 || random.nextBoolean()) {
        bits.put(counter, kind == 1 ? 16 : 64);
      }
    }
    return new CounterLayout(bits, kind == 2 ? 8 : 4);
  }

  private void reset(PortId port) {
    PortCounters known = plain.get(port);
    if (known == null) {
      return;
    }
    CounterSample before = read(port);
    if (random.nextBoolean()) {
      long[] zeros = new long[before.layout().counters().size()];
      hardware.put(port, new CounterSample(before.layout(), zeros, now));
    }
    Set<Counter> all = Set.copyOf(COUNTERS);
    PortCounters cleared =
        known.cleared(all, new ResetOutcome.Cleared(before, read(port)), counter -> true);
    plain.put(port, random.nextBoolean() ? cleared : cleared.zeroed(all));
    long revision = table.revision();
    table = table.with(Map.of(port, plain.get(port)));
    assertThat(table.revisedAfter(revision)).containsExactly(port);
  }

  private void retain(Guid gone) {
    plain.keySet().removeIf(port -> port.node().equals(gone));
    List<PortId> revised = table.revisedAfter(table.revision() - 3);
    long revision = table.revision() - 3;
    table = table.retain(node -> !node.equals(gone));
    check(
        Set.copyOf(table.revisedAfter(revision)),
        Set.copyOf(revised.stream().filter(plain::containsKey).toList()));
  }

  private void shift(Duration by) {
    plain.replaceAll((port, counters) -> counters.shifted(by));
    table = table.shifted(by);
  }

  private void assertAlike(
      CounterTable actual, Map<PortId, PortCounters> expected, List<PortId> ports) {
    Instant at = Instant.ofEpochMilli(now + random.nextInt(2) * 2_000_000L);
    check(actual.all().keySet(), expected.keySet());
    actual.all().forEach((port, each) -> check(contents(each), contents(expected.get(port))));
    for (PortId port : ports) {
      PortCounters each = expected.get(port);
      boolean none = each == null;
      check(contents(actual.get(port)), contents(each));
      check(actual.takenAtMillis(port), none ? null : each.raw().takenAtMillis());
      check(actual.xmitBytesPerSecond(port), none ? null : each.xmitBytesPerSecond());
      check(actual.rcvBytesPerSecond(port), none ? null : each.rcvBytesPerSecond());
      for (Counter counter : COUNTERS) {
        check(actual.total(port, counter), none ? null : each.total(counter));
        check(actual.increase(port, counter, at), none ? 0 : each.window().sum(counter, at));
        check(actual.saturated(port, counter), !none && each.raw().saturated(counter));
      }
    }
    COUNTERS.forEach(counter -> assertSamePorts(actual, expected, counter, at));
  }

  private static void assertSamePorts(
      CounterTable actual, Map<PortId, PortCounters> expected, Counter counter, Instant at) {
    List<PortId> having =
        expected.keySet().stream().filter(port -> expected.get(port).raw().has(counter)).toList();
    Predicate<PortId> full = port -> expected.get(port).raw().saturated(counter);
    List<PortId> noteworthy =
        having.stream().filter(full.or(port -> expected.get(port).window().has(counter))).toList();
    check(Set.copyOf(actual.noteworthy(counter)), Set.copyOf(noteworthy));
    check(Set.copyOf(actual.saturated(counter)), Set.copyOf(having.stream().filter(full).toList()));
    Comparator<PortId> bySize =
        Comparator.comparingLong(port -> expected.get(port).window().sum(counter, at));
    check(
        actual.largest(counter, at, 3, port -> port.number() < 3),
        having.stream()
            .filter(port -> port.number() < 3 && expected.get(port).window().sum(counter, at) > 0)
            .sorted(bySize.thenComparing(Comparator.naturalOrder()).reversed())
            .limit(3)
            .toList());
  }

  /** All that a port's counters tell, and so all that is stored of them. */
  private static List<Object> contents(PortCounters port) {
    if (port == null) {
      return null;
    }
    List<Counter> counters = port.raw().layout().counters();
    return Arrays.asList(
        port.raw().layout(),
        port.raw().takenAtMillis(),
        counters.stream().map(port.raw()::value).toList(),
        counters.stream().map(port::total).toList(),
        port.window(),
        port.filledWhileWatched(),
        port.xmitBytesPerSecond(),
        port.rcvBytesPerSecond());
  }

  /** AssertJ alone is too slow for millions of comparisons. */
  private static void check(Object actual, Object expected) {
    if (actual == null || !actual.equals(expected)) {
      assertThat(actual).isEqualTo(expected);
    }
  }
}
