package io.fabricbeans.sources.omnipath.fe;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Text;
import io.fabricbeans.runtime.DaemonThreads;
import io.fabricbeans.sources.omnipath.records.Frame;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/**
 * One connection to a front end. A thread of its own does all the reading, so a caller's deadline
 * holds wherever the peer stalls, and notices never pass for replies. The first failure ends it.
 */
final class FrontEndConnection implements AutoCloseable {
  /** Shared, so that no connection reuses the number of a request that another left unanswered. */
  private static final AtomicLong TRANSACTIONS = new AtomicLong();

  private record Pending(Frame request, CompletableFuture<Frame> reply) {}

  private final FrontEnd frontEnd;
  private final Socket socket = new Socket();
  private final CompletableFuture<OutputStream> output = new CompletableFuture<>();
  private final AtomicReference<@Nullable FabricException> failure = new AtomicReference<>();
  private final AtomicLong sent = new AtomicLong();
  private final AtomicLong timeouts = new AtomicLong();
  private final AtomicLong dropped = new AtomicLong();
  private volatile @Nullable Pending pending;
  private volatile Runnable onNews = () -> {};

  private FrontEndConnection(FrontEnd frontEnd) {
    this.frontEnd = frontEnd;
  }

  static FrontEndConnection open(FrontEnd frontEnd) throws FabricException {
    FrontEndConnection channel = new FrontEndConnection(frontEnd);
    DaemonThreads.create("omni-path-fe", channel::run).start();
    channel.await(channel.output);
    return channel;
  }

  String label() {
    return "the Omni-Path front end " + frontEnd.label();
  }

  /** Sends a request, and gives the reply that is known to be to it. */
  Frame ask(int service, int method, int attribute, Struct payload) throws FabricException {
    return ask(service, method, attribute, payload, 0);
  }

  /** The same for a query that selects by some fields of its payload. */
  Frame ask(int service, int method, int attribute, Struct payload, long componentMask)
      throws FabricException {
    Frame request =
        Frame.of(service, method, attribute, TRANSACTIONS.incrementAndGet(), payload)
            .selecting(componentMask);
    Pending asked = new Pending(request, new CompletableFuture<>());
    pending = asked;
    FabricException earlier = failure.get();
    if (earlier != null) {
      throw earlier;
    }
    sent.incrementAndGet();
    try {
      await(output).write(request.toBytes());
    } catch (IOException e) {
      throw fail(e);
    }
    return await(asked.reply());
  }

  /** Tells of each notice, and of the end of the connection. */
  void onNews(Runnable listener) {
    onNews = listener;
  }

  @Nullable FabricException failure() {
    return failure.get();
  }

  MadStatistics statistics() {
    return new MadStatistics(sent.get(), timeouts.get(), dropped.get());
  }

  /** Ends the connection, and gives the first reason that there was for it. */
  FabricException fail(IOException cause) {
    String reason = Text.oneLine(String.valueOf(cause.getMessage()));
    String what;
    if (cause instanceof ProtocolException) {
      what =
          "does not speak the protocol (" + reason + "): check its port, and whether it uses TLS";
    } else if (cause instanceof SSLException) {
      what =
          "fails at TLS (" + reason + "): check both sides' certificates, and whether it uses TLS";
    } else if (cause instanceof UnknownHostException) {
      what = "has a host name that is not known: check its spelling";
    } else if (socket.isConnected()) {
      what =
          "closed the connection: check that it runs, and that it "
              + (frontEnd.tls() == null ? "does not need TLS" : "accepts our certificate");
    } else {
      what =
          "cannot be reached ("
              + reason
              + "): check that the fabric manager starts it, which by default it does not";
    }
    return end(what);
  }

  @Override
  public void close() {
    onNews = () -> {};
    end("is disconnected");
  }

  private void run() {
    try {
      socket.connect(new InetSocketAddress(frontEnd.host(), frontEnd.port()));
      socket.setTcpNoDelay(true);
      SSLContext tls = frontEnd.tls();
      Socket line = tls == null ? socket : secured(tls);
      InputStream input = new BufferedInputStream(line.getInputStream());
      output.complete(line.getOutputStream());
      while (true) {
        take(Frame.read(input));
      }
    } catch (IOException e) {
      fail(e);
      onNews.run();
    }
  }

  private Socket secured(SSLContext tls) throws IOException {
    // The front end sets no session context, so OpenSSL fails any handshake that offers to resume.
    SSLSessionContext sessions = tls.getClientSessionContext();
    Collections.list(sessions.getIds()).stream()
        .map(sessions::getSession)
        .filter(Objects::nonNull)
        .forEach(SSLSession::invalidate);
    var secure =
        (SSLSocket)
            tls.getSocketFactory().createSocket(socket, frontEnd.host(), frontEnd.port(), true);
    if (frontEnd.checkHostName()) {
      SSLParameters parameters = secure.getSSLParameters();
      parameters.setEndpointIdentificationAlgorithm("HTTPS");
      secure.setSSLParameters(parameters);
    }
    secure.startHandshake();
    return secure;
  }

  private void take(Frame frame) {
    Pending asked = pending;
    if (frame.isNotice()) {
      onNews.run();
    } else if (asked == null || !frame.answers(asked.request()) || !asked.reply().complete(frame)) {
      dropped.incrementAndGet();
    }
  }

  private <T> T await(CompletableFuture<T> result) throws FabricException {
    long millis = frontEnd.timeout().toMillis();
    try {
      return result.get(millis, TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      timeouts.incrementAndGet();
      throw end(
          "did not answer within " + millis + " ms: check that it runs, and whether it uses TLS");
    } catch (ExecutionException e) {
      throw requireNonNull(failure.get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw end("was left in the middle of a request");
    }
  }

  private FabricException end(String what) {
    failure.compareAndSet(null, new FabricException(label() + " " + what));
    FabricException first = requireNonNull(failure.get());
    try {
      // Closing the TLS layer instead would wait for the peer.
      socket.close();
    } catch (IOException e) {
      first.addSuppressed(e);
    }
    output.completeExceptionally(first);
    Pending asked = pending;
    if (asked != null) {
      asked.reply().completeExceptionally(first);
    }
    return first;
  }
}
