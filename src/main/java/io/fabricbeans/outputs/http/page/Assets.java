package io.fabricbeans.outputs.http.page;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.outputs.http.Reply;
import io.fabricbeans.outputs.http.Routes;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;

/** {@code /} and the files that it loads. Clusters are often offline, so all come from our jars. */
@Singleton
final class Assets implements Routes {
  private static final Map<String, String> LIBRARIES =
      Map.of(
          "cytoscape.js",
          "cytoscape/3.33.1/dist/cytoscape.esm.min.mjs",
          "uplot.js",
          "uplot/1.6.30/dist/uPlot.esm.js",
          "uplot.css",
          "uplot/1.6.30/dist/uPlot.min.css");

  /** Even a description that did get into the page as markup could run and load nothing. */
  private static final String POLICY =
      String.join(
          "; ",
          "default-src 'none'",
          "script-src 'self'",
          "style-src 'self'",
          "img-src 'self'",
          "connect-src 'self'",
          "base-uri 'none'",
          "form-action 'none'",
          "frame-ancestors 'none'",
          "require-trusted-types-for 'script'");

  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html; charset=utf-8",
          "css", "text/css; charset=utf-8",
          "js", "text/javascript; charset=utf-8",
          "mjs", "text/javascript; charset=utf-8",
          "svg", "image/svg+xml");

  @Override
  public void addTo(Router router) {
    router.get("/").blockingHandler(context -> send(context, "index.html"), false);
    LIBRARIES.forEach(
        (name, file) ->
            router
                .get("/page/" + name)
                .blockingHandler(
                    context -> send(context, "/META-INF/resources/webjars/" + file), false));
    router
        .getWithRegex("/page/(?<file>[a-z-]+\\.(?:js|css|svg))")
        .blockingHandler(context -> send(context, context.pathParam("file")), false);
  }

  private static void send(RoutingContext context, String resource) {
    try (InputStream file = Assets.class.getResourceAsStream(resource)) {
      if (file == null) {
        Reply.text(context, 404, "The status page has no such file");
        return;
      }
      String type = requireNonNull(TYPES.get(resource.substring(resource.lastIndexOf('.') + 1)));
      context.response().putHeader("Content-Security-Policy", POLICY);
      Reply.bytes(context, type, file::transferTo);
    } catch (IOException e) {
      context.fail(e);
    }
  }
}
