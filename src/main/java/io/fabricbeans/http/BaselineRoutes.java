package io.fabricbeans.http;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.GuardedServer;
import io.fabricbeans.monitor.Fabrics;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.RuntimeMBeanException;

/**
 * {@code /fabrics/F/baseline}: {@code importBaseline} for a plan too long for a Jolokia request.
 */
@Singleton
final class BaselineRoutes implements Routes {
  private static final int MAX_MEBIBYTES = 64;

  private final MBeanServer server;
  private final Fabrics fabrics;

  BaselineRoutes(MBeanServer server, Fabrics fabrics) {
    this.server = server;
    this.fabrics = fabrics;
  }

  @Override
  public void addTo(Router router) {
    String path = "/fabrics/:fabric/baseline";
    router
        .post(path)
        .handler(this::admit)
        .handler(new Upload(MAX_MEBIBYTES))
        .blockingHandler(this::replace, false);
  }

  /** Before the body is read, so that a reader cannot make us hold one. */
  private void admit(RoutingContext context) {
    try {
      Gate.session(context).requireOperator("importBaseline");
    } catch (SecurityException e) {
      Reply.text(context, 403, String.valueOf(e.getMessage()));
      return;
    }
    if (fabrics.named(context.pathParam("fabric")).isEmpty()) {
      Reply.text(context, 404, "No such fabric");
    } else {
      context.next();
    }
  }

  private void replace(RoutingContext context) {
    try {
      Object summary =
          GuardedServer.of(server, Gate.session(context))
              .invoke(
                  new ObjectName("fabricbeans:type=Fabric,fabric=" + context.pathParam("fabric")),
                  "importBaseline",
                  new Object[] {
                    requireNonNull(Upload.of(context)).toString(StandardCharsets.UTF_8)
                  },
                  new String[] {String.class.getName()});
      Reply.text(context, 200, summary.toString());
    } catch (RuntimeMBeanException e) {
      Reply.text(context, 400, String.valueOf(e.getTargetException().getMessage()));
    } catch (JMException e) {
      context.fail(e);
    }
  }
}
