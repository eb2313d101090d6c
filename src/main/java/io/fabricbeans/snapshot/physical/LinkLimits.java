package io.fabricbeans.snapshot.physical;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.Speed;
import org.jspecify.annotations.Nullable;

/**
 * The bit error rates above which one kind of link is at fault.
 *
 * <p>The figures for EDR, HDR and NDR are the error levels that NVIDIA published with the PDR
 * plugin of its UFM SDK. Where they depend on what is not known, such as the chip's generation, the
 * laxer one holds.
 *
 * @param symbolWindows whether symbol errors are counted in {@link SymbolErrors#WINDOWS} too
 */
public record LinkLimits(double raw, double effective, double symbol, boolean symbolWindows) {
  /** For the speeds of which nothing is published. The symbol rate was once ibdiagnet's. */
  static final LinkLimits GENERAL = new LinkLimits(1e-5, 1e-12, 1e-12, false);

  public static LinkLimits of(
      @Nullable Speed speed, @Nullable FecMode fec, @Nullable CableIdentity cable) {
    if (Speed.NDR.equals(speed)) {
      boolean plain = fec != null && Boolean.FALSE.equals(fec.retransmits());
      boolean copper = cable != null && cable.passiveCopper();
      return new LinkLimits(
          !copper ? 1e-5 : plain ? 1e-7 : 1e-6, plain ? 1e-13 : 1e-11, GENERAL.symbol, true);
    }
    if (Speed.HDR.equals(speed)) {
      return new LinkLimits(1e-5, 1e-13, 1e-13, false);
    }
    if (Speed.EDR.equals(speed)) {
      double raw =
          switch (fec == null ? "" : fec.code()) {
            case FecMode.NONE -> 1e-13;
            case FecMode.RS_271 -> 1e-12;
            default -> 1e-9;
          };
      return new LinkLimits(raw, 1e-13, 1e-13, false);
    }
    // XDR is held to no more than the laxest link of NDR.
    return Speed.XDR.equals(speed) ? of(Speed.NDR, null, null) : GENERAL;
  }

  /** With the rates that a site has set in place of these. */
  public LinkLimits under(SignalLimits site) {
    return new LinkLimits(
        requireNonNullElse(site.rawBer(), raw),
        requireNonNullElse(site.effectiveBer(), effective),
        requireNonNullElse(site.symbolBer(), symbol),
        symbolWindows && site.symbolBer() == null);
  }
}
