package io.fabricbeans.queries;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.ErrorIncrease;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.Measure;
import io.fabricbeans.state.history.PastCable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row of a ranking of ports, as {@code top} shows it.
 *
 * @param loadPercent of what it sends; only when ranked by traffic
 * @param waitSeconds how long the ticks of {@code value} last; null over a span, whose value is a
 *     rate
 * @param waitPercent of the time between the last two readings, or of the span. As the other two of
 *     waits, it is null unless the port is ranked by them and its tick is known.
 * @param root whether the last poll found a congestion tree behind it. Only a ranking by the
 *     present waits tells.
 */
public record Leader(
    String port,
    @Nullable String peer,
    String guid,
    int portNumber,
    double value,
    String unit,
    @Nullable Double loadPercent,
    @Nullable Double waitSeconds,
    @Nullable Double waitPercent,
    @Nullable Double waitGbps,
    boolean root) {
  public static final int MOST = 10_000;

  /** What ports can be ranked by. */
  public enum By {
    TRAFFIC,
    WAIT,
    ERRORS,
    BER;

    public static By parse(String name) {
      return Stream.of(values())
          .filter(each -> each.name().equalsIgnoreCase(name))
          .findFirst()
          .orElseThrow(() -> new IllegalArgumentException("rank by traffic, wait, errors or ber"));
    }
  }

  /**
   * A port together with one of the peers that it has had. The peer is null for the present one.
   */
  private record End(PortId port, @Nullable PortId peer) {}

  private record Score(End end, double value, double rank) {}

  /** What a value is. */
  private enum Scale {
    BYTE_RATE,
    TICKS,
    TICK_RATE,
    OTHER
  }

  /**
   * The ranking as of the last poll. Waits and errors are those of the last hour. A diagnosis or a
   * file has no last hour, so there they are totals. So is the traffic, unless there were two
   * readings.
   */
  public static List<Leader> now(Situation situation, By by, int count) {
    return now(situation, by, count, Set.of());
  }

  /** The same, without some ports. */
  public static List<Leader> now(Situation situation, By by, int count, Set<PortId> leftOut) {
    Shown.trusted(situation);
    FileOrigin.Part needed = by == By.BER ? FileOrigin.Part.SIGNAL : FileOrigin.Part.COUNTERS;
    if (situation.snapshot().sweeps().lacks(needed)) {
      throw new IllegalStateException(needed.absence());
    }
    CounterTable table = situation.snapshot().counters();
    boolean totals =
        situation.traits().undatedCounts()
            && by != By.BER
            && (by != By.TRAFFIC
                || table.all().keySet().stream()
                    .allMatch(port -> table.xmitBytesPerSecond(port) == null));
    Stream<Map.Entry<End, Double>> values =
        table.all().keySet().stream()
            .filter(port -> !leftOut.contains(port))
            .flatMap(
                port ->
                    Stream.ofNullable(
                            totals
                                ? Double.valueOf(total(table, by, port))
                                : value(situation, by, port))
                        .map(value -> Map.entry(new End(port, null), value)));
    String unit =
        totals
            ? (by == By.TRAFFIC ? "bytes" : by == By.WAIT ? "ticks" : "errors") + " of unknown age"
            : unit(by, false);
    Scale scale =
        by == By.WAIT ? Scale.TICKS : by == By.TRAFFIC && !totals ? Scale.BYTE_RATE : Scale.OTHER;
    return best(situation, scale, values, count, situation.names()::show, unit);
  }

  /** Over a span. A port that has led to several peers is ranked with each. */
  public static List<Leader> over(
      Situation situation, FabricHistory history, By by, TimeSpan span, int count) {
    Inventory inventory = situation.snapshot().inventory();
    Cabling cabling = history.cabling(inventory);
    Function<Measure, Stream<Map.Entry<End, Double>>> means =
        measure ->
            history
                .means(situation.snapshot().counters().all().keySet(), cabling, measure, span)
                .map(mean -> Map.entry(new End(mean.port(), mean.peer()), mean.value()));
    Stream<Map.Entry<End, Double>> values =
        switch (by) {
          case TRAFFIC -> means.apply(Measure.SENT);
          case WAIT -> means.apply(Measure.WAIT);
          case BER -> means.apply(Measure.RAW_BER);
          case ERRORS ->
              history.errors(cabling, span, each -> each.counter().error()).stream()
                  .collect(
                      Collectors.groupingBy(
                          each -> end(each.port(), cabling.of(each)),
                          Collectors.summingDouble(ErrorIncrease::amount)))
                  .entrySet()
                  .stream();
        };
    return best(
        situation,
        by == By.WAIT ? Scale.TICK_RATE : by == By.TRAFFIC ? Scale.BYTE_RATE : Scale.OTHER,
        values,
        count,
        cabling::show,
        unit(by, true));
  }

  private static End end(PortId port, @Nullable PastCable cable) {
    return new End(port, cable == null ? null : cable.otherEnd(port));
  }

  private static List<Leader> best(
      Situation situation,
      Scale scale,
      Stream<Map.Entry<End, Double>> values,
      int count,
      Function<PortId, String> show,
      String unit) {
    if (count < 1 || count > MOST) {
      throw new IllegalArgumentException("the count is from 1 to " + MOST);
    }
    Waits waits = situation.snapshot().waits();
    Comparator<Score> byRank =
        Comparator.comparingDouble(Score::rank)
            .thenComparingDouble(Score::value)
            .thenComparing(score -> score.end().port(), Comparator.reverseOrder());
    Queue<Score> best = new PriorityQueue<>(byRank);
    values
        .filter(each -> each.getValue() > 0)
        .forEach(
            each -> {
              double value = each.getValue();
              Score score =
                  new Score(each.getKey(), value, rank(waits, scale, each.getKey().port(), value));
              if (best.size() < count || byRank.compare(score, best.element()) > 0) {
                best.add(score);
              }
              if (best.size() > count) {
                best.remove();
              }
            });
    return best.stream()
        .sorted(byRank.reversed())
        .map(each -> row(situation, scale, each, show, unit))
        .toList();
  }

  /** Traffic and waits count as shares of the link. Ports whose share is not known come last. */
  private static double rank(Waits waits, Scale scale, PortId port, double value) {
    return switch (scale) {
      case BYTE_RATE -> requireNonNullElse(load(waits, port, value), 0.0);
      case TICKS, TICK_RATE -> value * requireNonNullElse(waits.likelyTickSeconds(port), 0.0);
      case OTHER -> value;
    };
  }

  private static Leader row(
      Situation situation, Scale scale, Score score, Function<PortId, String> show, String unit) {
    Waits waits = situation.snapshot().waits();
    PortId port = score.end().port();
    PortId far =
        score.end().peer() != null ? score.end().peer() : situation.inventory().farEnd(port);
    Wait wait =
        scale == Scale.TICK_RATE
            ? waits.of(port, score.value())
            : scale == Scale.TICKS ? situation.waitOf(port) : null;
    return new Leader(
        show.apply(port),
        far == null ? null : show.apply(far),
        port.node().toString(),
        port.number(),
        score.value(),
        unit,
        scale == Scale.BYTE_RATE ? load(waits, port, score.value()) : null,
        scale == Scale.TICKS ? waits.seconds(port, score.value()) : null,
        wait == null ? null : wait.percent(),
        wait == null ? null : wait.gbps(),
        scale == Scale.TICKS
            && situation.snapshot().congestion().trees().stream()
                .anyMatch(tree -> tree.root().equals(port)));
  }

  private static @Nullable Double value(Situation situation, By by, PortId port) {
    CounterTable table = situation.snapshot().counters();
    return switch (by) {
      case TRAFFIC -> new FabricPort(situation, port).xmitBytesPerSecond();
      case WAIT -> (double) table.increase(port, Counter.XMIT_WAIT, situation.now());
      case ERRORS ->
          Counter.ERRORS.stream()
              .mapToDouble(counter -> table.increase(port, counter, situation.now()))
              .sum();
      case BER -> Measure.RAW_BER.bitErrorRate(situation, port);
    };
  }

  private static double total(CounterTable table, By by, PortId port) {
    List<Counter> counters =
        by == By.ERRORS
            ? Counter.ERRORS
            : List.of(by == By.WAIT ? Counter.XMIT_WAIT : Counter.XMIT_DATA);
    return counters.stream()
        .mapToDouble(counter -> requireNonNullElse(table.total(port, counter), 0L))
        .sum();
  }

  private static String unit(By by, boolean overSpan) {
    return switch (by) {
      case TRAFFIC -> Measure.SENT.unit();
      case WAIT -> overSpan ? Measure.WAIT.unit() : "ticks in the last hour";
      case ERRORS -> overSpan ? "errors" : "errors in the last hour";
      case BER -> Measure.RAW_BER.unit();
    };
  }

  private static @Nullable Double load(Waits waits, PortId id, double bytesPerSecond) {
    LinkRate rate = waits.rate(id);
    return rate == null ? null : rate.utilizationPercent(bytesPerSecond);
  }
}
