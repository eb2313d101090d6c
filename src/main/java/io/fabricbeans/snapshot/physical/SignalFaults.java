package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.ModuleSensors.Range;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Judges what one port receives, and the module in it. */
public final class SignalFaults {
  /**
   * A rate needs this many errors to be judged. Otherwise one bad codeword between two close
   * readings would exceed the vendor's limits. A link that stays at its limit has this many errors
   * within the hour.
   */
  private static final int FEWEST_BIT_ERRORS = 20;

  private SignalFaults() {}

  /** Worst first. */
  public static List<Fault> of(PortDiagnostics port, SignalLimits site) {
    List<Fault> faults = new ArrayList<>();
    Timed<BitErrorRates> known = port.bitErrors().rates();
    if (known != null) {
      BitErrorRates rates = known.value();
      LinkLimits limits = LinkLimits.of(port.speed(), port.fecMode(), port.cable()).under(site);
      if (rates.symbolErrors() >= site.symbolErrors()) {
        LinkLimits held = port.bitErrors().longAverage() ? LinkLimits.GENERAL.under(site) : limits;
        rate(faults, Fault.Kind.SYMBOL_RATE, "symbol", rates.symbol(), held.symbol());
      }
      if (faults.isEmpty() && limits.symbolWindows()) {
        windows(faults, port.bitErrors().symbolErrors(), known.atMillis(), site.symbolErrors());
      }
      if (site.effectiveBer() != null || enough(rates.effective(), rates)) {
        rate(faults, Fault.Kind.BIT_RATE, "effective", rates.effective(), limits.effective());
      }
      if (site.rawBer() != null || enough(rates.raw(), rates)) {
        rate(faults, Fault.Kind.BIT_RATE, "raw", rates.raw(), limits.raw());
      }
    }
    if (port.module() != null) {
      faults.addAll(ofModule(port.module().value()));
    }
    return faults;
  }

  private static boolean enough(@Nullable Double rate, BitErrorRates rates) {
    return rate != null && Math.round(rate * rates.bits()) >= FEWEST_BIT_ERRORS;
  }

  private static void windows(List<Fault> faults, SymbolErrors errors, long atMillis, long fewest) {
    for (SymbolErrors.Window window : SymbolErrors.WINDOWS) {
      double count = errors.within(window, atMillis);
      if (count > window.allowed() && Math.round(count) >= fewest) {
        String text =
            Math.round(count) + " symbol errors within " + window.length().toMinutes() + " min";
        faults.add(new Fault(Fault.Kind.SYMBOL_RATE, "symbol", text));
        return;
      }
    }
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
