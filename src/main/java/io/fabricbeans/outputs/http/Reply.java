package io.fabricbeans.outputs.http;

import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.model.Text;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.charset.StandardCharsets;

/** Sends answers: a line of text at once, or a long one no faster than the client takes it. */
public final class Reply {
  static final String TEXT = "text/plain; charset=utf-8";
  public static final String JSON = "application/json; charset=utf-8";

  private static final Logger LOG = System.getLogger(Reply.class.getName());

  /** An answer that is written as text. */
  public interface Body {
    void writeTo(Writer out) throws IOException;
  }

  /** An answer that a library writes as bytes. */
  public interface Bytes {
    void writeTo(OutputStream out) throws IOException;
  }

  private Reply() {}

  public static void text(RoutingContext context, int status, String line) {
    start(context, TEXT).setStatusCode(status).end(Text.oneLine(line) + "\n");
  }

  public static void stream(RoutingContext context, String contentType, Body body) {
    bytes(context, contentType, encoded(body));
  }

  static void streamHeavy(RoutingContext context, HeavyReads reads, String contentType, Body body) {
    bytesHeavy(context, reads, contentType, encoded(body));
  }

  /** Blocks, so it belongs in a blocking handler. Only a few chunks are ever held in memory. */
  public static void bytes(RoutingContext context, String contentType, Bytes body) {
    ChunkedAnswer chunks = new ChunkedAnswer(start(context, contentType));
    try {
      body.writeTo(chunks);
      chunks.end();
    } catch (IOException | UncheckedIOException e) {
      // Dropping the connection keeps half an answer from passing for a whole one.
      LOG.log(Level.DEBUG, "Gave up answering " + context.normalizedPath(), e);
      context.request().connection().close();
    } catch (RuntimeException e) {
      LOG.log(Level.ERROR, "Could not answer " + context.normalizedPath(), e);
      context.request().connection().close();
    }
  }

  /** Streams an answer that covers a whole fabric, when it is this request's turn. */
  public static void bytesHeavy(
      RoutingContext context, HeavyReads reads, String contentType, Bytes body) {
    try (HeavyReads.Turn unused = reads.enter()) {
      bytes(context, contentType, body);
    } catch (HeavyReads.BusyException e) {
      context.response().putHeader("Retry-After", "5");
      text(context, 503, String.valueOf(e.getMessage()));
    }
  }

  private static Bytes encoded(Body body) {
    return bytes -> {
      Writer out = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
      body.writeTo(out);
      out.flush();
    };
  }

  private static HttpServerResponse start(RoutingContext context, String contentType) {
    return context
        .response()
        .putHeader("Content-Type", contentType)
        .putHeader("Cache-Control", "no-store");
  }
}
