package io.fabricbeans.infiniband.physical;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.ModuleSensors;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decodes page 3 of PDDR, which describes the module or cable in a port. */
final class ModulePage {
  private static final int PASSIVE = 3;
  private static final int UNPLUGGED = 4;
  private static final int MODULE_LANES = 8;
  private static final Set<Integer> CMIS_FORMS = Set.of(5, 6, 7, 8, 10);

  // Bits of what the module monitors, and where the values and the limits of each are.
  private static final int MONITORS_TX = 2;
  private static final int MONITORS_RX = 3;
  private static final int RX = 0x50;
  private static final int TX = 0x60;
  private static final int RX_LIMITS = 0x88;
  private static final int TX_LIMITS = 0x8C;

  /** Keeps one object for the limits that thousands of modules have in common. */
  static final class Shared {
    private static final int MOST = 1024;

    private final Map<ModuleSensors.Alarms, ModuleSensors.Alarms> known = new HashMap<>();

    ModuleSensors.Alarms of(ModuleSensors.Alarms alarms) {
      if (known.size() >= MOST) {
        known.clear();
      }
      return known.computeIfAbsent(alarms, Function.identity());
    }
  }

  private final Words page;
  private final boolean microwatts;
  private final Shared shared;
  private final int type;

  /** Light is in whole dBm, unless it was asked for in {@code microwatts}. */
  ModulePage(Words page, boolean microwatts, Shared shared) {
    this.page = page;
    this.microwatts = microwatts;
    this.shared = shared;
    this.type = page.bits(0x04, 31, 28);
  }

  @Nullable CableIdentity identity() {
    String vendor = page.text(0x14, 16);
    String part = page.text(0x24, 16);
    String serial = page.text(0x3C, 16);
    if (type == UNPLUGGED || (vendor == null && part == null && serial == null)) {
      return null;
    }
    String kind =
        switch (type) {
          case 1 -> CableIdentity.ACTIVE_CABLE;
          case 2 -> CableIdentity.OPTICAL_MODULE;
          case PASSIVE -> CableIdentity.PASSIVE_COPPER;
          default -> null;
        };
    return new CableIdentity(vendor, part, serial, kind, meters());
  }

  private @Nullable Double meters() {
    int coded = page.bits(0x04, 23, 16);
    double meters =
        CMIS_FORMS.contains(page.bits(0x04, 15, 8))
            ? (coded & 0x3F) * Math.pow(10, coded >> 6) / 10
            : coded;
    return meters == 0 ? null : meters;
  }

  boolean measuresLight() {
    return measures(MONITORS_RX, RX_LIMITS) || measures(MONITORS_TX, TX_LIMITS);
  }

  /** Where the firmware does not say what is monitored, a light that has limits is. */
  private boolean measures(int bit, int limits) {
    int monitored = page.bits(0x9C, 15, 8);
    return type != PASSIVE
        && type != UNPLUGGED
        && (monitored == 0 ? page.u32(limits) != 0 : (monitored >> bit & 1) != 0);
  }

  /**
   * Null if nothing is measured.
   *
   * @param lanes PMLP, which tells the lanes of the module that are this port's; null for no light
   * @param inUse how many of those the link uses. The rest may be dark, as on a splitter cable.
   */
  @Nullable ModuleSensors sensors(@Nullable Words lanes, int inUse) {
    if (type == UNPLUGGED) {
      return null;
    }
    // A sensor that is not there reads 0.
    Double celsius = page.u16(0x4C) == 0 ? null : celsius(page.u16(0x4C));
    Double volts = page.u16(0x4E) == 0 ? null : volts(page.u16(0x4E));
    List<Double> rx =
        lanes != null && measures(MONITORS_RX, RX_LIMITS)
            ? light(RX, lanes, inUse, lanes.bit(0, 31) ? 24 : 16)
            : List.of();
    List<Double> tx =
        lanes != null && measures(MONITORS_TX, TX_LIMITS) ? light(TX, lanes, inUse, 16) : List.of();
    if (celsius == null && volts == null && rx.isEmpty() && tx.isEmpty()) {
      return null;
    }
    ModuleSensors.Alarms alarms =
        new ModuleSensors.Alarms(
            range(0x80, ModulePage::celsius),
            range(0x84, ModulePage::volts),
            range(RX_LIMITS, this::dbm),
            range(TX_LIMITS, this::dbm));
    return new ModuleSensors(celsius, volts, rx, tx, shared.of(alarms));
  }

  private List<Double> light(int first, Words lanes, int inUse, int lowestBit) {
    int count = Math.min(Math.min(lanes.bits(0, 7, 0), inUse), MODULE_LANES);
    List<Double> powers = new ArrayList<>();
    for (int lane = 0; lane < count; lane++) {
      int ofModule = lanes.bits(0x04 + 4 * lane, lowestBit + 3, lowestBit);
      if (ofModule >= MODULE_LANES) {
        return List.of();
      }
      powers.add(dbm(page.u16(first + 2 * ofModule)));
    }
    return powers;
  }

  /** Rounded as the values are, so that one at its limit is within it. */
  private ModuleSensors.@Nullable Range range(int offset, IntFunction<Double> unit) {
    double high = Math.round(unit.apply(page.u16(offset)) * 1000) / 1000.0;
    double low = Math.round(unit.apply(page.u16(offset + 2)) * 1000) / 1000.0;
    return low < high ? new ModuleSensors.Range(low, high) : null;
  }

  private static double celsius(int raw) {
    return (short) raw / 256.0;
  }

  private static double volts(int raw) {
    return raw / 10_000.0;
  }

  private double dbm(int raw) {
    if (!microwatts) {
      return (short) raw;
    }
    return raw == 0 ? ModuleSensors.DARK_DBM : 10 * Math.log10(raw / 1000.0);
  }
}
