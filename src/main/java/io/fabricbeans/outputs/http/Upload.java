package io.fabricbeans.outputs.http;

import io.vertx.core.Handler;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import org.jspecify.annotations.Nullable;

/** Reads a request's body. Not Vert.x's BodyHandler, which decodes whatever curl labels a form. */
public record Upload(int maxMebibytes) implements Handler<RoutingContext> {
  /** The body, or null if the route has no such handler. */
  public static @Nullable Buffer of(RoutingContext context) {
    return context.get(Upload.class.getName());
  }

  @Override
  public void handle(RoutingContext context) {
    Buffer body = Buffer.buffer();
    context
        .request()
        .handler(
            chunk -> {
              if (context.response().ended()) {
                return;
              }
              if (body.length() + chunk.length() <= maxMebibytes << 20) {
                body.appendBuffer(chunk);
              } else {
                Reply.text(
                    context, 413, "The body of this request may have " + maxMebibytes + " MiB");
              }
            })
        .endHandler(
            end -> {
              if (!context.response().ended()) {
                context.put(Upload.class.getName(), body).next();
              }
            })
        .resume();
  }
}
