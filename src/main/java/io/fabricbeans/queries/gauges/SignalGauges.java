package io.fabricbeans.queries.gauges;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.snapshot.physical.BitErrorRates;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The gauges of a port's physical layer. */
public final class SignalGauges {
  public static final Gauge<FabricPort, Double> RAW_BER =
      rate("Raw", "before forward error correction (FEC)", BitErrorRates::raw);
  public static final Gauge<FabricPort, Double> EFFECTIVE_BER =
      rate("Effective", "left after FEC", BitErrorRates::effective);
  public static final Gauge<FabricPort, Double> SYMBOL_BER =
      rate("Symbol", "left after FEC and retransmission", BitErrorRates::symbol);
  public static final Gauge<FabricPort, Double> TEMPERATURE =
      Gauge.<FabricPort, Double>of(
              "ModuleTemperatureCelsius",
              Double.class,
              "°C",
              "The temperature of the module in this port; null if it has no sensor",
              port -> module(port).map(ModuleSensors::temperatureCelsius).orElse(null))
          .withSeries(
              MetricGroup.SIGNAL,
              "port_module_temperature_celsius",
              "The temperature of the module in this port")
          .withRow("Module temperature");
  public static final Gauge<FabricPort, Long> AGE =
      Gauge.<FabricPort, Long>of(
              "DiagnosticsAgeSeconds",
              Long.class,
              "seconds",
              "Seconds since the port last told of its physical layer",
              port ->
                  Optional.ofNullable(port.diagnostics().readAtMillis())
                      .map(at -> Math.max(0, port.situation().now().toEpochMilli() - at) / 1000)
                      .orElse(null))
          .withSeries(
              MetricGroup.SIGNAL,
              "port_diagnostics_age_seconds",
              "Time since the port last told of its physical layer");
  public static final IndexedGauge<FabricPort, Double> RX_POWER =
      power("Rx", "received", ModuleSensors::rxPowerDbm);
  public static final IndexedGauge<FabricPort, Double> TX_POWER =
      power("Tx", "sent", ModuleSensors::txPowerDbm);

  private static final Gauge<FabricPort, Double> LENGTH =
      Gauge.<FabricPort, Double>of(
              "CableLengthMeters",
              Double.class,
              "m",
              "The cable's length, as last known",
              port -> port.cable().map(CableIdentity::lengthMeters).orElse(null))
          .withRow("Cable length");
  private static final IndexedGauge<FabricPort, Long> HISTOGRAM =
      new IndexedGauge<>(
          "FecHistogram",
          Long.class,
          "codewords",
          "Codewords by how much FEC had to correct, from nothing up, since the device's last"
              + " clear",
          port ->
              port.currentDiagnostics()
                  .map(PortDiagnostics::fecHistogram)
                  .map(bins -> IndexedGauge.numbered(bins.counts()))
                  .orElse(null),
          "bin",
          null);

  static final List<Gauge<? super FabricPort, ?>> ALL =
      List.of(
          RAW_BER,
          EFFECTIVE_BER,
          SYMBOL_BER,
          TEMPERATURE,
          AGE,
          LENGTH,
          blocks("FecCorrectedBlocks", "corrected", FecBlocks::corrected),
          blocks("FecUncorrectableBlocks", "could not correct", FecBlocks::uncorrectable));
  public static final List<IndexedGauge<FabricPort, ?>> INDEXED =
      List.of(RX_POWER, TX_POWER, HISTOGRAM);

  private SignalGauges() {}

  private static Gauge<FabricPort, Double> rate(
      String name, String which, Function<BitErrorRates, @Nullable Double> part) {
    String help = "Errors " + which + " for each bit received, across the last hour's readings";
    return Gauge.<FabricPort, Double>of(
            name + "Ber",
            Double.class,
            "errors/bit",
            help,
            port ->
                port.current(port.diagnostics().bitErrors().rates())
                    .filter(unused -> port.linkUp())
                    .map(part)
                    .orElse(null))
        .withSeries(MetricGroup.SIGNAL, "port_" + name.toLowerCase(Locale.ROOT) + "_ber", help)
        .withRow(name + " BER");
  }

  private static IndexedGauge<FabricPort, Double> power(
      String way, String verb, Function<ModuleSensors, List<Double>> lanes) {
    String help = "The light " + verb + " on each lane, in dBm; -40 is none";
    return new IndexedGauge<>(
        way + "PowerDbm",
        Double.class,
        "dBm",
        help,
        port ->
            module(port)
                .filter(unused -> port.linkUp())
                .map(lanes)
                .map(IndexedGauge::numbered)
                .orElse(null),
        "lane",
        new Gauge.Series(
            MetricGroup.SIGNAL, "port_" + way.toLowerCase(Locale.ROOT) + "_power_dbm", help));
  }

  private static Gauge<FabricPort, Long> blocks(
      String attribute, String verb, Function<FecBlocks, Long> part) {
    return Gauge.of(
        attribute,
        Long.class,
        "blocks",
        "Blocks that FEC " + verb + ", as the hardware's 32-bit counters stand",
        port -> port.currentDiagnostics().map(PortDiagnostics::fecBlocks).map(part).orElse(null));
  }

  private static Optional<ModuleSensors> module(FabricPort port) {
    return port.current(port.diagnostics().module());
  }
}
