package io.fabricbeans.jmx.gauges;

import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Situation;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.util.Optional;

/** A port of a fabric at one moment. */
public record FabricPort(Situation situation, PortId id) implements LinkReading {
  @Override
  public Optional<LinkStatus> link() {
    return Optional.ofNullable(situation.snapshot().topology().port(id)).map(Port::link);
  }

  @Override
  public Optional<PortCounters> currentCounters() {
    return Optional.ofNullable(situation.snapshot().counters().get(id))
        .filter(counters -> situation.countersCurrent(id, counters.raw().takenAtMillis()));
  }
}
