package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.http.Reply;
import io.fabricbeans.outputs.http.Routes;
import io.fabricbeans.runtime.QuickGzip;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** {@code /metrics}. */
@Singleton
final class MetricsRoutes implements Routes {
  private static final int GZIP_BUFFER_BYTES = 16 * 1024;

  private final Fabrics fabrics;
  private final HeavyReads heavyReads;

  MetricsRoutes(Fabrics fabrics, HeavyReads heavyReads) {
    this.fabrics = fabrics;
    this.heavyReads = heavyReads;
  }

  @Override
  public void addTo(Router router) {
    router.get("/metrics").blockingHandler(this::answer, false);
  }

  private void answer(RoutingContext context) {
    Scrape scrape;
    try {
      scrape = Scrape.parse(context.queryParams().entries(), fabrics);
    } catch (IllegalArgumentException e) {
      Reply.text(context, 400, String.valueOf(e.getMessage()));
      return;
    }
    Reply.Bytes body = out -> write(context, scrape, out);
    if (scrape.coversPorts()) {
      Reply.bytesHeavy(context, heavyReads, PrometheusTextFormatWriter.CONTENT_TYPE, body);
    } else {
      Reply.bytes(context, PrometheusTextFormatWriter.CONTENT_TYPE, body);
    }
  }

  private static void write(RoutingContext context, Scrape scrape, OutputStream out)
      throws IOException {
    if (context.request().headers().getAll("Accept-Encoding").stream()
        .noneMatch(accepted -> accepted.contains("gzip"))) {
      scrape.writeTo(out);
      return;
    }
    context.response().putHeader("Content-Encoding", "gzip");
    try (OutputStream gzip = new BufferedOutputStream(new QuickGzip(out), GZIP_BUFFER_BYTES)) {
      scrape.writeTo(gzip);
    }
  }
}
