package io.fabricbeans.queries.past;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.state.history.Cabling;
import io.fabricbeans.state.history.FabricHistory;
import io.fabricbeans.state.history.Measure;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the ports that waited far more in some step than in the week before. */
final class UnusualWaits {
  private static final Duration USUAL_FROM = Duration.ofDays(7);
  private static final double TIMES_THE_MEAN = 3;
  private static final double DEVIATIONS = 3;

  /**
   * With any known length of tick, a port that waits less than this waits for only a few percent of
   * the time.
   */
  private static final double LEAST_TICKS_A_SECOND = 1e6;

  /** The step in which a port waited most. */
  record Peak(PortId port, TimeSpan step, double mean, double usual) {
    String text(Cabling cabling, Waits waits) {
      return "%s: %s waited %s, and usually %s"
          .formatted(
              cabling.show(requireNonNull(cabling.during(port, step)).link()),
              cabling.show(port),
              waits.show(port, mean),
              waits.show(port, usual));
    }
  }

  private static final class Usual {
    private double weight;
    private double sum;
    private double squares;

    void add(double seconds, double mean) {
      weight += seconds;
      sum += seconds * mean;
      squares += seconds * mean * mean;
    }

    double mean() {
      return sum / weight;
    }

    double limit() {
      return Math.max(
          TIMES_THE_MEAN * mean(),
          mean() + DEVIATIONS * Math.sqrt(Math.max(0, squares / weight - mean() * mean())));
    }
  }

  private final Map<PortId, Peak> peaks = new HashMap<>();
  private final Map<PortId, Usual> usual = new HashMap<>();

  UnusualWaits(FabricHistory history, Cabling cabling, JobCables cables, TimeSpan span) {
    history.visit(
        cables.ports(),
        Measure.WAIT,
        span,
        true,
        (port, step, mean) -> {
          if (mean >= LEAST_TICKS_A_SECOND && cables.used(cabling.during(port, step), step)) {
            peaks.merge(
                port,
                new Peak(port, step, mean, 0),
                (one, other) -> other.mean() > one.mean() ? other : one);
          }
        });
    history.visit(
        peaks.keySet(),
        Measure.WAIT,
        new TimeSpan(span.from().minus(USUAL_FROM), span.from()),
        false,
        (port, step, mean) -> {
          if (!step.to().isAfter(span.from())) {
            usual
                .computeIfAbsent(port, unused -> new Usual())
                .add(step.length().toMillis() / 1000.0, mean);
          }
        });
  }

  /** False if some port waited much, and none has a past. */
  boolean knowsWhatIsUsual() {
    return peaks.isEmpty() || !usual.isEmpty();
  }

  List<Peak> peaks() {
    return usual.entrySet().stream()
        .flatMap(
            each ->
                Stream.of(requireNonNull(peaks.get(each.getKey())))
                    .filter(peak -> peak.mean() > each.getValue().limit())
                    .map(
                        peak ->
                            new Peak(
                                peak.port(), peak.step(), peak.mean(), each.getValue().mean())))
        .toList();
  }
}
