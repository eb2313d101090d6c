package io.fabricbeans.outputs.messages;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A webhook on loopback, which keeps what it accepts. */
public final class Inbox implements AutoCloseable {
  public static final String SECRET = "T0KEN";

  private final HttpServer server;
  private final List<JsonNode> accepted = new CopyOnWriteArrayList<>();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile int status = 200;
  private volatile String retryAfter;
  private volatile CompletableFuture<Void> answers = CompletableFuture.completedFuture(null);

  public Inbox() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          JsonNode body = new ObjectMapper().readTree(exchange.getRequestBody());
          requests.incrementAndGet();
          answers.join();
          if (status == 200) {
            accepted.add(body);
          }
          if (retryAfter != null) {
            exchange.getResponseHeaders().set("Retry-After", retryAfter);
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hooks/" + SECRET;
  }

  public void answerWith(int code, String retry) {
    status = code;
    retryAfter = retry;
  }

  /** No request is answered until the result is completed. */
  public CompletableFuture<Void> stall() {
    answers = new CompletableFuture<>();
    return answers;
  }

  public int requests() {
    return requests.get();
  }

  /** The bodies that have come since the last call. */
  public List<JsonNode> take() {
    List<JsonNode> taken = List.copyOf(accepted);
    accepted.subList(0, taken.size()).clear();
    return taken;
  }

  @Override
  public void close() {
    answers.complete(null);
    server.stop(0);
  }
}
