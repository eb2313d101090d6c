package io.fabricbeans.jmx;

import io.fabricbeans.health.checks.LocalState;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.LocalReading;
import io.fabricbeans.model.Technology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of this host. What the host does not tell of it comes from its fabric. */
record LocalPortBean(Fabrics fabrics, LocalState state) implements LocalPortMXBean, LinkFigures {
  @Override
  public String getDevice() {
    return local().device();
  }

  @Override
  public int getPort() {
    return local().number();
  }

  @Override
  public @Nullable String getTechnology() {
    Technology technology = local().technology();
    return technology == Technology.UNTOLD ? null : technology.label();
  }

  @Override
  public @Nullable String getFirmware() {
    return local().firmware();
  }

  @Override
  public @Nullable String getNodeGuid() {
    return Optional.ofNullable(local().id()).map(id -> id.node().toString()).orElse(null);
  }

  @Override
  public @Nullable String getFabric() {
    return fabrics.local().fabricOf(local()).map(FabricMonitor::name).orElse(null);
  }

  @Override
  public boolean isSkipped() {
    return local().skipReason() != null;
  }

  @Override
  public @Nullable String getSkipReason() {
    return local().skipReason();
  }

  @Override
  public @Nullable Map<String, @Nullable BigInteger> getHwCounters() {
    return reading().map(LocalReading::driverCounters).orElse(null);
  }

  @Override
  public @Nullable Integer getLid() {
    return address()
        .map(Address::lid)
        .or(() -> reading().map(LocalReading::lid))
        .map(Lid::value)
        .orElse(null);
  }

  @Override
  public @Nullable Integer getLmc() {
    LocalReading reading = state.reading();
    return reading != null ? reading.lmc() : address().map(Address::lmc).orElse(null);
  }

  @Override
  public Optional<Address> address() {
    return Optional.ofNullable(local().address());
  }

  @Override
  public Optional<LinkStatus> link() {
    return Optional.ofNullable(state.link());
  }

  @Override
  public Optional<PortCounters> counters() {
    return Optional.ofNullable(state.counters());
  }

  @Override
  public @Nullable Double xmitBytesPerSecond() {
    return state.live() ? counters().map(PortCounters::xmitBytesPerSecond).orElse(null) : null;
  }

  @Override
  public @Nullable Double rcvBytesPerSecond() {
    return state.live() ? counters().map(PortCounters::rcvBytesPerSecond).orElse(null) : null;
  }

  @Override
  public Instant now() {
    return fabrics.now();
  }

  private LocalPort local() {
    return state.port();
  }

  private Optional<LocalReading> reading() {
    return Optional.ofNullable(state.reading());
  }
}
