package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import io.fabricbeans.snapshot.physical.Fault;
import io.fabricbeans.snapshot.physical.PhysicalTable;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import io.fabricbeans.snapshot.physical.SignalCoverage;
import io.fabricbeans.snapshot.physical.SignalFaults;
import io.fabricbeans.snapshot.physical.Timed;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code signal} check: one finding for each cable, with the faults at both its ends. */
final class SignalExamination implements Examination {

  @Override
  public boolean offered(Situation situation) {
    PhysicalTable table = situation.snapshot().physical();
    return table.interval() != null && table.measuredPorts() > 0;
  }

  @Override
  public @Nullable String doubt(Situation situation) {
    return offered(situation)
        ? null
        : PhysicalCoverage.whyNone(
            situation, "no port reports its bit errors or its module's sensors");
  }

  @Override
  public boolean awaits(Situation situation, Finding earlier) {
    return earlier.subject().ports().stream().anyMatch(port -> isYetToBeRead(situation, port));
  }

  private static boolean isYetToBeRead(Situation situation, PortId subject) {
    PhysicalTable table = situation.snapshot().physical();
    return table.inFirstPass()
        && linked(situation, subject)
        && situation.cableOf(subject).stream()
            .map(table::port)
            .anyMatch(end -> end.readAtMillis() == null)
        && situation.cableOf(subject).stream()
            .map(table::port)
            .allMatch(end -> end.formerSerial() == null);
  }

  @Override
  public List<Finding> findings(Situation situation, Limits given) {
    PhysicalTable table = situation.snapshot().physical();
    List<Finding> findings = new ArrayList<>();
    situation
        .thresholds()
        .signalLimitsAnywhere()
        .flatMap(limits -> table.suspects(limits).stream())
        .filter(id -> linked(situation, id))
        .map(id -> Subject.cableIn(situation.inventory(), id))
        .distinct()
        .flatMap(cable -> Stream.ofNullable(finding(situation, cable)))
        .forEach(findings::add);
    List<PortId> old =
        table.measuredBefore(situation.diagnosticsCurrentFrom()).stream()
            .filter(id -> linked(situation, id))
            .toList();
    findings.addAll(PhysicalCoverage.stale(situation, Kind.SIGNAL_STALE, old));
    return findings;
  }

  @Override
  public Coverage coverage(Situation situation) {
    SignalCoverage measured = measured(situation);
    return new Coverage(measured.measured(), measured.ports(), "port");
  }

  @Override
  public Summary summary(
      Situation situation, List<Finding> findings, Limits given, boolean allClear) {
    long cables = Examination.count(findings, Kind.POOR_SIGNAL);
    long stale = Examination.count(findings, Kind.SIGNAL_STALE);
    SignalCoverage measured = measured(situation);
    StringJoiner text = new StringJoiner(", ");
    if (cables > 0 || allClear) {
      text.add((cables > 0 ? Text.count(cables, "cable") : "no cable") + " with a poor signal");
    }
    if (measured.measured() > 0
        && measured.switchPorts() > 0
        && measured.measuredSwitchPorts() == 0) {
      text.add("no switch's port measured");
    }
    if (stale > 0) {
      text.add(Text.count(stale, "port") + " not measured lately");
    }
    return Summary.of(
            text.toString(),
            Metric.count("cables", cables, given),
            Metric.size("ports", measured.measured()),
            Metric.count("stale", stale))
        .alsoCounting(findings, Set.of(Kind.POOR_SIGNAL, Kind.SIGNAL_STALE)::contains);
  }

  @Override
  public @Nullable String ownGap(Situation situation) {
    return PhysicalCoverage.partial(situation);
  }

  private static SignalCoverage measured(Situation situation) {
    return SignalCoverage.of(situation.snapshot().physical(), situation.snapshot().topology());
  }

  /** A cable that is down has a finding in another check. */
  private static boolean linked(Situation situation, PortId id) {
    return situation.snapshot().topology().isUp(id);
  }

  private static @Nullable Finding finding(Situation situation, Subject cable) {

    StringJoiner text = new StringJoiner("; ");
    boolean critical = false;
    double worstRaw = 0;
    for (PortId end : Text.sorted(cable.ports().stream(), situation.names()::show)) {
      PortDiagnostics port = situation.snapshot().physical().port(end);
      List<Fault> faults = SignalFaults.of(port, situation.thresholdsAt(end).physical());
      if (!faults.isEmpty()) {
        text.add(
            Text.some(faults, Fault::text)
                + " at "
                + situation.names().show(end)
                + PhysicalCoverage.age(situation, requireNonNull(port.measuredAtMillis())));
        critical |= faults.stream().anyMatch(fault -> fault.kind().critical());
        Timed<BitErrorRates> rates = port.bitErrors().rates();
        worstRaw = Math.max(worstRaw, rates == null ? 0 : rates.value().raw());
      }
    }
    return text.length() == 0
        ? null
        : Finding.of(
                Kind.POOR_SIGNAL,
                cable,
                critical ? Status.CRITICAL : Status.WARNING,
                text.toString())
            .weighing(worstRaw);
  }
}
