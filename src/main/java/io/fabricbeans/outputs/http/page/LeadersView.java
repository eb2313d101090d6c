package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.Leader;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.congestion.Wait;
import io.fabricbeans.snapshot.congestion.Waits;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cables that lead in traffic, in waits and in bad signal. */
record LeadersView(Ranking busiest, Ranking waiting, Ranking worstSignal) {
  private static final int MOST = 5;

  /** The first few cables, or else a sentence that says why there are none. */
  record Ranking(List<Row> rows, @Nullable String whyNone) {
    static Ranking of(Stream<Row> ports, String whyNone) {
      Set<String> seen = new HashSet<>();
      List<Row> rows = ports.filter(row -> seen.add(row.cable)).limit(MOST).toList();
      return new Ranking(rows, rows.isEmpty() ? whyNone : null);
    }
  }

  /**
   * {@code value} is a percentage, or a raw bit error rate if one is known. Waits have {@code
   * words}.
   */
  record Row(
      Place place,
      String cable,
      @Nullable Double value,
      @Nullable String words,
      @Nullable Status status) {}

  static LeadersView of(FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    Situation situation = verdicts.situation();
    String noCounters = NoFigures.whyNoCounters(situation);
    Stream<Row> busiest =
        leaders(situation, Leader.By.TRAFFIC)
            .filter(port -> port.loadPercent() != null)
            .map(port -> row(situation, idOf(port), port.loadPercent(), null, null));
    Stream<Row> waiting =
        leaders(situation, Leader.By.WAIT)
            .map(port -> row(situation, idOf(port), null, waited(port), null));
    Stream<Row> noisiest =
        leaders(situation, Leader.By.BER)
            .map(port -> row(situation, idOf(port), port.value(), null, null));
    return new LeadersView(
        Ranking.of(
            busiest,
            anyPortHas(situation, PortGauges.XMIT_UTILIZATION::read)
                ? "No link carries traffic."
                : NoFigures.ofLoad(situation)),
        Ranking.of(
            waiting,
            noCounters == null
                ? "No wait has been counted."
                : "The waits are not known: " + noCounters + "."),
        // Too little light shows in no bit error rate, so a cable with a finding comes first.
        Ranking.of(
            Stream.concat(withPoorSignal(verdicts), noisiest),
            anyPortHas(situation, SignalGauges.RAW_BER::read)
                ? "No link has bit errors."
                : NoFigures.ofSignal(verdicts)));
  }

  private static Stream<Leader> leaders(Situation situation, Leader.By by) {
    FileOrigin.Part needed =
        by == Leader.By.BER ? FileOrigin.Part.SIGNAL : FileOrigin.Part.COUNTERS;
    // Both ends of a cable may be among them.
    return situation.doubt() != null || situation.snapshot().sweeps().lacks(needed)
        ? Stream.empty()
        : Leader.now(situation, by, 2 * MOST, situation.snapshot().topology().sharpPorts())
            .stream();
  }

  private static boolean anyPortHas(
      Situation situation, Function<FabricPort, @Nullable Double> figure) {
    return situation
        .snapshot()
        .topology()
        .ports()
        .anyMatch(port -> figure.apply(new FabricPort(situation, port.id())) != null);
  }

  private static Stream<Row> withPoorSignal(Verdicts verdicts) {
    Situation situation = verdicts.situation();
    Comparator<PortId> byRate =
        Comparator.comparing(end -> requireNonNullElse(rawBer(situation, end), 0.0));
    return verdicts
        .of(FabricCheck.SIGNAL)
        .findings()
        .filter(finding -> finding.kind() == Kind.POOR_SIGNAL)
        .sorted(Finding.WORST_FIRST)
        .map(
            finding -> {
              PortId worse = finding.ports().max(byRate).orElseThrow();
              return row(situation, worse, rawBer(situation, worse), null, finding.status());
            });
  }

  private static PortId idOf(Leader port) {
    return new PortId(Guid.parse(port.guid()).orElseThrow(), port.portNumber());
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

  private static Row row(
      Situation situation,
      PortId port,
      @Nullable Double value,
      @Nullable String words,
      @Nullable Status status) {
    return new Row(
        Place.of(port, situation.snapshot().names()),
        situation.snapshot().inventory().showCable(port),
        value,
        words,
        status);
  }

  private static @Nullable Double rawBer(Situation situation, PortId port) {
    return SignalGauges.RAW_BER.read(new FabricPort(situation, port));
  }
}
