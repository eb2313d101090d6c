package io.fabricbeans.runtime;

import io.fabricbeans.model.ComponentHealth;
import io.fabricbeans.model.Text;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work with a thread of its own. Requests that come while it runs merge into one more run. */
public final class CoalescingTask {
  private static final Logger LOG = System.getLogger(CoalescingTask.class.getName());

  private final String name;
  private final Runnable work;
  private final ExecutorService executor;
  private volatile @Nullable String failure;

  public CoalescingTask(String name, Runnable work) {
    this.name = name;
    this.work = work;
    this.executor =
        new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(1),
            DaemonThreads.named(name),
            new ThreadPoolExecutor.DiscardPolicy());
  }

  public void request() {
    executor.execute(
        () -> {
          try {
            work.run();
            failure = null;
          } catch (RuntimeException | Error e) {
            LOG.log(Level.ERROR, name + " failed", e);
            failure = "internal error, see the daemon's log: " + Text.oneLine(e.toString());
          }
        });
  }

  /** Not working while its last run failed. */
  public ComponentHealth health() {
    String why = failure;
    return new ComponentHealth(name, why == null, why == null ? "running" : why);
  }

  /** As {@link #close}, but work that is under way first gets some seconds to end by itself. */
  public void finish() throws InterruptedException {
    executor.shutdown();
    executor.awaitTermination(5, TimeUnit.SECONDS);
    close();
  }

  public void close() throws InterruptedException {
    executor.shutdownNow();
    executor.awaitTermination(5, TimeUnit.SECONDS);
  }
}
