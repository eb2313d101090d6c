package io.fabricbeans.jmx.remote;

import io.fabricbeans.access.GuardedServer;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Logins;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.remote.JMXServiceURL;
import javax.management.remote.rmi.RMIConnectorServer;
import javax.net.ssl.SSLContext;
import javax.rmi.ssl.SslRMIClientSocketFactory;
import org.jspecify.annotations.Nullable;

/** The standard RMI connector, with its registry on the same port, so one firewall rule does. */
public final class RemoteJmx implements AutoCloseable {
  /** Names, queries, notification filters and plain arguments: all that a client has to send. */
  private static final String CALL_FILTER =
      String.join(
          ";",
          "maxbytes=1048576;maxdepth=20;maxarray=100000",
          "java.lang.Object;java.lang.String;java.lang.Boolean;java.lang.Character",
          "java.lang.Number;java.lang.Byte;java.lang.Short;java.lang.Integer;java.lang.Long",
          "java.lang.Float;java.lang.Double;java.util.Vector;java.util.ArrayList",
          "java.rmi.MarshalledObject;javax.security.auth.Subject",
          "!javax.management.BadAttributeValueExpException;javax.management.*",
          "!*");

  /**
   * Where and how to listen.
   *
   * @param hostname what clients are told to connect to, after they have asked the registry
   * @param tls the server's key, or null for plain connections
   */
  public record Endpoint(
      InetSocketAddress address, String hostname, @Nullable SSLContext tls, int maxClients) {}

  private final Registry registry;
  private final RMIConnectorServer connector;

  public RemoteJmx(MBeanServer server, Endpoint endpoint, Logins logins, HeavyReads heavyReads)
      throws IOException {
    System.setProperty("java.rmi.server.hostname", endpoint.hostname());
    // A registry lets any local user bind an object, and so collect logins in our name.
    System.setProperty("sun.rmi.registry.registryFilter", "!*");
    // Connections are bounded, so a silent one must not keep its place for the default two hours.
    System.setProperty("sun.rmi.transport.tcp.readTimeout", "120000");
    int port = endpoint.address().getPort();
    RMIClientSocketFactory clients =
        endpoint.tls() == null ? null : new SslRMIClientSocketFactory();
    Sockets sockets = new Sockets(endpoint);
    Map<String, String> environment =
        Map.of(
            RMIConnectorServer.CREDENTIALS_FILTER_PATTERN,
            "maxbytes=8192;maxarray=8;java.lang.String;!*",
            RMIConnectorServer.SERIAL_FILTER_PATTERN,
            CALL_FILTER);
    registry = LocateRegistry.createRegistry(port, clients, sockets);
    var rmi =
        new GuardedRmiServer(server, endpoint, clients, sockets, environment, logins, heavyReads);
    connector =
        new RMIConnectorServer(
            new JMXServiceURL("rmi", endpoint.hostname(), port),
            environment,
            rmi,
            GuardedServer.readOnly(server, "JMX notifications", "is not allowed"));
    connector.start();
    var stub = rmi.toStub();
    // Nor can a registry be told to refuse unbind, so every connection finds the name bound anew.
    sockets.beforeEachConnection(() -> registry.rebind("jmxrmi", stub));
  }

  @Override
  public void close() throws IOException {
    connector.stop();
    UnicastRemoteObject.unexportObject(registry, true);
  }
}
