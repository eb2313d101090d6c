package io.fabricbeans.sources.local;

import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Width;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a port's states and rate. */
final class SysfsLink {
  /** As in {@code 4: ACTIVE}. */
  private static final Pattern STATE = Pattern.compile("(\\d{1,2})\\s*(:.*)?");

  /** As in {@code 100 Gb/sec (4X EDR)}. Old kernels leave out the name of SDR. */
  private static final Pattern RATE =
      Pattern.compile(
          "(?i)(\\d{1,5}(?:\\.\\d{1,3})?)\\s*Gb/sec\\s*\\(\\s*(\\d{1,2}X)\\s*(\\w*)\\s*\\)");

  private SysfsLink() {}

  static LinkStatus read(SysfsFolder port, Technology technology) {
    PortState state = code(port, "state").map(PortState::new).orElse(PortState.UNTOLD);
    PhysicalState physical =
        code(port, "phys_state").map(PhysicalState::new).orElse(PhysicalState.UNTOLD);
    // The kernel shows a rate even for a port that is down.
    return state.equals(PortState.DOWN)
        ? LinkStatus.down(physical)
        : new LinkStatus(
            state,
            physical,
            port.matching("rate", RATE).flatMap(rate -> rate(rate, technology)).orElse(null),
            LinkModes.NONE,
            LinkModes.NONE);
  }

  private static Optional<Integer> code(SysfsFolder port, String file) {
    return port.matching(file, STATE).map(state -> Integer.parseInt(state.group(1)));
  }

  private static Optional<LinkRate> rate(Matcher rate, Technology technology) {
    double gbps = Double.parseDouble(rate.group(1));
    String name = rate.group(3).isEmpty() ? Speed.SDR.label() : rate.group(3);
    return Width.parse(rate.group(2))
        .map(width -> new LinkRate(width, speed(name, gbps / width.lanes(), technology)));
  }

  /**
   * Omni-Path's driver borrows InfiniBand's names, and a newer kernel may know speeds we do not.
   */
  private static Speed speed(String name, double laneGbps, Technology technology) {
    Optional<Speed> known =
        technology == Technology.OMNI_PATH ? Optional.of(Speed.OPA_25G) : Speed.parse(name);
    return known
        .filter(speed -> speed.nominalGbps() == laneGbps)
        .orElse(new Speed(name, laneGbps, laneGbps));
  }
}
