package io.fabricbeans.jmx;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.traps.TrapLedger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A fabric's trap totals. */
record TrapsBean(FabricMonitor fabric, Snapshot snapshot, Notifier notifier)
    implements TrapsMXBean {
  private static final int NOISIEST = 10;

  @Override
  public List<String> getSources() {
    Stream<String> sources = fabric.traps().sources().stream().map(ComponentHealth::toString);
    String remedy =
        !fabric.traits().forwardsPortTraps()
            ? ": OpenSM does not forward them, so traps.opensm-log must name its log"
            : "";
    return Stream.concat(
            sources,
            isPortTrapsVisible()
                ? Stream.empty()
                : Stream.of("traps 129 to 131 cannot be seen" + remedy))
        .toList();
  }

  @Override
  public boolean isPortTrapsVisible() {
    return fabric.traps().seesPortTraps();
  }

  @Override
  public long getReceived() {
    return ledger().received();
  }

  @Override
  public long getSuppressed() {
    return ledger().suppressed();
  }

  @Override
  public long getDropped() {
    return fabric.traps().dropped() + notifier.dropped();
  }

  @Override
  public long getUnattributed() {
    return ledger().unattributed();
  }

  @Override
  public Map<String, Long> getCountsByKind() {
    return Arrays.stream(TrapKind.values())
        .collect(
            Collectors.toMap(TrapKind::label, ledger()::received, Long::sum, LinkedHashMap::new));
  }

  @Override
  public List<String> getNoisiestPorts() {
    return ledger().noisiest(NOISIEST).stream()
        .map(
            port ->
                show(port)
                    + ": "
                    + Text.count(ledger().statistics(port, fabric.now()).count(), "trap"))
        .toList();
  }

  @Override
  public List<String> getPortsOverThreshold() {
    return ledger().alarms(fabric.now()).overThreshold().keySet().stream().map(this::show).toList();
  }

  @Override
  public List<String> getDisabledPorts() {
    return FabricBean.disabledPorts(snapshot, fabric.clock());
  }

  private String show(PortId port) {
    return FabricBean.withCable(snapshot, port);
  }

  private TrapLedger ledger() {
    return fabric.traps().ledger();
  }
}
