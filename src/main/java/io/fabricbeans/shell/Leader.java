package io.fabricbeans.shell;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.health.Inventory;
import io.fabricbeans.health.Situation;
import io.fabricbeans.history.ErrorIncrease;
import io.fabricbeans.history.FabricHistory;
import io.fabricbeans.history.Measure;
import io.fabricbeans.jmx.gauges.FabricPort;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.monitor.FabricMonitor;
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
 * A port that leads in something.
 *
 * @param loadPercent of what it sends; only when ranked by traffic
 */
public record Leader(
    String port,
    @Nullable String peer,
    String guid,
    int portNumber,
    double value,
    String unit,
    @Nullable Double loadPercent) {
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

  private record Score(PortId port, double value, double rank) {}

  /** Over a span, or with none as of the last poll. Waits and errors are then the last hour's. */
  public static List<Leader> of(FabricMonitor fabric, By by, @Nullable TimeSpan span, int count) {
    if (count < 1 || count > MOST) {
      throw new IllegalArgumentException("the count is from 1 to " + MOST);
    }
    Situation situation = span == null ? Shown.trusted(fabric) : fabric.situation();
    Inventory inventory = situation.snapshot().inventory();
    Set<PortId> ports = situation.snapshot().counters().all().keySet();
    Function<PortId, @Nullable Double> values =
        span == null
            ? port -> now(situation, by, port)
            : over(fabric.history(), by, ports, span)::get;
    Comparator<Score> byRank =
        Comparator.comparingDouble(Score::rank)
            .thenComparing(Score::port, Comparator.reverseOrder());
    Queue<Score> best = new PriorityQueue<>(byRank);
    for (PortId port : ports) {
      Double value = values.apply(port);
      if (value != null && value > 0) {
        best.add(
            new Score(
                port,
                value,
                by == By.TRAFFIC ? requireNonNullElse(load(inventory, port, value), 0.0) : value));
        if (best.size() > count) {
          best.remove();
        }
      }
    }
    return best.stream()
        .sorted(byRank.reversed())
        .map(
            each -> {
              PortId far = inventory.farEnd(each.port());
              return new Leader(
                  inventory.names().show(each.port()),
                  far == null ? null : inventory.names().show(far),
                  each.port().node().toString(),
                  each.port().number(),
                  each.value(),
                  unit(by, span != null),
                  by == By.TRAFFIC ? load(inventory, each.port(), each.value()) : null);
            })
        .toList();
  }

  private static @Nullable Double now(Situation situation, By by, PortId port) {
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

  private static Map<PortId, Double> over(
      FabricHistory history, By by, Set<PortId> ports, TimeSpan span) {
    return switch (by) {
      case TRAFFIC -> history.means(ports, Measure.SENT, span);
      case WAIT -> history.means(ports, Measure.WAIT, span);
      case BER -> history.means(ports, Measure.RAW_BER, span);
      case ERRORS ->
          history.errors(span).stream()
              .filter(each -> each.counter().error())
              .collect(
                  Collectors.groupingBy(
                      ErrorIncrease::port, Collectors.summingDouble(ErrorIncrease::amount)));
    };
  }

  private static String unit(By by, boolean overSpan) {
    return switch (by) {
      case TRAFFIC -> Measure.SENT.unit();
      case WAIT -> overSpan ? Measure.WAIT.unit() : "ticks in the last hour";
      case ERRORS -> overSpan ? "errors" : "errors in the last hour";
      case BER -> Measure.RAW_BER.unit();
    };
  }

  private static @Nullable Double load(Inventory inventory, PortId id, double bytesPerSecond) {
    Port port = inventory.topology().port(id);
    LinkRate rate =
        port != null && port.link().up() ? port.link().xmitRate() : inventory.expectedRate(id);
    return rate == null || !rate.known() ? null : rate.utilizationPercent(bytesPerSecond);
  }
}
