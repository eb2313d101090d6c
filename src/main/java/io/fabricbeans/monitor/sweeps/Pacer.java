package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.model.FabricException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Drives slow, optional reading by the ticks that drive the daemon, on a thread of its own. */
public final class Pacer {
  private static final Logger LOG = System.getLogger(Pacer.class.getName());

  private static final Duration LONGEST_WAIT = Duration.ofSeconds(1);

  /** Reads whatever has fallen due. */
  public interface Turn {
    void take() throws FabricException;
  }

  private final Semaphore turns = new Semaphore(0);
  private final Phaser ticks = new Phaser(1);
  private volatile boolean closed;

  public void tick() {
    ticks.arrive();
    turns.release();
  }

  /** A reading under way ends when its source is closed. */
  public void close() {
    closed = true;
    ticks.forceTermination();
    turns.release();
  }

  public boolean closed() {
    return closed;
  }

  /** Takes a turn after each tick, until closed. {@code what} names the reading in the log. */
  public void serve(String what, Turn turn) {
    while (!closed) {
      turns.acquireUninterruptibly();
      turns.drainPermits();
      try {
        turn.take();
      } catch (FabricException lost) {
        // The source has closed itself, and the next sweep says why.
        LOG.log(Level.DEBUG, what + " was cut short", lost);
      } catch (RuntimeException | Error bug) {
        LOG.log(Level.ERROR, what + " failed", bug);
      }
    }
  }

  /** Waits for the next tick, but no longer than a second. */
  public void awaitTick() throws FabricException {
    awaitTick(LONGEST_WAIT);
  }

  /** The same, and no longer than {@code most}. */
  public void awaitTick(Duration most) throws FabricException {
    try {
      ticks.awaitAdvanceInterruptibly(
          ticks.getPhase(), Math.min(most.toNanos(), LONGEST_WAIT.toNanos()), TimeUnit.NANOSECONDS);
    } catch (TimeoutException noTick) {
      // Time has passed all the same.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (closed || Thread.currentThread().isInterrupted()) {
      throw new FabricException(WorkQueue.STOPPING);
    }
  }
}
