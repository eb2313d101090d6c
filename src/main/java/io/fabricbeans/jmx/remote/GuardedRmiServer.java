package io.fabricbeans.jmx.remote;

import io.fabricbeans.access.GuardedServer;
import io.fabricbeans.access.HeavyReads;
import io.fabricbeans.access.Logins;
import io.fabricbeans.access.Session;
import java.io.IOException;
import java.rmi.server.RMIClientSocketFactory;
import java.rmi.server.RemoteServer;
import java.rmi.server.ServerNotActiveException;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.MBeanServer;
import javax.management.remote.rmi.RMIConnection;
import javax.management.remote.rmi.RMIJRMPServerImpl;
import org.jspecify.annotations.Nullable;

/** Logs each client in, and gives its connection the MBeanServer as that user may have it. */
final class GuardedRmiServer extends RMIJRMPServerImpl {
  private final MBeanServer server;
  private final Logins logins;
  private final HeavyReads heavyReads;
  private final int maxClients;
  private final Set<RMIConnection> connections = ConcurrentHashMap.newKeySet();
  private static final ThreadLocal<MBeanServer> FOR_NEW_CLIENT = new ThreadLocal<>();

  GuardedRmiServer(
      MBeanServer server,
      RemoteJmx.Endpoint endpoint,
      @Nullable RMIClientSocketFactory clients,
      Sockets sockets,
      Map<String, String> environment,
      Logins logins,
      HeavyReads heavyReads)
      throws IOException {
    super(endpoint.address().getPort(), clients, sockets, environment);
    this.server = server;
    this.logins = logins;
    this.heavyReads = heavyReads;
    this.maxClients = endpoint.maxClients();
  }

  @Override
  public RMIConnection newClient(@Nullable Object credentials) throws IOException {
    Session session = logIn(credentials);
    if (connections.size() >= maxClients) {
      throw new IOException(
          "The daemon already has " + maxClients + " JMX clients (fabricbeans.jmx.max-clients)");
    }
    FOR_NEW_CLIENT.set(heavyReads.pacingQueriesOf(GuardedServer.of(server, session)));
    try {
      RMIConnection connection = super.newClient(null);
      connections.add(connection);
      return connection;
    } finally {
      FOR_NEW_CLIENT.remove();
    }
  }

  /** A connection asks this once, as it is made. */
  @Override
  public synchronized MBeanServer getMBeanServer() {
    MBeanServer guarded = FOR_NEW_CLIENT.get();
    return guarded == null ? super.getMBeanServer() : guarded;
  }

  @Override
  protected void closeClient(RMIConnection client) throws IOException {
    connections.remove(client);
    super.closeClient(client);
  }

  private Session logIn(@Nullable Object credentials) throws IOException {
    String address;
    try {
      address = RemoteServer.getClientHost();
    } catch (ServerNotActiveException e) {
      throw new IOException("not a remote call", e);
    }
    if (credentials == null) {
      return logins.anonymous("JMX", address);
    }
    if (!(credentials instanceof String[] login)
        || login.length != 2
        || login[0] == null
        || login[1] == null) {
      throw new SecurityException("Credentials are a user name and a password, as a String[]");
    }
    if (login[0].isEmpty() && login[1].isEmpty()) {
      return logins.anonymous("JMX", address);
    }
    try {
      return logins.logIn(login[0], login[1], "JMX", address).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SecurityException refusal ? refusal : e;
    }
  }
}
