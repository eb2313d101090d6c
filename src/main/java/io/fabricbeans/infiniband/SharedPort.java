package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.model.FabricException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets one thread at a time drive our local port: a sweep, a slow reading, or the thread that
 * answers Reports between them. Any failure closes the port, since requests may be left half done,
 * and the map with them.
 */
final class SharedPort {
  private static final Logger LOG = System.getLogger(SharedPort.class.getName());

  /** How long a reading leaves the port alone while it waits: briefly at first, then longer. */
  private static final long SHORTEST_READING_PAUSE_NANOS = 50_000;

  private static final long LONGEST_READING_PAUSE_NANOS = 2_000_000;

  /** Something done with the port. */
  interface Work<T> {
    T run() throws FabricException;
  }

  /** What is done last, while the port is still open. */
  interface Farewell {
    void send(String whyClosing) throws FabricException;
  }

  private final ReentrantLock lock = new ReentrantLock(true);
  private final MadScheduler scheduler;
  private Farewell farewell = why -> {};
  private @Nullable FabricException failure;
  private volatile boolean closed;

  SharedPort(MadScheduler scheduler) {
    this.scheduler = scheduler;
  }

  <T> T use(Work<T> work) throws FabricException {
    lock.lock();
    try {
      if (closed) {
        throw failure != null ? failure : new FabricException(label() + " has been closed");
      }
      return work.run();
    } catch (FabricException lost) {
      fail(lost);
      throw lost;
    } catch (RuntimeException | Error bug) {
      fail(new FabricException("a sweep through " + label() + " failed: " + bug, bug));
      throw bug;
    } finally {
      lock.unlock();
    }
  }

  /** Repeats {@code turn} until {@code over}. A sweep can take the port between any two turns. */
  void useInTurns(Work<Boolean> over, Work<Boolean> turn) throws FabricException {
    boolean interrupted = false;
    long pause = SHORTEST_READING_PAUSE_NANOS;
    try {
      while (!use(over)) {
        // An abandoned round would keep every later round from reading its nodes.
        interrupted |= Thread.interrupted();
        if (use(turn)) {
          pause = SHORTEST_READING_PAUSE_NANOS;
        } else {
          LockSupport.parkNanos(pause);
          pause = Math.min(2 * pause, LONGEST_READING_PAUSE_NANOS);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Reads what the port's users have noted, while none of them is at work. */
  <T> T evenIfClosed(Supplier<T> reading) {
    lock.lock();
    try {
      return reading.get();
    } finally {
      lock.unlock();
    }
  }

  /** Call this from within {@link #use}. */
  void beforeClosing(Farewell last) {
    farewell = last;
  }

  boolean isClosed() {
    return closed;
  }

  /** Any thread may close the port, which ends a sweep that is under way. */
  void close() {
    scheduler.cancel();
    lock.lock();
    try {
      if (!closed) {
        shutDown("closed");
      }
    } finally {
      lock.unlock();
    }
  }

  private void fail(FabricException cause) {
    if (!closed) {
      failure = cause;
      scheduler.expectRetry();
      shutDown(String.valueOf(cause.getMessage()));
    }
  }

  private void shutDown(String why) {
    closed = true;
    try (scheduler) {
      farewell.send(why);
    } catch (FabricException lost) {
      LOG.log(Level.DEBUG, "could not unsubscribe", lost);
    }
  }

  private String label() {
    return scheduler.port().label();
  }
}
