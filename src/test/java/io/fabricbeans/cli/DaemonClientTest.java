package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.fabricbeans.app.settings.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class DaemonClientTest {
  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void anAnswerThatNeverEndsIsGivenUp() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write('{');
          exchange.getResponseBody().flush();
        });
    server.start();
    try {
      int port = server.getAddress().getPort();
      DaemonClient client =
          new DaemonClient("http", "127.0.0.1", port, null, null, Duration.ofSeconds(1));

      assertThatThrownBy(() -> client.fabrics(null))
          .isInstanceOf(SetupException.class)
          .hasMessage(
              "no answer from the daemon at http://127.0.0.1:%d: it did not finish answering within 1 s",
              port);
    } finally {
      server.stop(0);
    }
  }
}
