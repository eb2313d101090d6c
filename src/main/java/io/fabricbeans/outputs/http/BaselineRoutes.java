package io.fabricbeans.outputs.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.formats.CablingSheet;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.planes.PlaneFold;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.queries.AuditReport;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;

/** The routes that take a plan, which is too long to be an operation's argument. */
@Singleton
final class BaselineRoutes implements Routes {
  private static final int MAX_MEBIBYTES = 64;
  private static final int MOST_AT_ONCE = 8;
  private static final ObjectMapper JSON = new ObjectMapper();

  private interface Use {
    String of(FabricMonitor fabric, byte[] plan, String who) throws IOException;
  }

  private final Semaphore turns = new Semaphore(MOST_AT_ONCE);
  private final Fabrics fabrics;

  BaselineRoutes(Fabrics fabrics) {
    this.fabrics = fabrics;
  }

  @Override
  public void addTo(Router router) {
    add(
        router.put("/fabrics/:fabric/baseline.txt").handler(BaselineRoutes::requireOperator),
        Reply.TEXT,
        (fabric, plan, who) -> Text.oneLine(fabric.baseline().replace(topology(plan), who)));
    add(
        router.put("/fabrics/:fabric/plan.json").handler(BaselineRoutes::requireOperator),
        Reply.TEXT,
        (fabric, plan, who) -> fabric.baseline().lay(rows(plan), who));
    // A path of its own: an older daemon would ignore a parameter, and import.
    add(
        router
            .post("/fabrics/:fabric/preview/baseline.txt")
            .handler(BaselineRoutes::requireOperator),
        Reply.TEXT,
        (fabric, plan, who) -> Text.oneLine(fabric.baseline().previewReplace(topology(plan))));
    add(
        router.post("/fabrics/:fabric/preview/plan.json").handler(BaselineRoutes::requireOperator),
        Reply.TEXT,
        (fabric, plan, who) -> fabric.baseline().previewLay(rows(plan)));
    add(
        router.post("/fabrics/:fabric/audit.json"),
        Reply.JSON,
        (fabric, plan, who) ->
            JSON.writeValueAsString(AuditReport.of(fabric.situation(), rows(plan))));
  }

  private void add(Route route, String contentType, Use use) {
    route
        .handler(this::admit)
        .handler(new Upload(MAX_MEBIBYTES))
        .blockingHandler(context -> serve(context, contentType, use), false);
  }

  private static void requireOperator(RoutingContext context) {
    try {
      Gate.session(context).requireOperator("Importing a baseline");
    } catch (SecurityException e) {
      Reply.text(context, 403, String.valueOf(e.getMessage()));
      return;
    }
    context.next();
  }

  /** Before the body is read, so that nobody can make us hold many. */
  private void admit(RoutingContext context) {
    if (fabrics.named(context.pathParam("fabric")).isEmpty()) {
      Reply.text(context, 404, "No such fabric");
    } else if (!turns.tryAcquire()) {
      Reply.text(context, 503, MOST_AT_ONCE + " imports are already under way; try again later");
    } else {
      context.addEndHandler(ended -> turns.release());
      context.next();
    }
  }

  private void serve(RoutingContext context, String contentType, Use use) {
    FabricMonitor fabric = fabrics.named(context.pathParam("fabric")).orElseThrow();
    try {
      String answer =
          use.of(
              fabric,
              requireNonNull(Upload.of(context)).getBytes(),
              Gate.session(context).toString());
      Reply.stream(context, contentType, out -> out.write(answer + "\n"));
    } catch (IllegalArgumentException e) {
      Reply.text(context, 400, String.valueOf(e.getMessage()));
    } catch (IllegalStateException e) {
      Reply.text(context, 503, String.valueOf(e.getMessage()));
    } catch (IOException e) {
      Reply.text(context, 500, "Cannot read the plan: " + e.getMessage());
    }
  }

  private static List<SheetRow> rows(byte[] json) throws IOException {
    try {
      SheetRow[] rows = JSON.readValue(json, SheetRow[].class);
      if (rows == null
          || rows.length > CablingSheet.MOST_ROWS
          || Arrays.asList(rows).contains(null)) {
        throw new IllegalArgumentException(
            "A plan is a list of up to " + CablingSheet.MOST_ROWS + " rows");
      }
      return List.of(rows);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "The plan is not a list of rows: " + e.getOriginalMessage(), e);
    }
  }

  private static Topology topology(byte[] text) throws IOException {
    try {
      return PlaneFold.of(TopologyFile.read("The plan", new ByteArrayInputStream(text))).topology();
    } catch (FormatException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }
}
