package io.fabricbeans.outputs.http;

import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Objects;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/** {@code /checks/NAME}: the Monitor bean's {@code runCheck}, as the text that a plugin prints. */
@Singleton
final class CheckRoutes implements Routes {
  private static final String[] SIGNATURE = {String.class.getName(), String.class.getName()};

  private final MBeanServer server;

  CheckRoutes(MBeanServer server) {
    this.server = server;
  }

  @Override
  public void addTo(Router router) {
    router.get("/checks/*").blockingHandler(this::check, false);
  }

  private void check(RoutingContext context) {
    Object[] arguments = {
      context.normalizedPath().replaceFirst("^/checks/?", ""),
      Objects.requireNonNullElse(context.request().query(), "")
    };
    try {
      ObjectName monitor = new ObjectName("fabricbeans:type=Monitor");
      var result = (CompositeData) server.invoke(monitor, "runCheck", arguments, SIGNATURE);
      context.response().putHeader("X-Exit-Code", result.get("exitCode").toString());
      Reply.stream(
          context, Reply.TEXT, out -> out.write(result.get("output").toString().strip() + "\n"));
    } catch (JMException e) {
      context.fail(e);
    }
  }
}
