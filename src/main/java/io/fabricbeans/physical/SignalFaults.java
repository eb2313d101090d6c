package io.fabricbeans.physical;

import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.ModuleSensors.Range;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges what one port receives, and the module in it. */
public final class SignalFaults {
  private SignalFaults() {}

  /** Worst first. */
  public static List<Fault> of(PortDiagnostics port, SignalLimits limits) {
    List<Fault> faults = new ArrayList<>();
    Timed<BitErrorRates> known = port.bitErrors().rates();
    if (known != null) {
      BitErrorRates rates = known.value();
      if (rates.symbolErrors() >= limits.symbolErrors()) {
        rate(faults, Fault.Kind.SYMBOL_RATE, "symbol", rates.symbol(), limits.symbolBer());
      }
      rate(faults, Fault.Kind.BIT_RATE, "effective", rates.effective(), limits.effectiveBer());
      rate(faults, Fault.Kind.BIT_RATE, "raw", rates.raw(), limits.rawBer());
    }
    if (port.module() != null) {
      faults.addAll(ofModule(port.module().value()));
    }
    return faults;
  }

  static List<Fault> ofModule(ModuleSensors module) {
    List<Fault> faults = new ArrayList<>();
    ModuleSensors.Alarms alarms = module.alarms();
    sensor(
        faults,
        "module temperature",
        module.temperatureCelsius(),
        "C",
        alarms.temperatureCelsius());
    sensor(faults, "module voltage", module.volts(), "V", alarms.volts());
    lanes(faults, "Rx", module.rxPowerDbm(), alarms.rxPowerDbm());
    lanes(faults, "Tx", module.txPowerDbm(), alarms.txPowerDbm());
    return faults;
  }

  private static void rate(
      List<Fault> faults, Fault.Kind kind, String name, @Nullable Double rate, double limit) {
    if (rate != null && rate > limit) {
      faults.add(
          new Fault(
              kind,
              name,
              name + " BER " + BitErrorRates.show(rate) + " above " + BitErrorRates.show(limit)));
    }
  }

  private static void lanes(
      List<Fault> faults, String way, List<Double> powers, @Nullable Range allowed) {
    for (int lane = 0; allowed != null && lane < powers.size(); lane++) {
      if (!allowed.contains(powers.get(lane))) {
        sensor(faults, "lane " + lane + " " + way + " power", powers.get(lane), "dBm", allowed);
      }
    }
  }

  private static void sensor(
      List<Fault> faults,
      String name,
      @Nullable Double value,
      String unit,
      @Nullable Range allowed) {
    if (value != null && allowed != null && !allowed.contains(value)) {
      String limit =
          value < allowed.low()
              ? " below " + Fault.figure(allowed.low())
              : " above " + Fault.figure(allowed.high());
      faults.add(
          new Fault(
              Fault.Kind.MODULE, name, name + " " + Fault.figure(value) + " " + unit + limit));
    }
  }
}
