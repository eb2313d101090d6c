package io.fabricbeans.outputs.nagios.passive;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.outputs.nagios.PluginText;
import io.fabricbeans.outputs.nagios.Service;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** Icinga 2's REST API. */
public final class IcingaReceiver implements Receiver {
  private static final int TIMEOUT_MILLIS = 10_000;
  private static final int API_PORT = 5665;
  private static final int LONGEST_ANSWER = 1 << 16;

  private final ObjectMapper json = new ObjectMapper();
  private final URI base;
  private final String authorization;
  private final @Nullable SSLSocketFactory trust;

  /**
   * Throws IllegalArgumentException for a URL that is not https, or that holds more than a place.
   *
   * @param login {@code NAME:PASSWORD} of an ApiUser
   * @param trust null for the system's certificate authorities
   */
  public IcingaReceiver(URI url, String login, @Nullable SSLSocketFactory trust) {
    if (!"https".equalsIgnoreCase(url.getScheme())
        || url.getHost() == null
        || url.getUserInfo() != null
        || url.getPort() > 65_535
        || url.getQuery() != null
        || !url.getPath().matches("(/v1)?/?")) {
      throw new IllegalArgumentException("expected https://HOST or https://HOST:PORT");
    }
    this.base =
        URI.create(
            "https://" + url.getHost() + ":" + (url.getPort() < 0 ? API_PORT : url.getPort()));
    this.authorization =
        "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8));
    this.trust = trust;
  }

  @Override
  public String name() {
    return "Icinga at " + base;
  }

  /** No more at once than the JDK keeps connections open for. */
  @Override
  public Pace pace() {
    return new Pace(4, Duration.ZERO);
  }

  @Override
  public void send(Result result) throws IOException, RefusedException {
    var connection =
        (HttpsURLConnection)
            base.resolve("/v1/actions/process-check-result").toURL().openConnection(Proxy.NO_PROXY);
    if (trust != null) {
      connection.setSSLSocketFactory(trust);
    }
    connection.setConnectTimeout(TIMEOUT_MILLIS);
    connection.setReadTimeout(TIMEOUT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty("Authorization", authorization);
    connection.setRequestProperty("Accept", "application/json");
    connection.setRequestProperty("Content-Type", "application/json");
    connection.setDoOutput(true);
    try (OutputStream out = connection.getOutputStream()) {
      out.write(body(result));
    }
    int status = connection.getResponseCode();
    // Reading the answer lets the next result use the same connection.
    try (InputStream in =
        status < HttpURLConnection.HTTP_BAD_REQUEST
            ? connection.getInputStream()
            : connection.getErrorStream()) {
      judge(status, in == null ? new byte[0] : in.readNBytes(LONGEST_ANSWER));
    }
  }

  private byte[] body(Result result) throws IOException {
    Service service = result.service();
    PluginText text = result.text();

    return json.writeValueAsBytes(
        Map.of(
            "type",
            "Service",
            "service",
            service.host() + "!" + service.name(),
            "exit_status",
            result.verdict().status().exitCode(),
            "plugin_output",
            text.renderWithoutPerfdata(PluginText.Size.DEFAULT),
            "performance_data",
            text.perfdata()));
  }

  private void judge(int status, byte[] answer) throws IOException, RefusedException {
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new IOException("it refused the login");
    }
    boolean isJson = answer.length > 0 && answer[0] == '{';
    if (isJson && status == HttpURLConnection.HTTP_NOT_FOUND) {
      throw new RefusedException(
          "it has no such service (see 'fabricbeans generate'), or the user lacks the permission"
              + " actions/process-check-result");
    }
    var outcome = isJson ? json.readTree(answer).path("results").get(0) : null;
    if (outcome == null) {
      throw new IOException("it took no result, and answered with HTTP status " + status);
    }
    if (outcome.path("code").asInt() != HttpURLConnection.HTTP_OK) {
      throw new RefusedException(outcome.path("status").asText());
    }
  }
}
