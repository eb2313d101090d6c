package io.fabricbeans.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the module in a port measures, with its own alarm limits. A large fabric has 300,000 of
 * these, so the values share one array.
 */
public final class ModuleSensors {
  /** Stands for no light at all, which has no value in dBm. */
  public static final double DARK_DBM = -40;

  private static final int LANES_START = 2;

  /** The values that raise no alarm, both ends included. */
  public record Range(double low, double high) {
    public boolean contains(double value) {
      return value >= low && value <= high;
    }
  }

  /** Each is null if the module gives none. */
  public record Alarms(
      @Nullable Range temperatureCelsius,
      @Nullable Range volts,
      @Nullable Range rxPowerDbm,
      @Nullable Range txPowerDbm) {
    public static final Alarms NONE = new Alarms(null, null, null, null);
  }

  /** In thousandths: temperature, voltage, then the lanes received and those sent. */
  private final int[] values;

  private final int rxLanes;
  private final Alarms alarms;

  /** Keeps three decimals. A list is empty if that light is not measured. */
  public ModuleSensors(
      @Nullable Double temperatureCelsius,
      @Nullable Double volts,
      List<Double> rxPowerDbm,
      List<Double> txPowerDbm,
      Alarms alarms) {
    this.rxLanes = rxPowerDbm.size();
    this.alarms = alarms;
    values = new int[LANES_START + rxLanes + txPowerDbm.size()];
    values[0] = packed(temperatureCelsius);
    values[1] = packed(volts);
    for (int i = 0; i < values.length - LANES_START; i++) {
      values[LANES_START + i] =
          packed(i < rxLanes ? rxPowerDbm.get(i) : txPowerDbm.get(i - rxLanes));
    }
  }

  private static int packed(@Nullable Double value) {
    return value == null ? Integer.MIN_VALUE : (int) Math.round(value * 1000);
  }

  public @Nullable Double temperatureCelsius() {
    return values[0] == Integer.MIN_VALUE ? null : values[0] / 1000.0;
  }

  public @Nullable Double volts() {
    return values[1] == Integer.MIN_VALUE ? null : values[1] / 1000.0;
  }

  /** By the port's lane, from 0. Empty if not measured. */
  public List<Double> rxPowerDbm() {
    return lanes(LANES_START, LANES_START + rxLanes);
  }

  /** By the port's lane, from 0. Empty if not measured. */
  public List<Double> txPowerDbm() {
    return lanes(LANES_START + rxLanes, values.length);
  }

  public Alarms alarms() {
    return alarms;
  }

  private List<Double> lanes(int from, int to) {
    return IntStream.range(from, to).mapToObj(i -> values[i] / 1000.0).toList();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ModuleSensors that
        && rxLanes == that.rxLanes
        && Arrays.equals(values, that.values)
        && alarms.equals(that.alarms);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return "ModuleSensors[%s C, %s V, rx %s, tx %s, %s]"
        .formatted(temperatureCelsius(), volts(), rxPowerDbm(), txPowerDbm(), alarms);
  }
}
