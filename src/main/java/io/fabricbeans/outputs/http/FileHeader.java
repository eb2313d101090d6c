package io.fabricbeans.outputs.http;

import io.fabricbeans.snapshot.FileOrigin;
import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;

/** Labels every answer of a daemon that shows a file, so that none passes for today's fabric. */
public final class FileHeader implements Handler<RoutingContext> {
  public static final String NAME = "Fabricbeans-File";

  private final String label;

  public FileHeader(FileOrigin file) {
    this.label = file.label().replaceAll("[^ -~]", "?");
  }

  @Override
  public void handle(RoutingContext context) {
    context.response().putHeader(NAME, label);
    context.next();
  }
}
