package io.fabricbeans.traps;

import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the trap statistics give reason to report.
 *
 * @param lastMinute traps raised by nodes; the manager's own bookkeeping is left out
 * @param stormSince when that figure rose past the limit, or null if it is below
 * @param overThreshold each port that is, with since when
 * @param anyStormSince as {@code stormSince}, but counting the traps that silences explain too
 */
public record TrapAlarms(
    long received,
    long lastMinute,
    @Nullable Instant stormSince,
    Map<PortId, Instant> overThreshold,
    List<Security> security,
    @Nullable Instant anyStormSince) {

  public TrapAlarms ignoringSilences() {
    return new TrapAlarms(
        received, lastMinute, anyStormSince, overThreshold, security, anyStormSince);
  }

  public static final TrapAlarms NONE = new TrapAlarms(0, 0, null, Map.of(), List.of(), null);

  /**
   * A run of security traps, the last of them within the hour.
   *
   * @param origin who reported them, or null if its LID was unknown
   */
  public record Security(
      @Nullable PortId origin, TrapKind kind, long count, Instant first, Instant last) {}
}
