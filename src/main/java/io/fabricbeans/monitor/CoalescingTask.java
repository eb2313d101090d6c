package io.fabricbeans.monitor;

import io.fabricbeans.runtime.DaemonThreads;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Work with a thread of its own. Requests that come while it runs merge into one more run. */
final class CoalescingTask {
  private static final Logger LOG = System.getLogger(CoalescingTask.class.getName());

  private final Runnable work;
  private final ExecutorService executor;

  CoalescingTask(String name, Runnable work) {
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

  void request() {
    executor.execute(
        () -> {
          try {
            work.run();
          } catch (RuntimeException e) {
            LOG.log(Level.ERROR, Thread.currentThread().getName() + " failed", e);
          }
        });
  }

  void close() throws InterruptedException {
    executor.shutdownNow();
    executor.awaitTermination(5, TimeUnit.SECONDS);
  }
}
