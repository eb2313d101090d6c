package io.fabricbeans.jmx.gauges;

import io.fabricbeans.counters.CounterTable;
import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.health.Situation;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of a fabric at one moment. */
public record FabricPort(Situation situation, PortId id) implements LinkReading {
  @Override
  public Optional<LinkStatus> link() {
    return Optional.ofNullable(situation.snapshot().topology().port(id)).map(Port::link);
  }

  @Override
  public @Nullable Double xmitBytesPerSecond() {
    return countersCurrent() ? table().xmitBytesPerSecond(id) : null;
  }

  @Override
  public @Nullable Double rcvBytesPerSecond() {
    return countersCurrent() ? table().rcvBytesPerSecond(id) : null;
  }

  /** Empty if they tell of the past. They are built for each call. */
  public Optional<PortCounters> currentCounters() {
    return Optional.ofNullable(countersCurrent() ? table().get(id) : null);
  }

  private boolean countersCurrent() {
    Long takenAt = table().takenAtMillis(id);
    return takenAt != null && situation.countersCurrent(id, takenAt);
  }

  private CounterTable table() {
    return situation.snapshot().counters();
  }
}
