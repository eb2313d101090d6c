package io.fabricbeans.outputs.http;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.formats.Csv;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.queries.slurm.DrainRefusals;
import io.fabricbeans.queries.slurm.HostState;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code /hosts} and {@code /slurm/refusals}: all that the drain script needs, for curl. */
@Singleton
final class SlurmRoutes implements Routes {
  private static final String CSV = "text/csv; charset=utf-8";
  private static final int MOST_NAMES = 16;

  private final Fabrics fabrics;
  private final HeavyReads heavyReads;
  private final DrainRefusals refusals;

  SlurmRoutes(Fabrics fabrics, HeavyReads heavyReads) {
    this.fabrics = fabrics;
    this.heavyReads = heavyReads;
    String file =
        System.getenv()
            .getOrDefault("FABRICBEANS_DRAIN_REFUSALS", "/run/fabricbeans-drain.refusals");
    this.refusals =
        new DrainRefusals(
            Path.of(file),
            () -> fabrics.all().stream().map(FabricMonitor::verdicts).toList(),
            InstantSource.system());
  }

  @Override
  public void addTo(Router router) {
    fabrics.health().watch(refusals::health);
    router.get("/hosts").blockingHandler(context -> hosts(context, List.of()), false);
    router
        .get("/hosts/:names")
        .blockingHandler(
            context -> hosts(context, List.of(context.pathParam("names").split(",", -1))), false);
    router.put("/slurm/refusals").handler(new Upload(1)).handler(this::refused);
  }

  /** A row for each host and fabric. With no {@code names}, every host has one. */
  private void hosts(RoutingContext context, List<String> names) {
    if (names.size() > MOST_NAMES) {
      Reply.text(context, 400, "Name up to " + MOST_NAMES + " hosts; /hosts lists them all");
      return;
    }
    String chosen = context.request().getParam("fabric");
    Map<String, Verdicts> asked = new LinkedHashMap<>();
    fabrics.all().stream()
        .filter(fabric -> chosen == null || chosen.equals(fabric.name()))
        .forEach(fabric -> asked.put(fabric.name(), fabric.verdicts()));
    String doubt =
        asked.values().stream()
            .map(verdicts -> verdicts.situation().doubt())
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(fabrics.starting() ? "the first discovery has not finished" : null);
    if (doubt != null) {
      Reply.text(context, 503, "Hosts cannot be judged: " + doubt);
      return;
    }
    if (asked.isEmpty()) {
      Reply.text(context, 404, chosen == null ? "The daemon has no fabric" : "No such fabric");
      return;
    }
    Reply.Body rows =
        out -> {
          out.write(Csv.row(HostState.COLUMNS.stream()));
          for (Map.Entry<String, Verdicts> fabric : asked.entrySet()) {
            Verdicts verdicts = fabric.getValue();
            Selection selection = select(verdicts.situation().snapshot().names(), names);
            for (HostState state : HostState.of(verdicts, selection, false)) {
              out.write(row(fabric.getKey(), state.alsoOn(fabrics.absent().ofHost(state.host()))));
            }
          }
        };
    if (names.isEmpty()) {
      Reply.streamHeavy(context, heavyReads, CSV, rows);
    } else {
      Reply.stream(context, CSV, rows);
    }
  }

  /** The hosts with these names, in whatever domain. */
  private static Selection select(Names known, List<String> names) {
    List<Guid> adapters = new ArrayList<>();
    for (String name : names) {
      adapters.addAll(known.adaptersOf(name));
      // A slash follows the dot in ASCII.
      known.hosts().subMap(name + ".", name + "/").values().forEach(adapters::addAll);
    }
    return names.isEmpty() ? Selection.ALL : Selection.ofNodes(adapters);
  }

  private static String row(String fabric, HostState state) {
    return Csv.row(
        Stream.of(
            state.host(),
            state.status(),
            state.unhealthy(),
            fabric,
            state.reason(),
            state.ready(),
            state.silenced()));
  }

  private void refused(RoutingContext context) {
    try {
      String user = Gate.session(context).requireLogin("Reporting refusals");
      refusals.report(user, requireNonNull(Upload.of(context)).toString());
      Reply.text(context, 200, "Noted");
    } catch (SecurityException e) {
      Reply.text(context, 403, String.valueOf(e.getMessage()));
    }
  }
}
