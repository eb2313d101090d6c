package io.fabricbeans.infiniband.transport;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.model.FabricException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An open local port. One thread at a time uses it. A {@link FabricException} from any method means
 * that the port is lost.
 */
public interface MadTransport extends AutoCloseable {
  /**
   * Sends a MAD, which the caller may overwrite afterwards. The upper half of a request's
   * transaction ID may be replaced on the way.
   *
   * @param timeoutMillis how long to wait for the reply, or 0 if the MAD is itself a response. A
   *     request that gets none may come back as {@link Arrival.Expired}, or not at all.
   */
  void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException;

  /** The next arrival, or null if there is none within the time. A time of 0 never waits. */
  @Nullable Arrival receive(int waitMillis) throws FabricException;

  /** What the host says of the port now. */
  HostPort port() throws FabricException;

  /**
   * Asks for the subnet administrator's Reports to arrive here from now on.
   *
   * @return false if another process on this port has them; it is worth asking again later
   */
  boolean claimReports() throws FabricException;

  /**
   * Makes a class ready for use, if it is not yet.
   *
   * @return false if this port may not send it
   */
  default boolean register(MadClass madClass) {
    return true;
  }

  /**
   * How many planes the port has. An SMP goes into the plane that its route begins with, or whose
   * PortInfo it asks our own node for.
   */
  int planes();

  /** The planes into which nothing can be sent, each with the reason and its remedy. */
  default Map<Integer, String> closedPlanes() {
    return Map.of();
  }

  /** Closes a port that has failed, and is likely to be opened again soon. */
  default void closeForRetry() {
    close();
  }

  @Override
  void close();
}
