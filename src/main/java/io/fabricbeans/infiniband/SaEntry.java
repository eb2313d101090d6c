package io.fabricbeans.infiniband;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.LinkStatus;
import java.util.Map;

/**
 * What the subnet administrator says of one LID: a switch, or one port of another node.
 *
 * @param links by port number; a port that it does not show is absent
 * @param cables by port number
 */
record SaEntry(
    Identity identity,
    String description,
    Address address,
    Map<Integer, LinkStatus> links,
    Map<Integer, Far> cables) {
  /** The other end of a cable. */
  record Far(int lid, int port) {}

  boolean up(int port) {
    return links.getOrDefault(port, MappedPort.UNREAD).up();
  }
}
