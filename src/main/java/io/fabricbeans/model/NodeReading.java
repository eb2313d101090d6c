package io.fabricbeans.model;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a node told of itself. Null means that it did not tell this time. An adapter tells only its
 * firmware, PSID and uptime. All text is on one line, and is otherwise untrusted.
 *
 * @param takenAtMillis by the steady clock
 * @param psid names the board that the firmware is made for
 * @param warningCelsius the switch's own warning level
 * @param fans empty if it has none, as when it is cooled by water
 * @param supplies one for each bay. In a switch that its chassis powers, none is present.
 */
public record NodeReading(
    long takenAtMillis,
    @Nullable String firmwareVersion,
    @Nullable String psid,
    @Nullable String serialNumber,
    @Nullable String partNumber,
    @Nullable Long uptimeSeconds,
    @Nullable Double temperatureCelsius,
    @Nullable Double warningCelsius,
    @Nullable List<Fan> fans,
    @Nullable List<Supply> supplies) {

  public NodeReading {
    fans = fans == null ? null : List.copyOf(fans);
    supplies = supplies == null ? null : List.copyOf(supplies);
  }

  /**
   * One tachometer, by the switch's own number, with the speeds that the switch allows it.
   *
   * @param outOfRange whether the switch itself says that it is too slow or too fast
   */
  public record Fan(
      int number,
      int rpm,
      @Nullable Integer lowestRpm,
      @Nullable Integer highestRpm,
      boolean outOfRange) {}

  /**
   * One bay for a power supply, numbered from 0.
   *
   * @param status the raw words, to be shown, since their meaning is not published
   */
  public record Supply(
      int number,
      boolean present,
      boolean outputGood,
      boolean fanFailed,
      @Nullable Integer watts,
      @Nullable String serialNumber,
      @Nullable String partNumber,
      String status) {}

  /**
   * A firmware version as NVIDIA writes it, such as {@code 28.40.1000}; null if all parts are 0.
   */
  public static @Nullable String versionOf(long major, long minor, long patch) {
    return (major | minor | patch) == 0
        ? null
        : String.format(Locale.ROOT, "%d.%d.%04d", major, minor, patch).intern();
  }
}
