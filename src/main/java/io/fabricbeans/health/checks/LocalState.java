package io.fabricbeans.health.checks;

import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.snapshot.baseline.Rates;
import io.fabricbeans.snapshot.counters.PortCounters;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one port of this host.
 *
 * @param name its label, with its GUID if it has disappeared and another port has the label now
 * @param link null if nothing tells of it, as of a port that has disappeared
 * @param counters null until they have been read
 * @param live whether they were read lately, so that their rates are of today
 * @param reading the host's own last word on the port; null if only its fabric tells of it
 * @param bestRate the most that it has run at while Active, since the daemon started
 */
public record LocalState(
    String name,
    LocalPort port,
    boolean present,
    @Nullable LinkStatus link,
    @Nullable PortCounters counters,
    boolean live,
    @Nullable LocalReading reading,
    @Nullable LinkRate bestRate) {
  /** Whether it runs below its best rate. */
  public boolean slow() {
    return link != null && link.active() && Rates.below(link.rate(), bestRate);
  }
}
