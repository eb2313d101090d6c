package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.prometheus.metrics.model.snapshots.Labels;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A port as it stood when the scrape began.
 *
 * @param port null if it cannot be reached
 * @param farEnd null if it never had a cable
 */
record ScrapedPort(
    FabricReading fabric, PortId id, Labels labels, @Nullable Port port, @Nullable PortId farEnd) {
  private static final String[] LABELS = {
    "fabric", "guid", "node", "peer_node", "peer_port", "port"
  };

  /** Every port that has an MBean. */
  static Stream<ScrapedPort> all(FabricReading fabric) {
    if (!fabric.current()) {
      return Stream.empty();
    }
    Inventory inventory = fabric.snapshot().inventory();
    Map<Guid, String> names = new HashMap<>();
    Function<Guid, String> name =
        guid -> names.computeIfAbsent(guid, unused -> Text.oneLine(inventory.names().name(guid)));
    return inventory.baseline().nodes().keySet().stream()
        .flatMap(
            guid -> {
              String shared = guid.toString();
              return inventory.portsOf(guid).stream().map(id -> of(fabric, id, shared, name));
            });
  }

  /** A pulled cable keeps the far end that it should have, so that its series go on. */
  private static ScrapedPort of(
      FabricReading fabric, PortId id, String guid, Function<Guid, String> name) {
    Snapshot snapshot = fabric.snapshot();
    PortId far = snapshot.inventory().farEnd(id);
    String[] values = {
      fabric.monitor().name(),
      guid,
      name.apply(id.node()),
      far == null ? "" : name.apply(far.node()),
      far == null ? "" : String.valueOf(far.number()),
      String.valueOf(id.number())
    };
    return new ScrapedPort(
        fabric, id, Labels.of(LABELS, values), snapshot.topology().port(id), far);
  }

  FabricPort forGauges() {
    return new FabricPort(fabric.situation(), id);
  }

  Inventory inventory() {
    return fabric.snapshot().inventory();
  }

  @Nullable LinkRate rate() {
    return port == null ? null : port.link().rate();
  }

  boolean cabled() {
    return farEnd != null;
  }
}
