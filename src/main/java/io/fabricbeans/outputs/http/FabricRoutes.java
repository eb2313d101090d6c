package io.fabricbeans.outputs.http;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.formats.TopologyJson;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.snapshot.FileOrigin;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import io.fabricbeans.snapshot.baseline.Plans;
import io.fabricbeans.state.saved.SnapshotFile;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** {@code /fabrics/F/...}: a whole fabric as a file. */
@Singleton
final class FabricRoutes implements Routes {
  private interface Export {
    void write(FabricMonitor fabric, Snapshot snapshot, Writer out) throws IOException;
  }

  private final Fabrics fabrics;
  private final HeavyReads heavyReads;
  private final String release;

  FabricRoutes(
      Fabrics fabrics,
      HeavyReads heavyReads,
      @ConfigProperty(name = "quarkus.application.version") String release) {
    this.release = release;
    this.fabrics = fabrics;
    this.heavyReads = heavyReads;
  }

  @Override
  public void addTo(Router router) {
    route(
        router,
        "snapshot",
        (context, fabric) ->
            Reply.bytesHeavy(
                context,
                heavyReads,
                "application/gzip",
                out -> SnapshotFile.write(fabric.saved(), release, out)));
    add(
        router,
        "topology.json",
        Reply.JSON,
        (fabric, snapshot, out) ->
            new TopologyJson(
                    snapshot.topology(),
                    snapshot.names()::name,
                    fabric.identity().simulated(),
                    Map.of())
                .write(out));
    add(
        router,
        "topology.txt",
        Reply.TEXT,
        (fabric, snapshot, out) -> {
          out.write(fabric.identity().simulated() ? "# This fabric is simulated.\n" : "");
          writeLabelled(fabric, snapshot.topology(), out);
        });
    add(
        router,
        "baseline.txt",
        Reply.TEXT,
        (fabric, snapshot, out) ->
            writeLabelled(fabric, Plans.topologyOf(snapshot.inventory()), out));
    add(
        router,
        "cost-matrix.csv",
        "text/csv; charset=utf-8",
        (fabric, snapshot, out) ->
            CostMatrixCsv.write(
                snapshot.topology(), snapshot.names().inFull()::show, fabric.costs(), out));
  }

  private static void writeLabelled(FabricMonitor fabric, Topology topology, Writer out)
      throws IOException {
    FileOrigin file = fabric.file();
    out.write(file == null ? "" : "# From " + file.label() + ".\n");
    TopologyFile.write(topology, out);
  }

  private void add(Router router, String file, String contentType, Export export) {
    route(
        router,
        file,
        (context, fabric) ->
            Reply.streamHeavy(
                context,
                heavyReads,
                contentType,
                out -> export.write(fabric, fabric.snapshot(), out)));
  }

  private void route(Router router, String file, BiConsumer<RoutingContext, FabricMonitor> answer) {
    router
        .get("/fabrics/:fabric/" + file)
        .blockingHandler(context -> serve(context, answer), false);
  }

  private void serve(RoutingContext context, BiConsumer<RoutingContext, FabricMonitor> answer) {
    FabricMonitor fabric = fabrics.named(context.pathParam("fabric")).orElse(null);
    if (fabric == null) {
      Reply.text(
          context,
          404,
          "No such fabric. There are: " + fabrics.all().stream().map(FabricMonitor::name).toList());
      return;
    }
    // An empty or old topology would pass for the fabric as it is.
    Sweeps sweeps = fabric.snapshot().sweeps();
    if (sweeps.failure() != null || sweeps.discoveredAt() == null) {
      String why = Objects.requireNonNullElse(sweeps.failure(), "its first discovery is under way");
      Reply.text(context, 503, fabric.name() + " cannot be read: " + why);
      return;
    }
    answer.accept(context, fabric);
  }
}
