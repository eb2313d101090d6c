package io.fabricbeans.infiniband.transport;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Technology;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What this host says about one of its ports.
 *
 * @param number 0 if the host is itself a switch
 * @param pKeys the port's partition table
 * @param unusable why MADs cannot be sent here whatever the link's state, or null if they can
 */
public record HostPort(
    String device,
    int number,
    Technology technology,
    String firmware,
    Guid nodeGuid,
    Address address,
    PortState state,
    PhysicalState physicalState,
    Subnet subnet,
    List<Integer> pKeys,
    @Nullable String unusable) {
  private static final int FULL_MEMBER = 0x8000;

  /**
   * What the subnet manager last told the port. It stays when the manager dies.
   *
   * @param smLid 0 if no manager has been here
   */
  public record Subnet(long prefix, int smLid, int smSl) {}

  public HostPort {
    pKeys = List.copyOf(pKeys);
  }

  /** The port as settings name it: {@code mlx5_0:1}. */
  public String label() {
    return device + ":" + number;
  }

  /** Whether there is a link, activated or not. A switch's own port 0 needs none. */
  public boolean linked() {
    return number == 0 || physicalState.equals(PhysicalState.LINK_UP);
  }

  /** Whether the subnet manager has activated the port, so that it can send to a LID. */
  public boolean active() {
    return state.equals(PortState.ACTIVE);
  }

  /** Where the table has a key's partition, as a full member if possible; or -1 if nowhere. */
  public int pKeyIndex(int pKey) {
    int full = pKeys.indexOf(pKey | FULL_MEMBER);
    return full >= 0 ? full : pKeys.indexOf(pKey & ~FULL_MEMBER);
  }

  /** Whether the table has a key's partition, but only as a limited member. */
  public boolean limitedIn(int pKey) {
    return !pKeys.contains(pKey | FULL_MEMBER) && pKeyIndex(pKey) >= 0;
  }

  /** The same port, with a reason not to use it. */
  public HostPort unusableAs(String reason) {
    return new HostPort(
        device,
        number,
        technology,
        firmware,
        nodeGuid,
        address,
        state,
        physicalState,
        subnet,
        pKeys,
        reason);
  }

  /** The failure to report when this port's link goes away while it is in use. */
  public FabricException linkLost() {
    return new FabricException(label() + " has lost its link: check its cable and its switch port");
  }
}
