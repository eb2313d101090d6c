package io.fabricbeans.access;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Bounds how many reads that cover many MBeans run at once, over all ways in. */
public final class HeavyReads {
  private static final int WAITING = 32;

  /** A turn, to be closed when the answer has been sent. */
  public interface Turn extends AutoCloseable {
    @Override
    void close();
  }

  /** No turn came in time. */
  public static final class BusyException extends IllegalStateException {
    private static final long serialVersionUID = 1L;

    private BusyException() {
      super("Too many large reads at once; try again, or name MBeans exactly");
    }
  }

  private final Semaphore turns;
  private final Duration patience;

  public HeavyReads(int atOnce, Duration patience) {
    this.turns = new Semaphore(atOnce, true);
    this.patience = patience;
  }

  /**
   * Whether an operation's result, or the host list that it keeps, can be as large as a fabric. A
   * signature may follow its name.
   */
  public static boolean isLarge(String operation) {
    return Stream.of(
            "baselineDifferences",
            "recentEvents",
            "events",
            "errors",
            "links",
            "hosts",
            "routesByPort",
            "diff",
            "knownPart",
            "listSwitches",
            "listAdapters",
            "listCables",
            "listSignals",
            "explain",
            "worklist",
            "report",
            "slurmTopology")
        .anyMatch(operation::startsWith);
  }

  /** The same server, on which a query by pattern or a large operation takes a turn. */
  public MBeanServer pacingQueriesOf(MBeanServer server) {
    InvocationHandler pacing =
        (proxy, method, arguments) -> {
          boolean heavy =
              switch (method.getName()) {
                case "queryNames", "queryMBeans" ->
                    !(arguments[0] instanceof ObjectName name) || name.isPattern();
                case "invoke" -> isLarge(String.valueOf(arguments[1]));
                default -> false;
              };
          try (Turn unused = heavy ? enter() : null) {
            return method.invoke(server, arguments);
          } catch (InvocationTargetException e) {
            throw requireNonNull(e.getCause());
          } catch (BusyException e) {
            // A client has none of our classes.
            throw new IllegalStateException(e.getMessage());
          }
        };
    return (MBeanServer)
        Proxy.newProxyInstance(
            MBeanServer.class.getClassLoader(), new Class<?>[] {MBeanServer.class}, pacing);
  }

  /** Waits for a turn, or throws {@link BusyException}. */
  public Turn enter() {
    try {
      if (turns.getQueueLength() < WAITING
          && turns.tryAcquire(patience.toNanos(), TimeUnit.NANOSECONDS)) {
        return turns::release;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new BusyException();
  }
}
