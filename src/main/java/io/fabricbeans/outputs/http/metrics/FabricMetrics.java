package io.fabricbeans.outputs.http.metrics;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.baseline.Census;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The figures of each fabric as a whole: its size, its sweeps and its traps. */
final class FabricMetrics {
  private record Kind(FabricReading fabric, TrapKind kind) {}

  private FabricMetrics() {}

  static void write(List<FabricReading> fabrics, OutputStream out) throws IOException {
    Family<FabricReading> all = new Family<>(fabrics, FabricReading::labels, out);
    all.info(
        "fabric",
        "What kind of fabric this is, and whether it is simulated",
        each ->
            Labels.of(
                "technology", each.monitor().identity().technology().label(),
                "simulated", String.valueOf(each.monitor().identity().simulated())));
    new Family<>(
            fabrics.stream().filter(each -> each.monitor().file() != null).toList(),
            FabricReading::labels,
            out)
        .info(
            "file",
            "The file that a saved fabric was read from, and its date",
            FabricMetrics::file);
    all.gauge(
        "fabric_up",
        "1 if the fabric can be read and its data is fresh",
        each -> Family.flag(each.current()));
    sweeps(all);
    census(
        new Family<>(
            fabrics.stream().filter(FabricReading::current).toList(), FabricReading::labels, out));
    traps(fabrics, out);
  }

  private static void sweeps(Family<FabricReading> all) throws IOException {
    all.counter("sweeps", "Completed sweeps of any kind", each -> each.sweeps().count());
    all.gauge(
        "discovery_duration_seconds",
        "How long the last discovery took, its poll included",
        each -> seconds(each.sweeps().discoveryTook()));
    all.gauge(
        "poll_duration_seconds",
        "How long the last poll took",
        each -> seconds(each.sweeps().pollTook()));
    all.gauge(
        "topology_age_seconds",
        "Time since the last discovery",
        each -> each.secondsSince(each.sweeps().discoveredAt()));
    all.gauge(
        "counters_age_seconds",
        "Time since counters were last read",
        each -> each.secondsSince(each.sweeps().countersAt()));
    all.counter(
        "mads_sent",
        "Management requests sent, retries included",
        each -> each.monitor().madStatistics().sent());
    all.counter(
        "mad_timeouts",
        "Management requests that got no reply in time",
        each -> each.monitor().madStatistics().timeouts());
    all.counter(
        "mad_replies_dropped",
        "Replies that came late or twice, or made no sense",
        each -> each.monitor().madStatistics().dropped());
  }

  private static void census(Family<FabricReading> current) throws IOException {
    current.gauge("switches", "Switches that can be reached", each -> census(each).switches());
    current.gauge("adapters", "Adapters that can be reached", each -> census(each).adapters());
    current.gauge("routers", "Routers that can be reached", each -> census(each).routers());
    current.gauge("links", "Links between nodes that can be reached", each -> census(each).links());
    current.gauge(
        "hosts_up", "Hosts with all their adapters", each -> census(each).hostsUp().size());
    current.gauge(
        "hosts_partial",
        "Hosts that have lost some adapters",
        each -> census(each).hostsPartial().size());
    current.gauge(
        "hosts_down", "Hosts that have lost all adapters", each -> census(each).hostsDown().size());
    current.gauge(
        "unresponsive_ports",
        "Ports that show link, behind which nothing answered",
        each -> each.snapshot().topology().unresponsive().size());
    current.gauge(
        "master_managers",
        "Subnet managers in the Master state",
        each -> each.snapshot().managers().now().masters().size());
    current.gauge(
        "sa_latency_seconds",
        "How long the subnet administrator took to answer",
        each -> seconds(each.snapshot().managers().now().saLatency()));
  }

  private static void traps(List<FabricReading> fabrics, OutputStream out) throws IOException {
    List<FabricReading> listening =
        fabrics.stream().filter(each -> workingSources(each) > 0).toList();
    new Family<>(fabrics, FabricReading::labels, out)
        .gauge("trap_sources_working", "Sources of traps that work", FabricMetrics::workingSources);
    List<Kind> kinds =
        listening.stream()
            .flatMap(fabric -> Stream.of(TrapKind.values()).map(kind -> new Kind(fabric, kind)))
            .filter(each -> !each.kind().portFault() || each.fabric().situation().seesPortTraps())
            .toList();
    new Family<>(kinds, each -> each.fabric().labels().add("kind", each.kind().label()), out)
        .counter(
            "traps",
            "Traps received, by kind",
            each -> each.fabric().monitor().traps().ledger().received(each.kind()));
    Family<FabricReading> totals = new Family<>(listening, FabricReading::labels, out);
    totals.counter(
        "traps_suppressed",
        "Traps that were counted but not logged",
        each -> each.monitor().traps().ledger().suppressed());
    totals.counter(
        "traps_dropped",
        "Traps that came faster than they could be counted",
        each -> each.monitor().traps().dropped());
  }

  private static Labels file(FabricReading fabric) {
    FileOrigin file = requireNonNull(fabric.monitor().file());
    return Labels.of("file", file.name(), "date", file.date().toString());
  }

  private static long workingSources(FabricReading fabric) {
    return fabric.situation().trapSources().stream().filter(ComponentHealth::working).count();
  }

  private static Census census(FabricReading fabric) {
    return fabric.snapshot().inventory().census();
  }

  private static @Nullable Double seconds(@Nullable Duration duration) {
    return duration == null ? null : duration.toNanos() / 1e9;
  }
}
