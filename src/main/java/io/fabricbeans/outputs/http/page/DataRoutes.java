package io.fabricbeans.outputs.http.page;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.http.Reply;
import io.fabricbeans.outputs.http.Routes;
import io.fabricbeans.snapshot.baseline.KnownNode;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** {@code /page/data/...}: what the page's views show. It changes with them, and is no contract. */
@Singleton
final class DataRoutes implements Routes {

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
    forFabric(router, "nodes/:guid", this::node);
    forFabric(
        router, "leaders", (context, fabric) -> sendHeavy(context, () -> LeadersView.of(fabric)));
    forFabric(router, "work", (context, fabric) -> sendHeavy(context, () -> WorkView.of(fabric)));
    forFabric(router, "history/:guid", DataRoutes::history);
    forFabric(
        router,
        "path",
        (context, fabric) ->
            send(context, PathView.of(fabric, given(context, "from"), given(context, "to"))));
    forFabric(
        router,
        "events",
        (context, fabric) ->
            send(
                context,
                EventsView.of(
                    fabric,
                    given(context, "target"),
                    given(context, "type"),
                    given(context, "from"),
                    given(context, "to"),
                    given(context, "zone"))));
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
    send(context, SearchView.of(fabrics.all(), given(context, "text")));
  }

  private void map(RoutingContext context, FabricMonitor fabric) {
    sendHeavy(context, () -> MapView.of(fabric.verdicts(), MapMode.named(given(context, "mode"))));
  }

  private static void history(RoutingContext context, FabricMonitor fabric) {
    Optional<Guid> guid = Guid.parse(context.pathParam("guid"));
    String span = given(context, "span");
    if (guid.isEmpty() || !span.matches("\\d{1,3}[mhd]")) {
      Reply.text(context, 404, "There is no such port or span.");
    } else {
      send(
          context,
          HistoryView.of(fabric, new PortId(guid.get(), port(context)), fabric.span(span, null)));
    }
  }

  private static String given(RoutingContext context, String parameter) {
    return context.request().getParam(parameter, "");
  }

  private static int port(RoutingContext context) {
    return given(context, "port").matches("\\d{1,3}")
        ? Integer.parseInt(given(context, "port"))
        : 0;
  }

  private void sendHeavy(RoutingContext context, Supplier<Object> view) {
    Reply.bytesHeavy(context, heavyReads, Reply.JSON, out -> JSON.writeValue(out, view.get()));
  }

  private void node(RoutingContext context, FabricMonitor fabric) {
    Verdicts verdicts = fabric.verdicts();
    KnownNode node =
        Guid.parse(context.pathParam("guid"))
            .map(verdicts.situation().snapshot().inventory().baseline().nodes()::get)
            .orElse(null);
    if (node == null) {
      Reply.text(context, 404, fabric.name() + " has no node with this GUID.");
      return;
    }
    send(context, NodeView.of(fabrics, fabric, verdicts, node, port(context)));
  }

  private static void send(RoutingContext context, Object view) {
    Reply.bytes(context, Reply.JSON, out -> JSON.writeValue(out, view));
  }
}
