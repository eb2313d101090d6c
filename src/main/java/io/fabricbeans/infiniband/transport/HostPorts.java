package io.fabricbeans.infiniband.transport;

import io.fabricbeans.model.FabricException;
import java.util.List;

/** The ports of this host, real or simulated. */
public interface HostPorts {
  /**
   * Every port, of whatever technology and state. Sends nothing.
   *
   * @throws FabricException if ports cannot even be listed, as when the library is missing
   */
  List<HostPort> list() throws FabricException;

  /** A port that {@link #lacksOnlySmps} is opened for the other classes. */
  MadTransport open(HostPort port) throws FabricException;

  /** Whether all that makes a listed port unusable is that it cannot send SMPs. */
  boolean lacksOnlySmps(HostPort port);

  /** Whether the fabric behind the ports is made up. */
  boolean simulated();
}
