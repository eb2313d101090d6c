package io.fabricbeans.formats;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.util.SortedMap;

/**
 * A node as a topology file declares it.
 *
 * @param id the quoted name by which cables refer to it
 * @param address that of a switch's port 0; of no meaning for other nodes
 * @param cables filled in as the lines below the node are read
 */
record NodeEntry(
    Line line,
    String id,
    Guid guid,
    String description,
    Hardware hardware,
    Address address,
    SortedMap<Integer, CableEntry> cables) {

  boolean isSwitch() {
    return hardware.kind() == NodeKind.SWITCH;
  }

  String nameOf(int port) {
    return "\"" + id + "\"[" + port + "]";
  }
}
