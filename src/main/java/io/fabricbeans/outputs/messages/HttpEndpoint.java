package io.fabricbeans.outputs.messages;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.model.Durations;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.UnresolvedAddressException;
import java.nio.charset.StandardCharsets;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** A URL that takes requests. The URL may be a secret, so no error has any part of it. */
public final class HttpEndpoint {
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);
  private static final int TOO_MANY_REQUESTS = 429;
  private static final ObjectMapper JSON = new ObjectMapper();

  private final URI url;
  private final @Nullable String login;
  private final @Nullable SSLContext trust;

  /** Made only once it is needed, since a client has a thread. */
  private @Nullable HttpClient client;

  /**
   * Throws an IllegalArgumentException for what is no such URL.
   *
   * @param login {@code NAME:PASSWORD}, or null for the one in the URL, if any
   * @param trust null for the system's certificate authorities
   */
  public HttpEndpoint(String url, @Nullable String login, @Nullable SSLContext trust) {
    this.url = parse(url);
    this.login = login != null ? login : this.url.getUserInfo();
    this.trust = trust;
  }

  /** Throws an IllegalArgumentException, which does not repeat the text, for what is no URL. */
  public static URI parse(String text) {
    String expected = "expected one URL that begins with https:// or http://";
    try {
      URI url = new URI(text);
      if (url.getHost() == null
          || url.getPort() > 65_535
          || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
        throw new IllegalArgumentException(expected);
      }
      return url;
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(expected);
    }
  }

  /** Loading the trusted certificates can take a second. */
  void prepare() {
    client();
  }

  void get() throws DeliveryException {
    send(HttpRequest.newBuilder(url));
  }

  /** Posts maps, lists and plain values as JSON. */
  void post(Object body) throws DeliveryException {
    send(
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(JSON.valueToTree(body).toString())));
  }

  private void send(HttpRequest.Builder request) throws DeliveryException {
    request.header("User-Agent", "fabricbeans");
    if (login != null) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
    }
    // A request's own timeout would end with the headers, and a body can drip for ever.
    Future<HttpResponse<Void>> answer =
        client().sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
    try {
      judge(answer.get(TIMEOUT.toSeconds(), TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      throw new DeliveryException("no answer within " + Durations.show(TIMEOUT));
    } catch (ExecutionException e) {
      throw new DeliveryException(why(e.getCause()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DeliveryException("the daemon is stopping");
    } finally {
      answer.cancel(true);
    }
  }

  private synchronized HttpClient client() {
    if (client == null) {
      HttpClient.Builder builder = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
      client = (trust == null ? builder : builder.sslContext(trust)).build();
    }
    return client;
  }

  private static void judge(HttpResponse<Void> answer) throws DeliveryException {
    int status = answer.statusCode();
    if (status / 100 == 2) {
      return;
    }
    String hint =
        switch (status) {
          case 301, 302, 303, 307, 308 -> ", a redirect, which is not followed";
          case 401, 403, 404, 410 -> ", so check the URL and the login";
          case TOO_MANY_REQUESTS -> ", too many requests";
          default -> "";
        };
    throw new DeliveryException(
        "it answered with HTTP status " + status + hint,
        answer
            .headers()
            .firstValue("Retry-After")
            .map(value -> retryAfter(value, Instant.now()))
            .orElse(Duration.ZERO),
        false);
  }

  /** Of a number of seconds or a date. */
  static Duration retryAfter(String value, Instant now) {
    try {
      Duration asked =
          value.matches("\\d{1,18}")
              ? Duration.ofSeconds(Long.parseLong(value))
              : Duration.between(
                  now,
                  ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME).toInstant());
      return Collections.min(List.of(asked, LONGEST_RETRY_AFTER));
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }

  private static String why(@Nullable Throwable failure) {
    for (Throwable each = failure; each != null; each = each.getCause()) {
      if (each instanceof UnresolvedAddressException) {
        return "its host's name does not resolve";
      }
      if (each instanceof CertificateException) {
        return "its certificate is not trusted, has expired, or is for another name";
      }
    }
    if (failure instanceof SSLException) {
      return "TLS failed, so check whether it speaks https";
    }
    return failure instanceof ConnectException
        ? "cannot connect"
        : "the connection broke, or the answer was not HTTP";
  }
}
