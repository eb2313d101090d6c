package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.BitErrors;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecBlocks;
import io.fabricbeans.model.FecHistogram;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.ModuleSensors;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Speed;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one port's physical layer. What a reading leaves out stays as it was.
 *
 * @param readAtMillis null until it has been read since the daemon started
 * @param formerSerial of the cable that this one replaced since then
 * @param speed of the link when it was last read while up
 * @param diagnosis of the last reading alone
 */
public record PortDiagnostics(
    @Nullable Long readAtMillis,
    @Nullable CableIdentity cable,
    @Nullable String formerSerial,
    BitErrorHistory bitErrors,
    @Nullable Timed<ModuleSensors> module,
    @Nullable Speed speed,
    @Nullable FecMode fecMode,
    @Nullable FecHistogram fecHistogram,
    @Nullable FecBlocks fecBlocks,
    @Nullable Map<String, Integer> errorDetails,
    @Nullable String diagnosis,
    @Nullable Timed<String> linkDownReason) {
  public static final PortDiagnostics NONE = of(KnownCable.NONE);

  static PortDiagnostics of(KnownCable known) {
    BitErrorHistory history =
        known.inheritsErrors()
            ? BitErrorHistory.empty(BitErrorHistory.Origin.BOTH_CABLES)
            : BitErrorHistory.EMPTY;
    return new PortDiagnostics(
        null, known.identity(), null, history, null, null, null, null, null, null, null, null);
  }

  public @Nullable String serialNumber() {
    return cable == null ? null : cable.serialNumber();
  }

  /** When the older of the things that {@code signal} judges was read; null if it has neither. */
  public @Nullable Long measuredAtMillis() {
    List<Timed<BitErrors>> counts = bitErrors.readings();
    if (counts.isEmpty()) {
      return module == null ? null : module.atMillis();
    }
    long countedAt = counts.get(counts.size() - 1).atMillis();
    return module == null ? countedAt : Math.min(countedAt, module.atMillis());
  }

  KnownCable known() {
    return new KnownCable(cable, bitErrors.origin() != BitErrorHistory.Origin.THIS_CABLE);
  }

  /** Whether the reading is of another cable than the one known. */
  boolean replacedIn(PortReading reading) {
    String serial = reading.cable() == null ? null : reading.cable().serialNumber();
    return serial != null && serialNumber() != null && !serial.equals(serialNumber());
  }

  PortDiagnostics next(PortReading reading, @Nullable Speed linkSpeed) {
    long at = reading.takenAtMillis();
    boolean replaced = replacedIn(reading);
    CableIdentity told = reading.cable();
    // A module that is half plugged in, or slow to answer, must not cost the serial number.
    boolean keepsCable = told == null || (told.serialNumber() == null && serialNumber() != null);
    return new PortDiagnostics(
        at,
        keepsCable ? cable : told,
        replaced ? serialNumber() : formerSerial,
        reading.bitErrors() == null ? bitErrors : bitErrors.plus(reading.bitErrors(), at),
        Timed.latest(
            replaced || lacksSensors(reading) ? null : module,
            lostItsLanes(reading) && !replaced ? null : reading.module(),
            at),
        linkSpeed == null ? speed : linkSpeed,
        reading.fecMode() == null ? fecMode : reading.fecMode(),
        reading.fecHistogram() == null ? fecHistogram : reading.fecHistogram(),
        reading.fecBlocks() == null ? fecBlocks : reading.fecBlocks(),
        reading.errorDetails() == null ? errorDetails : reading.errorDetails(),
        reading.diagnosis(),
        Timed.latest(linkDownReason, reading.linkDownReason(), at));
  }

  private static boolean lacksSensors(PortReading reading) {
    return reading.cable() != null && reading.module() == null;
  }

  /**
   * Whether a link that is up has reported no optical power this time. The earlier powers are then
   * kept, so that a dim lane does not look repaired.
   */
  private boolean lostItsLanes(PortReading reading) {
    return reading.bitErrors() != null
        && reading.module() != null
        && reading.module().rxPowerDbm().isEmpty()
        && module != null
        && !module.value().rxPowerDbm().isEmpty();
  }

  /** With the bit errors so far put down to a former cable. */
  PortDiagnostics recabled() {
    return new PortDiagnostics(
        readAtMillis,
        cable,
        formerSerial,
        bitErrors.ofFormerCable(),
        module,
        speed,
        fecMode,
        fecHistogram,
        fecBlocks,
        errorDetails,
        diagnosis,
        linkDownReason);
  }
}
