package io.fabricbeans.infiniband.transport;

import io.fabricbeans.model.Address;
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
}
