package io.fabricbeans.runtime;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Bounds a whole exchange with the outside. A socket's timeout bounds only each read, which a peer
 * that sends a byte now and then never trips.
 */
public final class Deadline {
  /** An exchange that is given up keeps its thread until the peer lets go. */
  private static final int MOST_AT_ONCE = 128;

  private final Duration limit;
  private final ExecutorService threads;

  public Deadline(String name, Duration limit) {
    this.limit = limit;
    this.threads =
        new ThreadPoolExecutor(
            0,
            MOST_AT_ONCE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            DaemonThreads.named(name));
  }

  /** Returns or throws what the exchange does, or an IOException if that takes too long. */
  public <T, E extends Exception> T call(Callable<T> exchange, Class<E> expected)
      throws IOException, E {
    try {
      return threads.submit(exchange).get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException | RejectedExecutionException e) {
      throw new IOException("it did not finish answering within " + limit.toSeconds() + " s", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("interrupted", e);
    } catch (ExecutionException e) {
      if (expected.isInstance(e.getCause())) {
        throw expected.cast(e.getCause());
      }
      throw e.getCause() instanceof IOException cause
          ? cause
          : new IOException(String.valueOf(e.getCause()), e);
    }
  }
}
