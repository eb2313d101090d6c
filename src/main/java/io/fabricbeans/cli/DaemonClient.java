package io.fabricbeans.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.tls.ClientFiles;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.outputs.http.FileHeader;
import io.fabricbeans.runtime.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.jspecify.annotations.Nullable;

/** A running daemon, over HTTP. Whatever goes wrong is a {@link SetupException} of one line. */
final class DaemonClient implements BeanClient {
  private static final int CONNECT_MILLIS = 10_000;
  private static final String JOLOKIA = "/jolokia/";

  private final ObjectMapper json = new ObjectMapper();
  private final URI base;
  private final @Nullable SSLSocketFactory trust;
  private final @Nullable String login;
  private final Deadline deadline;
  private boolean showsFile;

  DaemonClient(
      String scheme,
      String host,
      int port,
      @Nullable Path caFile,
      @Nullable String login,
      Duration patience)
      throws IOException {
    if (port < 1 || port > 65_535) {
      throw new SetupException("a port is from 1 to 65535, not " + port);
    }
    try {
      this.base = new URI(scheme, null, host, port, null, null, null);
    } catch (URISyntaxException e) {
      throw new SetupException("not a host name: " + host);
    }
    this.trust = caFile == null ? null : ClientFiles.trusting(caFile);
    this.login = login;
    this.deadline = new Deadline("exchange", patience);
  }

  /** Scheme, host and port. */
  URI address() {
    return base;
  }

  @Override
  public JsonNode read(String mbean, String attribute) {
    return jolokia(Map.of("type", "read", "mbean", mbean, "attribute", attribute));
  }

  @Override
  public JsonNode invoke(String mbean, String operation, Object... arguments) {
    return jolokia(
        Map.of("type", "exec", "mbean", mbean, "operation", operation, "arguments", arguments));
  }

  @Override
  public String baseline(String fabric) {
    return exchange("GET", "/fabrics/" + fabric + "/baseline.txt", null);
  }

  @Override
  public byte[] snapshot(String fabric) {
    return bytes("GET", "/fabrics/" + fabric + "/snapshot", null);
  }

  @Override
  public JsonNode audit(String fabric, List<SheetRow> plan) throws IOException {
    return json.readTree(
        exchange("POST", "/fabrics/" + fabric + "/audit.json", json.writeValueAsBytes(plan)));
  }

  @Override
  public String holder() {
    return "the daemon";
  }

  private JsonNode jolokia(Map<String, Object> request) {
    try {
      JsonNode answer = json.readTree(exchange("POST", JOLOKIA, json.writeValueAsBytes(request)));
      if (answer.path("status").asInt() == 200) {
        return answer.path("value");
      }
      String error = answer.path("error").asText("not an answer from Jolokia");
      String reason = error.replaceFirst("^([\\w.$]+(Exception|Error) ?: )+", "");
      throw new SetupException(advised(reason, answer.path("status").asInt()));
    } catch (JsonProcessingException e) {
      throw new SetupException(base + " did not answer as fabricbeans does");
    }
  }

  private String advised(String refusal, int status) {
    return status == HttpURLConnection.HTTP_FORBIDDEN && login == null && !showsFile
        ? refusal + " (use --user or --login-file)"
        : refusal;
  }

  String exchange(String method, String path, byte @Nullable [] body) {
    return new String(bytes(method, path, body), StandardCharsets.UTF_8);
  }

  private byte[] bytes(String method, String path, byte @Nullable [] body) {
    try {
      return deadline.call(() -> converse(method, path, body), SetupException.class);
    } catch (UnknownHostException e) {
      throw new SetupException("unknown host " + base.getHost());
    } catch (IOException e) {
      throw new SetupException("no answer from the daemon at " + base + ": " + e.getMessage());
    }
  }

  private byte[] converse(String method, String path, byte @Nullable [] body) throws IOException {
    var connection = (HttpURLConnection) base.resolve(path).toURL().openConnection(Proxy.NO_PROXY);
    connection.setRequestMethod(method);
    connection.setConnectTimeout(CONNECT_MILLIS);
    connection.setInstanceFollowRedirects(false);
    if (trust != null && connection instanceof HttpsURLConnection https) {
      https.setSSLSocketFactory(trust);
    }
    if (login != null) {
      connection.setRequestProperty(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(login.getBytes(StandardCharsets.UTF_8)));
    }
    if (body != null) {
      connection.setDoOutput(true);
      // Streaming also keeps the JDK from sending an operation again after a broken connection.
      connection.setFixedLengthStreamingMode(body.length);
      try (OutputStream out = connection.getOutputStream()) {
        out.write(body);
      }
    }
    return answer(connection);
  }

  private byte[] answer(HttpURLConnection connection) throws IOException {
    int status = connection.getResponseCode();
    String file = connection.getHeaderField(FileHeader.NAME);
    if (file != null && !showsFile) {
      showsFile = true;
      Stderr.say("from " + file);
    }
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
      throw new SetupException(
          base
              + (login == null
                  ? " needs a login: use --user or --login-file"
                  : " refused the login"));
    }
    boolean fine = status == HttpURLConnection.HTTP_OK;
    try (InputStream in = fine ? connection.getInputStream() : connection.getErrorStream()) {
      byte[] body = in == null ? new byte[0] : in.readAllBytes();
      if (!fine) {
        if (!Objects.toString(connection.getContentType()).startsWith("text/plain")) {
          throw new SetupException(base + " answered with HTTP status " + status);
        }
        String text = new String(body, StandardCharsets.UTF_8).strip();
        // Jolokia asks for a login in its JSON, so a plain refusal there is of the host's name.
        throw new SetupException(
            connection.getURL().getPath().equals(JOLOKIA) ? text : advised(text, status));
      }
      return body;
    }
  }
}
