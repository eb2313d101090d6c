package io.fabricbeans.http.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.health.KnownNode;
import io.fabricbeans.health.Verdicts;
import io.fabricbeans.http.Reply;
import io.fabricbeans.http.Routes;
import io.fabricbeans.model.Guid;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.function.BiConsumer;

/** {@code /page/data/...}: what the page's views show. It changes with them, and is no contract. */
@Singleton
final class DataRoutes implements Routes {
  private static final int MOST_EVENTS = 500;

  /** JavaScript's numbers hold only 53 bits, so GUIDs and counters travel as text. */
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .defaultPropertyInclusion(
              JsonInclude.Value.construct(
                  JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
          .addModule(
              new SimpleModule()
                  .addSerializer(Guid.class, ToStringSerializer.instance)
                  .addSerializer(Instant.class, ToStringSerializer.instance)
                  .addSerializer(Long.class, ToStringSerializer.instance))
          .build();

  private final Fabrics fabrics;
  private final HeavyReads heavyReads;

  DataRoutes(Fabrics fabrics, HeavyReads heavyReads) {
    this.fabrics = fabrics;
    this.heavyReads = heavyReads;
  }

  @Override
  public void addTo(Router router) {
    router
        .get("/page/data/status")
        .blockingHandler(context -> send(context, DaemonView.of(fabrics)), false);
    router.get("/page/data/search").blockingHandler(this::search, false);
    forFabric(router, "map", this::map);
    forFabric(router, "nodes/:guid", DataRoutes::node);
    forFabric(
        router,
        "events",
        (context, fabric) -> send(context, EventView.latest(fabric, event -> true, MOST_EVENTS)));
  }

  private void forFabric(
      Router router, String path, BiConsumer<RoutingContext, FabricMonitor> handler) {
    router
        .get("/page/data/fabrics/:fabric/" + path)
        .blockingHandler(
            context ->
                fabrics
                    .named(context.pathParam("fabric"))
                    .ifPresentOrElse(
                        fabric -> handler.accept(context, fabric),
                        () -> Reply.text(context, 404, "There is no such fabric.")),
            false);
  }

  private void search(RoutingContext context) {
    send(context, SearchView.of(fabrics.all(), context.request().getParam("text", "")));
  }

  private void map(RoutingContext context, FabricMonitor fabric) {
    Reply.bytesHeavy(
        context,
        heavyReads,
        Reply.JSON,
        out -> JSON.writeValue(out, MapView.of(fabric.verdicts())));
  }

  private static void node(RoutingContext context, FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    KnownNode node =
        Guid.parse(context.pathParam("guid"))
            .map(verdicts.situation().snapshot().inventory().baseline().nodes()::get)
            .orElse(null);
    if (node == null) {
      Reply.text(context, 404, fabric.name() + " has no node with this GUID.");
      return;
    }
    String port = context.request().getParam("port", "");
    int chosen = port.matches("\\d{1,3}") ? Integer.parseInt(port) : 0;
    send(context, NodeView.of(fabric, verdicts, node, chosen));
  }

  private static void send(RoutingContext context, Object view) {
    Reply.bytes(context, Reply.JSON, out -> JSON.writeValue(out, view));
  }
}
