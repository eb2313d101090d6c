package io.fabricbeans.jmx;

import io.fabricbeans.counters.PortCounters;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.Fabrics;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of this host. What the host does not tell of it comes from its fabric. */
record LocalPortBean(Fabrics fabrics, LocalPort firstSeen) implements LocalPortMXBean, LinkFigures {
  @Override
  public String getDevice() {
    return firstSeen.device();
  }

  @Override
  public int getPort() {
    return firstSeen.number();
  }

  @Override
  public String getTechnology() {
    return local().technology().label();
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
    return onFabric().map(port -> port.fabric().name()).orElse(null);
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
  public Optional<Address> address() {
    return Optional.ofNullable(local().address());
  }

  @Override
  public Optional<LinkStatus> link() {
    return Optional.ofNullable(local().link()).or(() -> onFabric().flatMap(PortBean::link));
  }

  @Override
  public Optional<PortCounters> counters() {
    return onFabric().flatMap(PortBean::counters);
  }

  @Override
  public boolean countersLive() {
    return onFabric().filter(PortBean::countersLive).isPresent();
  }

  @Override
  public Instant now() {
    return fabrics.now();
  }

  private LocalPort local() {
    return fabrics.localPorts().stream()
        .filter(port -> port.label().equals(firstSeen.label()))
        .findFirst()
        .orElse(firstSeen);
  }

  private Optional<PortBean> onFabric() {
    PortId id = local().id();
    return id == null
        ? Optional.empty()
        : fabrics.all().stream()
            .filter(
                fabric ->
                    fabric.snapshot().topology().port(id) != null
                        || id.equals(fabric.snapshot().topology().origin()))
            .findFirst()
            .map(fabric -> new PortBean(fabric, id));
  }
}
