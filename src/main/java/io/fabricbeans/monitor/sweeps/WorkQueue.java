package io.fabricbeans.monitor.sweeps;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.Sweeps;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/**
 * What a fabric's sweeping thread does next. Refreshes go first, and requests that arrive during a
 * sweep merge into one follow-up.
 */
public final class WorkQueue {
  /** After this many refreshes in a row, other work that waits gets its turn. */
  private static final int LONGEST_RUN_OF_REFRESHES = 4;

  private static final int MOST_COMMANDS = 64;
  public static final String STOPPING = "the daemon is stopping";

  /** One piece of work. */
  sealed interface Job {}

  record Refresh(Set<Guid> nodes) implements Job {}

  record Sweep(Sweeps.Kind kind, CompletableFuture<Snapshot> done) implements Job {}

  record Command(Callable<String> work, CompletableFuture<String> done) implements Job {}

  private final Set<Guid> doubts = new HashSet<>();
  private final Deque<Command> commands = new ArrayDeque<>();
  private @Nullable Sweep sweep;
  private int refreshesInARow;
  private volatile boolean refreshWaiting;
  private boolean busy;
  private boolean closed;

  public synchronized void refresh(Collection<Guid> nodes) {
    if (doubts.addAll(nodes)) {
      refreshWaiting = true;
      notifyAll();
    }
  }

  boolean refreshWaiting() {
    return refreshWaiting;
  }

  synchronized Set<Guid> takeRefresh() {
    Set<Guid> nodes = Set.copyOf(doubts);
    doubts.clear();
    refreshWaiting = false;
    return nodes;
  }

  /** Completes when a sweep of at least this kind, begun after the call, has been published. */
  public synchronized CompletableFuture<Snapshot> sweep(Sweeps.Kind kind) {
    if (closed) {
      return CompletableFuture.failedFuture(new RefusedException(STOPPING));
    }
    if (sweep == null) {
      sweep = new Sweep(kind, new CompletableFuture<>());
    } else if (kind == Sweeps.Kind.DISCOVERY) {
      sweep = new Sweep(kind, sweep.done());
    }
    notifyAll();
    return sweep.done();
  }

  synchronized CompletableFuture<String> command(Callable<String> work) {
    if (closed || commands.size() >= MOST_COMMANDS) {
      return CompletableFuture.failedFuture(
          new RefusedException(
              closed ? STOPPING : "too many commands are waiting; try again later"));
    }
    Command command = new Command(work, new CompletableFuture<>());
    commands.add(command);
    notifyAll();
    return command.done();
  }

  /** Waits for the next job, which also ends the last. Returns null once closed. */
  synchronized @Nullable Job take() throws InterruptedException {
    busy = false;
    while (!closed && doubts.isEmpty() && commands.isEmpty() && sweep == null) {
      wait();
    }
    if (closed) {
      return null;
    }
    boolean othersWait = sweep != null || !commands.isEmpty();
    if (!doubts.isEmpty() && (!othersWait || refreshesInARow < LONGEST_RUN_OF_REFRESHES)) {
      refreshesInARow = othersWait ? refreshesInARow + 1 : 0;
      return new Refresh(takeRefresh());
    }
    refreshesInARow = 0;
    if (!commands.isEmpty()) {
      return commands.remove();
    }
    Sweep next = sweep;
    sweep = null;
    busy = true;
    return next;
  }

  /** Whether a poll or discovery is waiting or under way. */
  public synchronized boolean sweeping() {
    return busy || sweep != null;
  }

  public synchronized void close() {
    closed = true;
    commands.forEach(
        command -> command.done().completeExceptionally(new RefusedException(STOPPING)));
    if (sweep != null) {
      sweep.done().completeExceptionally(new RefusedException(STOPPING));
    }
    notifyAll();
  }

  /** Waits for a job's result, and fails with an exception that any JMX client can load. */
  public static <T> T await(CompletableFuture<T> done) {
    try {
      return done.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while waiting for the fabric", e);
    } catch (ExecutionException e) {
      throw new IllegalStateException(Objects.requireNonNullElse(e.getCause(), e).getMessage());
    }
  }
}
