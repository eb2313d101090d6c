package io.fabricbeans.queries.gauges;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.snapshot.counters.CounterTable;
import io.fabricbeans.snapshot.counters.PortCounters;
import io.fabricbeans.snapshot.physical.PortDiagnostics;
import io.fabricbeans.snapshot.physical.Timed;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of a fabric at one moment. It unpacks the port's physical layer once, for all gauges. */
public final class FabricPort implements LinkReading {
  private final Situation situation;
  private final PortId id;
  private @Nullable PortDiagnostics diagnostics;

  public FabricPort(Situation situation, PortId id) {
    this.situation = situation;
    this.id = id;
  }

  public Situation situation() {
    return situation;
  }

  public PortId id() {
    return id;
  }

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

  /** The port's counters; empty if they are stale. They are built for each call. */
  public Optional<PortCounters> currentCounters() {
    return Optional.ofNullable(countersCurrent() ? table().get(id) : null);
  }

  /** All that was last known of its physical layer. */
  public PortDiagnostics diagnostics() {
    if (diagnostics == null) {
      diagnostics = situation.snapshot().physical().port(id);
    }
    return diagnostics;
  }

  /** What is known of the port's physical layer; empty if that is stale. */
  public Optional<PortDiagnostics> currentDiagnostics() {
    PortDiagnostics known = diagnostics();
    return current(known.readAtMillis() == null ? null : new Timed<>(known, known.readAtMillis()));
  }

  /** The cable that is in this port, or was last. */
  public Optional<CableIdentity> cable() {
    return Optional.ofNullable(diagnostics().cable());
  }

  public @Nullable String fecMode() {
    return linkUp()
        ? currentDiagnostics().map(PortDiagnostics::fecMode).map(FecMode::label).orElse(null)
        : null;
  }

  /** The firmware's words on a link that is down. */
  public @Nullable String diagnosis() {
    return linkUp() ? null : currentDiagnostics().map(PortDiagnostics::diagnosis).orElse(null);
  }

  /** Omni-Path tells it with the link, and InfiniBand when asked. */
  public @Nullable String linkDownReason() {
    return link()
        .map(LinkStatus::detail)
        .map(LinkDetail::downReason)
        .or(() -> Optional.ofNullable(diagnostics().linkDownReason()).map(Timed::value))
        .orElse(null);
  }

  public Optional<PortSettings> settings() {
    return link().map(LinkStatus::settings);
  }

  /** Its partitions as last read, while it has its link. */
  public @Nullable List<String> pKeys() {
    PKeyTable table = linkUp() ? situation.snapshot().routing().keys().get(id) : null;
    return table == null ? null : table.memberships();
  }

  public boolean linkUp() {
    return link().filter(LinkStatus::up).isPresent();
  }

  <T> Optional<T> current(@Nullable Timed<T> read) {
    return Optional.ofNullable(read)
        .filter(each -> situation.diagnosticsCurrent(each.atMillis()) && link().isPresent())
        .map(Timed::value);
  }

  private boolean countersCurrent() {
    Long takenAt = table().takenAtMillis(id);
    return takenAt != null && situation.countersCurrent(id, takenAt);
  }

  private CounterTable table() {
    return situation.snapshot().counters();
  }
}
