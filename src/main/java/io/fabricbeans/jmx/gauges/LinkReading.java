package io.fabricbeans.jmx.gauges;

import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.model.LinkStatus;
import java.util.Optional;

/** What is known of any port at one moment, whether its fabric or this host tells of it. */
public interface LinkReading {
  Optional<LinkStatus> link();

  /** Empty if they tell of the past: an old rate would pass for today's. */
  Optional<PortCounters> currentCounters();
}
