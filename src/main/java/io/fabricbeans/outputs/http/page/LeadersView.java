package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The links that lead in traffic, in waits and in bad signal. */
record LeadersView(List<Row> busiest, List<Row> waiting, List<Row> worstSignal) {
  private static final int MOST = 5;

  /**
   * {@code value} is a percentage, or a raw bit error rate if one is known. Waits have {@code
   * words}.
   */
  record Row(
      Place place,
      String cable,
      @Nullable Double value,
      @Nullable String words,
      Marks.@Nullable Mark mark) {}

  /** Empty while the fabric cannot be read. */
  static LeadersView of(FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    Situation situation = verdicts.situation();
    if (situation.doubt() != null) {
      return new LeadersView(List.of(), List.of(), List.of());
    }
    // Too little light shows in no bit error rate, so a cable with a finding comes first.
    Stream<Row> faulty =
        verdicts
            .of(FabricCheck.SIGNAL)
            .findings()
            .filter(finding -> finding.status() != Status.UNKNOWN)
            .limit(MOST)
            .map(
                finding -> {
                  PortId worse =
                      finding
                          .ports()
                          .max(
                              Comparator.comparing(
                                  end -> requireNonNullElse(rawBer(situation, end), 0.0)))
                          .orElseThrow();
                  return row(
                      situation,
                      worse,
                      rawBer(situation, worse),
                      null,
                      new Marks.Mark(finding.status(), "signal"));
                })
            .sorted(
                Comparator.comparing((Row row) -> requireNonNull(row.mark).status())
                    .thenComparing(row -> requireNonNullElse(row.value, 0.0))
                    .reversed());
    return new LeadersView(
        cables(leaders(fabric, situation, Leader.By.TRAFFIC)),
        cables(leaders(fabric, situation, Leader.By.WAIT)),
        cables(Stream.concat(faulty, leaders(fabric, situation, Leader.By.BER))));
  }

  private static Stream<Row> leaders(FabricMonitor fabric, Situation situation, Leader.By by) {
    return Leader.now(fabric.situation(), by, 2 * MOST).stream()
        .map(
            each ->
                row(
                    situation,
                    new PortId(Guid.parse(each.guid()).orElseThrow(), each.portNumber()),
                    by == Leader.By.TRAFFIC ? each.loadPercent() : Double.valueOf(each.value()),
                    by == Leader.By.WAIT ? waited(each) : null,
                    null));
  }

  private static String waited(Leader port) {
    if (port.waitSeconds() == null) {
      return String.format(Locale.ROOT, "%.2g ticks (%s)", port.value(), Waits.UNKNOWN_TICK);
    }
    return Wait.time(port.waitSeconds())
        + (port.waitPercent() == null || port.waitGbps() == null
            ? ""
            : ", now " + new Wait(port.waitPercent(), port.waitGbps()).brief());
  }

  private static List<Row> cables(Stream<Row> rows) {
    Set<String> seen = new HashSet<>();
    return rows.filter(row -> seen.add(row.cable)).limit(MOST).toList();
  }

  private static Row row(
      Situation situation,
      PortId port,
      @Nullable Double value,
      @Nullable String words,
      Marks.@Nullable Mark mark) {
    return new Row(
        Place.of(port, situation.snapshot().names()),
        situation.snapshot().inventory().showCable(port),
        value,
        words,
        mark);
  }

  private static @Nullable Double rawBer(Situation situation, PortId port) {
    return SignalGauges.RAW_BER.read(new FabricPort(situation, port));
  }
}
