package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * How much a port could have sent in one tick of its {@code PortXmitWait}.
 *
 * @param perLane whether each lane could have sent so many bytes, and not just the whole port
 */
public record WaitTick(int bytes, boolean perLane) {
  /** Omni-Path counts waits in the time that one flit takes. */
  public static final WaitTick FLIT = new WaitTick(8, false);

  private static final int QUANTUM_CODE = 7;
  private static final int EARLIER_CODE = 31;

  /** The tick that all devices of one model have. */
  public record OfModel(ModelAndFirmware model, WaitTick tick) {}

  /**
   * What the Tick of a device's PortSamplesControl means, or null if that is not published. In the
   * standard, Tick + 1 is a number of bytes on each lane. On Quantum switches it is a number of
   * bytes on the whole port. For adapters it is not known which.
   */
  public static @Nullable OfModel told(Hardware hardware, int code) {
    boolean known =
        hardware.kind() == NodeKind.SWITCH
            && (code == EARLIER_CODE || (code == QUANTUM_CODE && hardware.isMellanox()));
    return known
        ? new OfModel(
            ModelAndFirmware.anyOf(hardware), new WaitTick(code + 1, code == EARLIER_CODE))
        : null;
  }

  /** How long it lasts on a link of a known rate. */
  public double seconds(LinkRate rate) {
    return bytes * (perLane ? rate.width().lanes() : 1) * Byte.SIZE / (rate.dataGbps() * 1e9);
  }
}
