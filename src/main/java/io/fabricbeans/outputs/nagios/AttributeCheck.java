package io.fabricbeans.outputs.nagios;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Metric;
import io.fabricbeans.health.findings.Summary;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

/** Judges one attribute of one of our MBeans. */
record AttributeCheck(Fabrics fabrics, AttributeReader attributes) implements Check {
  private static final String ATTRIBUTE = "attribute";

  @Override
  public String name() {
    return ATTRIBUTE;
  }

  @Override
  public Set<String> options() {
    return Set.of("mbean", ATTRIBUTE);
  }

  @Override
  public Verdict judge(CheckOptions options, List<FabricMonitor> covered) {
    Limits limits = options.limits();
    String name = options.required(ATTRIBUTE);
    AttributeReader.Reading reading = attributes.read(options.required("mbean"), name);
    // The ages are the one thing that stale data does not make doubtful.
    String doubt =
        reading.fabric() == null || name.endsWith("AgeSeconds")
            ? null
            : fabrics
                .named(reading.fabric())
                .map(fabric -> fabric.situation().doubt())
                .orElse(null);
    Object value = reading.value();
    if (doubt != null || value == null) {
      return Verdict.unknown(ATTRIBUTE, doubt != null ? doubt : name + " is not known (null)");
    }
    BigDecimal number =
        value instanceof Boolean flag
            ? BigDecimal.valueOf(flag ? 1 : 0)
            : value instanceof Number
                ? new BigDecimal(value.toString()).stripTrailingZeros()
                : null;
    if (number == null) {
      return limits.isEmpty() && value instanceof String
          ? verdict(Status.OK, Summary.of(name + " is " + value))
          : Verdict.unknown(
              ATTRIBUTE, name + " is neither a number nor a boolean, so no range applies to it");
    }
    String shown = value instanceof Boolean ? value.toString() : number.toPlainString();
    return verdict(
        limits.judge(number),
        Summary.of(name + " is " + shown, new Metric(name, number, "", limits, false)));
  }

  private static Verdict verdict(Status status, Summary summary) {
    return new Verdict(
        ATTRIBUTE, status, summary, new Coverage(1, 1, ATTRIBUTE), List.of(), List.of());
  }
}
