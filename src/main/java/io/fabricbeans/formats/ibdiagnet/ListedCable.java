package io.fabricbeans.formats.ibdiagnet;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.ModuleSensors.Range;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One end of a cable, from a paragraph of {@code .cables} or a row of CABLE_INFO.
 *
 * @param sensors null for a cable that has none
 */
record ListedCable(CableIdentity identity, @Nullable ModuleSensors sensors) {
  private static final Pattern LIGHT =
      Pattern.compile("(\\S+)\\s*mW,\\s*(-?\\d{1,6}(?:\\.\\d+)?)\\s*dBm");
  private static final String NOT_MEASURED = "-999.999";
  private static final int MOST_LANES = 8;
  private static final double BRIGHTEST_DBM = 20;
  private static final double MICROVOLTS = 1e6;

  /** Null for an empty port. */
  static @Nullable ListedCable of(Cells cells) {
    String kind = requireNonNullElse(cells.text("typedesc", "type"), "").toLowerCase(Locale.ROOT);
    Double length = cells.figure("length", "lengthdesc", "lengthcopperoractive");
    length = length == null || length == 0 ? null : length;
    CableIdentity identity =
        new CableIdentity(
            cells.text("vendor"),
            cells.text("pn"),
            cells.text("sn"),
            type(kind, length != null),
            length);
    if (identity.vendor() == null
        && identity.partNumber() == null
        && identity.serialNumber() == null) {
      return null;
    }
    return new ListedCable(identity, identity.passiveCopper() ? null : sensors(cells));
  }

  /** An optical module differs from an active cable in that it tells no length. */
  private static @Nullable String type(String kind, boolean hasLength) {
    if (kind.contains("copper")) {
      return kind.contains("active") ? CableIdentity.ACTIVE_CABLE : CableIdentity.PASSIVE_COPPER;
    }
    return !kind.contains(" nm")
        ? null
        : hasLength ? CableIdentity.ACTIVE_CABLE : CableIdentity.OPTICAL_MODULE;
  }

  private static @Nullable ModuleSensors sensors(Cells cells) {
    Double celsius = cells.figure("temperature");
    Double volts = volts(cells.figure("supplyvoltagereporting"));
    List<Double> received = light(cells, "rx");
    List<Double> sent = light(cells, "tx");
    celsius = celsius == null || celsius == 0 ? null : celsius;
    if (celsius == null && volts == null && received.isEmpty() && sent.isEmpty()) {
      return null;
    }
    return new ModuleSensors(
        celsius,
        volts,
        received,
        sent,
        new ModuleSensors.Alarms(
            range(
                cells.figure("alarmtemperaturelowthresh"),
                cells.figure("alarmtemperaturehighthresh")),
            range(
                volts(cells.figure("alarmvoltagelowthresh")),
                volts(cells.figure("alarmvoltagehighthresh"))),
            lightLimits(cells, "rx"),
            lightLimits(cells, "tx")));
  }

  private static @Nullable Double volts(@Nullable Double microvolts) {
    return microvolts == null || microvolts < MICROVOLTS ? null : microvolts / MICROVOLTS;
  }

  /**
   * Light that is not measured is printed just as 0 dBm is. So lanes that all show that are taken
   * as not measured.
   */
  private static List<Double> light(Cells cells, String way) {
    List<Double> lanes = new ArrayList<>();
    boolean measured = false;
    for (int lane = 1; lane <= MOST_LANES; lane++) {
      Matcher matcher = LIGHT.matcher(cells.raw(way + lane + "power").strip());
      if (!matcher.matches()) {
        break;
      }
      measured |= !matcher.group(1).equals(NOT_MEASURED) && !matcher.group(2).equals(NOT_MEASURED);
      lanes.add(Math.max(ModuleSensors.DARK_DBM, signed(Double.parseDouble(matcher.group(2)))));
    }
    return measured ? lanes : List.of();
  }

  /** Limits in any other unit than dBm are passed over. */
  private static @Nullable Range lightLimits(Cells cells, String way) {
    Double low = cells.figure(way + "powerlowthresh");
    Double high = cells.figure(way + "powerhighthresh");
    return low == null
            || high == null
            || signed(low) >= 0
            || signed(low) < ModuleSensors.DARK_DBM
            || signed(high) > BRIGHTEST_DBM
        ? null
        : range(signed(low), signed(high));
  }

  /** ibdiagnet prints a signed 16-bit number as unsigned: 65496 is -40. */
  private static double signed(double printed) {
    return printed > Short.MAX_VALUE ? printed - 0x10000 : printed;
  }

  private static @Nullable Range range(@Nullable Double low, @Nullable Double high) {
    return low == null || high == null || low >= high ? null : new Range(low, high);
  }

  /** Whether no lane has light. On a link that is up, that is the module's mistake. */
  boolean dark() {
    return sensors != null
        && !sensors.rxPowerDbm().isEmpty()
        && sensors.rxPowerDbm().stream().allMatch(dbm -> dbm <= ModuleSensors.DARK_DBM);
  }

  ListedCable withoutReceivedLight() {
    return sensors == null
        ? this
        : new ListedCable(
            identity,
            new ModuleSensors(
                sensors.temperatureCelsius(),
                sensors.volts(),
                List.of(),
                sensors.txPowerDbm(),
                sensors.alarms()));
  }
}
