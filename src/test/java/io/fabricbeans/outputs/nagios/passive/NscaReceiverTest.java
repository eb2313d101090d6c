package io.fabricbeans.outputs.nagios.passive;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NscaReceiverTest {
  private static final int GREETING_BYTES = 132;

  /** Before 2.10.1, nsca writes what it gets to Nagios's command pipe as it is. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void byDefaultNoLineBreakGoesOverTheWire(boolean largePackets) throws Exception {
    try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      FutureTask<String> heard =
          new FutureTask<>(
              () -> {
                try (Socket peer = server.accept()) {
                  peer.getOutputStream().write(new byte[GREETING_BYTES]);
                  return new String(peer.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                }
              });
      new Thread(heard).start();

      new NscaReceiver("127.0.0.1", server.getLocalPort(), NscaCipher.NONE, "", largePackets, false)
          .send(
              Results.result(
                  Results.LINKS, "SHUTDOWN_PROGRAM;x", IntStream.range(0, 500).toArray()));

      String packet = heard.get();
      assertThat(packet.substring(packet.indexOf("FABRIC LINKS")))
          .doesNotContain("\n")
          .contains(" [WARNING] SHUTDOWN_PROGRAM:x", "left out) | down=500;;;0");
    }
  }
}
