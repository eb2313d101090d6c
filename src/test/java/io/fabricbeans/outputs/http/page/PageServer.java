package io.fabricbeans.outputs.http.page;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.monitor.Fabrics;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.ext.web.Router;
import java.time.Duration;

/**
 * The page's own routes in the test's process, on loopback. A browser can then look at any fabric
 * that a test has made, under a clock that stands still, and no daemon has to start.
 */
final class PageServer implements AutoCloseable {
  private final Vertx vertx = Vertx.vertx();
  private final Router router = Router.router(vertx);
  private final HttpServer server =
      vertx
          .createHttpServer()
          .requestHandler(router)
          .listen(0, "127.0.0.1")
          .toCompletionStage()
          .toCompletableFuture()
          .join();

  /** Serves these fabrics in place of any earlier ones, and returns the page's address. */
  String show(Fabrics fabrics) {
    router.clear();
    new Assets().addTo(router);
    new DataRoutes(fabrics, new HeavyReads(4, Duration.ofMinutes(1))).addTo(router);
    return "http://127.0.0.1:" + server.actualPort() + "/";
  }

  @Override
  public void close() {
    vertx.close().toCompletionStage().toCompletableFuture().join();
  }
}
