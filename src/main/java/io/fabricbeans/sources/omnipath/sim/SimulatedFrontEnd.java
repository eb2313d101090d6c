package io.fabricbeans.sources.omnipath.sim;

import io.fabricbeans.model.Notice;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.NoticeRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLServerSocket;
import org.jspecify.annotations.Nullable;

/**
 * A fabric manager's front end on a loopback port. Like the real one it pushes notices down every
 * connection, relays only traps 64, 65 and 128, and leaves nothing of the last but its number.
 */
public final class SimulatedFrontEnd implements AutoCloseable {
  private static final Logger LOG = System.getLogger(SimulatedFrontEnd.class.getName());
  private static final int LINK_STATE_CHANGE = 128;
  private static final int CLASS_PORT_INFO = 0x01;
  private static final int CLASS_PORT_INFO_SIZE = 80;
  private static final int BACKLOG = 50;

  private final ServerSocket server;
  private final SubnetAdministrator administrator;
  private final PerformanceManager performance;
  private final Set<Socket> connections = ConcurrentHashMap.newKeySet();
  private final ExecutorService threads = Executors.newCachedThreadPool(SimulatedFrontEnd::daemon);

  /** A client that does not read must not hold up the fabric. */
  private final ExecutorService relay =
      Executors.newSingleThreadExecutor(SimulatedFrontEnd::daemon);

  private final AtomicReference<@Nullable Frame> late = new AtomicReference<>();
  private volatile Function<Frame, Optional<BadReply>> faults = request -> Optional.empty();

  private SimulatedFrontEnd(SimulatedFabric fabric, Duration imageInterval, ServerSocket server) {
    this.server = server;
    this.administrator = new SubnetAdministrator(fabric);
    this.performance = new PerformanceManager(fabric, imageInterval);
  }

  /**
   * Starts to listen on a free port. There are no counters until the performance manager sweeps.
   *
   * @param imageInterval how often the performance manager claims to sweep
   * @param tls if given, clients need a certificate that it trusts
   */
  public static SimulatedFrontEnd start(
      SimulatedFabric fabric, Duration imageInterval, @Nullable SSLContext tls) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    ServerSocket server =
        tls == null
            ? new ServerSocket(0, BACKLOG, loopback)
            : tls.getServerSocketFactory().createServerSocket(0, BACKLOG, loopback);
    if (server instanceof SSLServerSocket secure) {
      secure.setNeedClientAuth(true);
    }
    SimulatedFrontEnd frontEnd = new SimulatedFrontEnd(fabric, imageInterval, server);
    fabric.listen(frontEnd::relay);
    frontEnd.threads.execute(frontEnd::accept);
    return frontEnd;
  }

  public String host() {
    return server.getInetAddress().getHostAddress();
  }

  public int port() {
    return server.getLocalPort();
  }

  public PerformanceManager performance() {
    return performance;
  }

  /** From now on shows each request to {@code choice}, which may pick a fault for it. */
  public void inject(Function<Frame, Optional<BadReply>> choice) {
    faults = choice;
  }

  /** Sends a notice whole, even one that a real front end would keep to itself. */
  public void push(Notice notice) {
    push(NoticeRecord.encode(notice));
  }

  /** Hangs up on every client. */
  public void dropConnections() {
    connections.forEach(SimulatedFrontEnd::closeQuietly);
  }

  @Override
  public void close() {
    closeQuietly(server);
    dropConnections();
    threads.shutdownNow();
    relay.shutdownNow();
  }

  private void relay(Notice notice) {
    if (notice.kind() == TrapKind.LINK_STATE_CHANGE) {
      push(NoticeRecord.blank(LINK_STATE_CHANGE));
    } else if (notice.kind() == TrapKind.GID_IN_SERVICE
        || notice.kind() == TrapKind.GID_OUT_OF_SERVICE) {
      push(notice);
    }
  }

  private void push(Struct notice) {
    if (!server.isClosed()) {
      relay.execute(() -> connections.forEach(connection -> send(connection, report(notice))));
    }
  }

  private void accept() {
    try {
      while (true) {
        Socket connection = server.accept();
        connection.setTcpNoDelay(true);
        connections.add(connection);
        threads.execute(() -> serve(connection));
      }
    } catch (IOException | RejectedExecutionException e) {
      dropConnections();
    }
  }

  private void serve(Socket connection) {
    try (connection) {
      InputStream input = new BufferedInputStream(connection.getInputStream());
      while (true) {
        respond(connection, Frame.read(input));
      }
    } catch (IOException e) {
      connections.remove(connection);
    }
  }

  private void respond(Socket connection, Frame request) throws IOException {
    BadReply fault = faults.apply(request).orElse(null);
    Frame overdue = late.getAndSet(null);
    if (overdue != null) {
      send(connection, overdue.toBytes());
    }
    if (fault == null) {
      send(connection, answer(request).toBytes());
      return;
    }
    switch (fault) {
      case STALL_MID_FRAME -> {
        byte[] whole = answer(request).toBytes();
        connections.remove(connection);
        send(connection, Arrays.copyOf(whole, whole.length / 2));
      }
      case ANSWER_LATE -> late.set(answer(request));
      case HUGE_LENGTH ->
          send(connection, ByteBuffer.wrap(request.toBytes()).putInt(Integer.BYTES, -16).array());
      case CLOSE -> connection.close();
      case NOT_A_FRONT_END ->
          send(connection, "HTTP/1.1 400 Bad Request\r\n\r\n".getBytes(StandardCharsets.US_ASCII));
      case UNAVAILABLE ->
          send(
              connection,
              request
                  .refusal(
                      request.service() == Frame.SUBNET_ADMINISTRATION
                          ? MadStatus.SA_UNAVAILABLE
                          : MadStatus.PA_UNAVAILABLE)
                  .toBytes());
      case NOTICE_FIRST -> {
        send(connection, report(NoticeRecord.blank(LINK_STATE_CHANGE)));
        send(connection, answer(request).toBytes());
      }
    }
  }

  private Frame answer(Frame request) {
    if (request.attribute() == CLASS_PORT_INFO) {
      // The vendor's tools ask first what a service can do. Nothing special, and like the real one
      // it does not claim to keep switch costs.
      return request.reply(List.of(Struct.ofSize(CLASS_PORT_INFO_SIZE)));
    }
    return request.service() == Frame.SUBNET_ADMINISTRATION
        ? administrator.answer(request)
        : performance.answer(request);
  }

  private static byte[] report(Struct notice) {
    return Frame.of(Frame.SUBNET_ADMINISTRATION, Frame.REPORT, NoticeRecord.ATTRIBUTE, 0, notice)
        .toBytes();
  }

  private static void send(Socket connection, byte[] bytes) {
    try {
      synchronized (connection) {
        connection.getOutputStream().write(bytes);
      }
    } catch (IOException e) {
      closeQuietly(connection);
    }
  }

  private static void closeQuietly(Closeable socket) {
    try {
      socket.close();
    } catch (IOException e) {
      LOG.log(Level.DEBUG, "a socket did not close cleanly", e);
    }
  }

  static Thread daemon(Runnable task) {
    return DaemonThreads.create("omni-path-sim", task);
  }
}
