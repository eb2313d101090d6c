package io.fabricbeans.queries.gauges;

import io.fabricbeans.model.NodeReading.Fan;
import io.fabricbeans.snapshot.physical.NodeDiagnostics;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The gauges of a switch. */
public final class SwitchGauges {
  public static final Gauge<FabricNode, Long> UPTIME =
      Gauge.<FabricNode, Long>of(
              "UptimeSeconds",
              Long.class,
              "seconds",
              "How long the switch had been up when it was last read",
              node -> node.current(NodeDiagnostics::uptimeSeconds).orElse(null))
          .withSeries(
              MetricGroup.HARDWARE,
              "switch_uptime_seconds",
              "How long the switch had been up when it was last read");
  public static final Gauge<FabricNode, Double> TEMPERATURE =
      Gauge.<FabricNode, Double>of(
              "TemperatureCelsius",
              Double.class,
              "°C",
              "The temperature of the switch's chip",
              node -> node.current(NodeDiagnostics::temperatureCelsius).orElse(null))
          .withSeries(
              MetricGroup.HARDWARE,
              "switch_temperature_celsius",
              "The temperature of the switch's chip");
  public static final IndexedGauge<FabricNode, Integer> FANS =
      new IndexedGauge<>(
          "FanRpm",
          Integer.class,
          "rpm",
          "The speed at each tachometer; empty if the switch has no fans",
          node -> node.current(NodeDiagnostics::fans).map(SwitchGauges::speeds).orElse(null),
          "fan",
          new Gauge.Series(MetricGroup.HARDWARE, "switch_fan_rpm", "The speed at each tachometer"));

  public static final List<Gauge<? super FabricNode, ?>> ALL = List.of(UPTIME, TEMPERATURE);
  public static final List<IndexedGauge<FabricNode, ?>> INDEXED = List.of(FANS);

  private SwitchGauges() {}

  private static SortedMap<Integer, Integer> speeds(List<Fan> fans) {
    SortedMap<Integer, Integer> speeds = new TreeMap<>();
    fans.forEach(fan -> speeds.put(fan.number(), fan.rpm()));
    return speeds;
  }
}
