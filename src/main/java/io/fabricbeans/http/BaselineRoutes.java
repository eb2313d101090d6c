package io.fabricbeans.http;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;

/** {@code PUT /fabrics/F/baseline.txt}. A plan is too long to be an operation's argument. */
@Singleton
final class BaselineRoutes implements Routes {
  private static final int MAX_MEBIBYTES = 64;

  private static final int MOST_IMPORTS = 8;

  private final Semaphore imports = new Semaphore(MOST_IMPORTS);
  private final Fabrics fabrics;

  BaselineRoutes(Fabrics fabrics) {
    this.fabrics = fabrics;
  }

  @Override
  public void addTo(Router router) {
    router
        .put("/fabrics/:fabric/baseline.txt")
        .handler(this::admit)
        .handler(new Upload(MAX_MEBIBYTES))
        .blockingHandler(this::replace, false);
  }

  /** Before the body is read, so that a reader cannot make us hold one. */
  private void admit(RoutingContext context) {
    try {
      Gate.session(context).requireOperator("Importing a baseline");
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
    FabricMonitor fabric = fabrics.named(context.pathParam("fabric")).orElseThrow();
    if (!imports.tryAcquire()) {
      Reply.text(context, 503, MOST_IMPORTS + " imports are already under way; try again later");
      return;
    }
    try {
      Topology plan = parse(requireNonNull(Upload.of(context)).getBytes());
      Reply.text(context, 200, fabric.baseline().replace(plan, Gate.session(context).toString()));
    } catch (IllegalArgumentException e) {
      Reply.text(context, 400, String.valueOf(e.getMessage()));
    } catch (IllegalStateException e) {
      Reply.text(context, 503, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      Reply.text(context, 500, "Cannot keep the plan in a temporary file: " + e.getMessage());
    } finally {
      imports.release();
    }
  }

  private static Topology parse(byte[] text) throws IOException {
    Path file = Files.createTempFile("plan", ".topo");
    try {
      return TopologyFile.read(Files.write(file, text));
    } catch (FormatException e) {
      throw new IllegalArgumentException(
          String.valueOf(e.getMessage()).replace(file.toString(), "The plan"), e);
    } finally {
      Files.delete(file);
    }
  }
}
