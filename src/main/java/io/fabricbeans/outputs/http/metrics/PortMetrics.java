package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.model.CableIdentity;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.gauges.MetricGroup;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.gauges.SignalGauges;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The figures of each port. */
final class PortMetrics {
  private static final double BYTES_PER_GIGABIT = 1e9 / Byte.SIZE;

  private PortMetrics() {}

  static void write(List<ScrapedPort> ports, Set<MetricGroup> groups, OutputStream out)
      throws IOException {
    Family<ScrapedPort> all = new Family<>(ports, ScrapedPort::labels, out);
    Family<ScrapedPort> cabled = all.only(ScrapedPort::cabled);
    if (groups.contains(MetricGroup.STATE)) {
      all.gauge(
          "port_state",
          "1 Down, 2 Init, 3 Armed, 4 Active",
          each -> each.port() == null ? null : each.port().link().state().code());
      links(cabled);
    }
    cabled.gauges(PortGauges.ALL, groups, ScrapedPort::forGauges);
    cabled.indexedGauges(SignalGauges.INDEXED, groups, ScrapedPort::forGauges);
    if (groups.contains(MetricGroup.SIGNAL)) {
      all.info(
          "cable",
          "The cable or module in this port, as last known",
          each -> each.forGauges().cable().map(PortMetrics::facts).orElse(null));
    }
    CounterMetrics.write(all, groups, out);
    if (groups.contains(MetricGroup.TRAPS)) {
      cabled.counter(
          "port_traps", "Traps that named this port", each -> each.fabric().trapCount(each.id()));
    }
  }

  private static void links(Family<ScrapedPort> cabled) throws IOException {
    cabled.info(
        "port",
        "The link's width and speed, the port's LID and the GUID at the other end",
        PortMetrics::facts);
    cabled.gauge(
        "port_rate_bytes_per_second",
        "What the link can carry each way, after encoding",
        each -> bytesPerSecond(each.rate()));
    cabled.gauge(
        "port_degraded",
        "1 if the link runs below its expected width or speed",
        each ->
            each.port() == null || each.rate() == null
                ? null
                : Family.flag(each.inventory().degraded(each.port())));
    cabled.counter(
        "port_flaps",
        "Times that the link was seen to go down",
        each -> each.fabric().snapshot().history().dropCount(each.id()));
  }

  /** To Prometheus, an empty label is no label. */
  private static Labels facts(ScrapedPort reading) {
    LinkRate rate = reading.rate();
    Port port = reading.port();
    PortId far = reading.farEnd();
    return Labels.of(
        "lid", port == null ? "" : Objects.toString(port.address().lid(), ""),
        "peer_guid", far == null ? "" : far.node().toString(),
        "speed", rate == null ? "" : rate.speed().label(),
        "width", rate == null ? "" : rate.width().label());
  }

  private static Labels facts(CableIdentity cable) {
    return Labels.of(
        "length_meters", Objects.toString(cable.lengthMeters(), ""),
        "part_number", Objects.toString(cable.partNumber(), ""),
        "serial_number", Objects.toString(cable.serialNumber(), ""),
        "type", Objects.toString(cable.type(), ""),
        "vendor", Objects.toString(cable.vendor(), ""));
  }

  private static @Nullable Double bytesPerSecond(@Nullable LinkRate rate) {
    return rate == null || !rate.known() ? null : rate.dataGbps() * BYTES_PER_GIGABIT;
  }
}
