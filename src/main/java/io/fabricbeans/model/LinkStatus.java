package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * What one port says about its link. A fabric has few distinct values, so sources share them among
 * ports.
 *
 * @param rate null while the link is down
 */
public record LinkStatus(
    PortState state,
    PhysicalState physicalState,
    @Nullable LinkRate rate,
    LinkModes enabled,
    LinkModes supported) {

  /** A port with no link, of which only the two states are valid. */
  public static LinkStatus down(PhysicalState physicalState) {
    return new LinkStatus(PortState.DOWN, physicalState, null, LinkModes.NONE, LinkModes.NONE);
  }

  /** Whether the cable carries a signal, whether or not the manager has activated the port. */
  public boolean up() {
    return rate != null;
  }

  public boolean active() {
    return state.equals(PortState.ACTIVE);
  }
}
