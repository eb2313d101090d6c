package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.NodeReading.Fan;
import io.fabricbeans.model.NodeReading.Supply;
import io.fabricbeans.model.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Judges one switch. Having no fans or no supplies of its own is no fault. */
public final class HardwareFaults {
  /** The warning level of every switch of which a dump is public. */
  private static final double USUAL_WARNING_CELSIUS = 105;

  private HardwareFaults() {}

  /** Worst first. */
  public static List<Fault> of(NodeDiagnostics node, SignalLimits limits, Instant now) {
    List<Fault> faults = new ArrayList<>();
    Timed<Double> heat = node.temperatureCelsius();
    double warning = Objects.requireNonNullElse(node.warningCelsius(), USUAL_WARNING_CELSIUS);
    if (heat != null && heat.value() >= warning) {
      faults.add(
          new Fault(
              Fault.Kind.HEAT,
              "",
              "temperature "
                  + Fault.figure(heat.value())
                  + (node.warningCelsius() == null ? " C, the usual" : " C, its own")
                  + " warning level is "
                  + Fault.figure(warning)));
    }
    if (node.supplies() != null) {
      for (Supply supply : node.supplies().value()) {
        if (supply.present()
            ? !supply.outputGood() || supply.fanFailed()
            : node.device().wasGood(supply.number())) {
          faults.add(
              new Fault(Fault.Kind.SUPPLY, String.valueOf(supply.number()), describe(supply)));
        }
      }
    }
    List<Fan> fans =
        node.fans() == null
            ? List.of()
            : node.fans().value().stream().filter(fan -> complaint(fan) != null).toList();
    if (!fans.isEmpty()) {
      // One fan unit has two tachometers, and nothing tells which belong together.
      faults.add(
          new Fault(
              Fault.Kind.FAN,
              "",
              Text.some(fans, fan -> "fan " + fan.number() + " " + complaint(fan))));
    }
    Instant started = startedAt(node);
    if (started != null && started.plus(limits.restartWindow()).isAfter(now)) {
      faults.add(new Fault(Fault.Kind.RESTART, "", "restarted, and up again"));
    }
    return faults;
  }

  /** When the switch last started, or null if it does not tell. */
  public static @Nullable Instant startedAt(NodeDiagnostics node) {
    Timed<Long> uptime = node.uptimeSeconds();
    return uptime == null
        ? null
        : Instant.ofEpochMilli(uptime.atMillis()).minusSeconds(uptime.value());
  }

  /** Null for a fan that is well. */
  private static @Nullable String complaint(Fan fan) {
    String speed = "at " + fan.rpm() + " rpm ";
    if (fan.lowestRpm() != null && fan.rpm() < fan.lowestRpm()) {
      return speed + "below " + fan.lowestRpm();
    }
    if (fan.highestRpm() != null && fan.rpm() > fan.highestRpm()) {
      return speed + "above " + fan.highestRpm();
    }
    if (fan.rpm() == 0) {
      return "has stopped";
    }
    return fan.outOfRange() ? speed + "out of range" : null;
  }

  private static String describe(Supply supply) {
    return "power supply "
        + supply.number()
        + (!supply.present()
            ? " worked earlier and is gone"
            : supply.outputGood() ? " has a bad fan" : " has bad output")
        + Stream.of(
                labelled("part ", supply.partNumber()),
                labelled("S/N ", supply.serialNumber()),
                "status " + supply.status())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(", ", " (", ")"));
  }

  private static @Nullable String labelled(String label, @Nullable String value) {
    return value == null ? null : label + value;
  }
}
