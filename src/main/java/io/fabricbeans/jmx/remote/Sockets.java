package io.fabricbeans.jmx.remote;

import java.io.IOException;
import java.net.ServerSocket;
import java.net.Socket;
import java.rmi.server.RMIServerSocketFactory;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** Listens on one address, with TLS if there is a key, and bounds the open connections. */
final class Sockets implements RMIServerSocketFactory {
  /** A client holds a connection for each call that it has under way, and one for notifications. */
  private static final int PER_CLIENT = 8;

  interface Preparation {
    void run() throws IOException;
  }

  private final RemoteJmx.Endpoint endpoint;
  private final List<Socket> open = new ArrayList<>();
  private volatile Preparation preparation = () -> {};

  Sockets(RemoteJmx.Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  void beforeEachConnection(Preparation preparation) {
    this.preparation = preparation;
  }

  @Override
  public ServerSocket createServerSocket(int port) throws IOException {
    return new ServerSocket(port, 0, endpoint.address().getAddress()) {
      @Override
      public Socket accept() throws IOException {
        while (true) {
          Socket socket = super.accept();
          open.removeIf(Socket::isClosed);
          if (open.size() < endpoint.maxClients() * PER_CLIENT) {
            open.add(socket);
            preparation.run();
            SSLContext tls = endpoint.tls();
            return tls == null ? socket : tls.getSocketFactory().createSocket(socket, null, true);
          }
          socket.close();
        }
      }
    };
  }
}
