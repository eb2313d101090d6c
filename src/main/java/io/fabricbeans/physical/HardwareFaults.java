package io.fabricbeans.physical;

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
  private HardwareFaults() {}

  /** Worst first. */
  public static List<Fault> of(NodeDiagnostics node, SignalLimits limits, Instant now) {
    List<Fault> faults = new ArrayList<>();
    Timed<Double> heat = node.temperatureCelsius();
    Double warning = node.warningCelsius();
    if (heat != null && warning != null && heat.value() >= warning) {
      faults.add(
          new Fault(
              Fault.Kind.HEAT,
              "",
              "temperature "
                  + Fault.figure(heat.value())
                  + " C, its own warning level is "
                  + Fault.figure(warning)));
    }
    if (node.supplies() != null) {
      for (Supply supply : node.supplies().value()) {
        if (supply.present() ? !supply.outputGood() : node.device().wasGood(supply.number())) {
          faults.add(
              new Fault(Fault.Kind.SUPPLY, String.valueOf(supply.number()), describe(supply)));
        }
      }
    }
    List<Fan> fans =
        node.fans() == null
            ? List.of()
            : node.fans().value().stream().filter(fan -> tooSlow(fan) || tooFast(fan)).toList();
    if (!fans.isEmpty()) {
      // One fan unit has two tachometers, and nothing tells which belong together.
      faults.add(new Fault(Fault.Kind.FAN, "", Text.some(fans, HardwareFaults::describe)));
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

  private static boolean tooSlow(Fan fan) {
    return fan.lowestRpm() != null && fan.rpm() < fan.lowestRpm();
  }

  private static boolean tooFast(Fan fan) {
    return fan.highestRpm() != null && fan.rpm() > fan.highestRpm();
  }

  private static String describe(Fan fan) {
    return "fan "
        + fan.number()
        + " at "
        + fan.rpm()
        + " rpm"
        + (tooSlow(fan) ? " below " + fan.lowestRpm() : " above " + fan.highestRpm());
  }

  private static String describe(Supply supply) {
    return "power supply "
        + supply.number()
        + (supply.present() ? " has bad output" : " was good and is gone")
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
