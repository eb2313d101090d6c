package io.fabricbeans.outputs.http.jolokia;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.fabricbeans.access.GuardedServer;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Session;
import io.fabricbeans.outputs.http.Gate;
import io.fabricbeans.outputs.http.Reply;
import io.fabricbeans.outputs.http.Routes;
import io.fabricbeans.outputs.http.Upload;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import javax.management.MBeanServer;
import org.jolokia.server.core.request.BadRequestException;
import org.jolokia.server.core.request.EmptyResponseException;
import org.jspecify.annotations.Nullable;

/** {@code /jolokia/}: the Jolokia 2 protocol. */
@Singleton
final class JolokiaRoutes implements Routes {
  private static final int MAX_MEBIBYTES = 1;
  private static final int MAX_NESTING = 50;

  private final MBeanServer server;
  private final ReadLimits limits;
  private final HeavyReads heavyReads;
  private @Nullable Protocol protocol;

  /**
   * Jackson writes the answers because Jolokia's own writer makes invalid JSON of some control
   * characters, and any host can put those in its description.
   */
  private record Protocol(JolokiaAgent agent, ObjectMapper json) {}

  JolokiaRoutes(MBeanServer server, ReadLimits limits, HeavyReads heavyReads) {
    this.server = server;
    this.limits = limits;
    this.heavyReads = heavyReads;
  }

  @Override
  public void addTo(Router router) {
    router.post("/jolokia/*").handler(new Upload(MAX_MEBIBYTES));
    router
        .route("/jolokia/*")
        .method(HttpMethod.GET)
        .method(HttpMethod.POST)
        .blockingHandler(this::answer, false);
  }

  private void answer(RoutingContext context) {
    Buffer body = Upload.of(context);
    Session session = Gate.session(context);
    // Any page can make a browser send a GET, with the login that the browser has stored.
    MBeanServer guarded =
        body == null
            ? GuardedServer.readOnly(server, session.toString(), "changes something: use POST")
            : GuardedServer.of(server, session);
    Protocol jolokia = protocol();
    boolean mayOperate = body != null && isOperator(session);
    try (var exchange =
        new JolokiaExchange(jolokia.agent(), guarded, mayOperate, limits, heavyReads)) {
      Object answer;
      try {
        answer =
            body == null
                ? exchange.handleGetRequest("", pathInfo(context), parameters(context))
                : exchange.handlePostRequest(
                    "", shallow(jolokia, body.getBytes()), "UTF-8", parameters(context));
      } catch (BadRequestException | EmptyResponseException | IOException | RuntimeException e) {
        context.response().setStatusCode(400);
        answer = exchange.error(400, e, null);
      }
      Object json = answer;
      Reply.stream(context, Reply.JSON, out -> jolokia.json().writeValue(out, json));
    }
  }

  private static boolean isOperator(Session session) {
    try {
      session.requireOperator("");
      return true;
    } catch (SecurityException reader) {
      return false;
    }
  }

  /** Jackson bounds how deep JSON nests. Jolokia does not, and would overflow its stack. */
  private static InputStream shallow(Protocol jolokia, byte[] json) throws IOException {
    try (JsonParser parser = jolokia.json().createParser(json)) {
      while (parser.nextToken() != null) {
        parser.skipChildren();
      }
    } catch (JsonProcessingException e) {
      throw new IOException("Invalid JSON request: " + e.getOriginalMessage(), e);
    }
    return new ByteArrayInputStream(json);
  }

  /** Made on first use: many sites never speak Jolokia, and need not wait for it at the start. */
  private synchronized Protocol protocol() {
    if (protocol == null) {
      protocol =
          new Protocol(
              new JolokiaAgent(server),
              JsonMapper.builder(
                      JsonFactory.builder()
                          .streamReadConstraints(
                              StreamReadConstraints.builder().maxNestingDepth(MAX_NESTING).build())
                          .build())
                  .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
                  .build());
    }
    return protocol;
  }

  /** From the raw path, since Jolokia's escapes give a meaning to doubled slashes. */
  private static String pathInfo(RoutingContext context) {
    String raw = context.request().path().replaceFirst("^/+jolokia", "");
    return URLDecoder.decode(raw.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  private static Map<String, String[]> parameters(RoutingContext context) {
    Map<String, String[]> parameters = new HashMap<>();
    context.queryParams().forEach((name, value) -> parameters.put(name, new String[] {value}));
    return parameters;
  }
}
