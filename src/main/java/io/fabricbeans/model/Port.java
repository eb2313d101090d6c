package io.fabricbeans.model;

import org.jspecify.annotations.Nullable;

/**
 * An external port of a switch, or a discovered port of an adapter or router.
 *
 * @param peer the other end of the cable; null if there is none, or it was not reached
 */
public record Port(PortId id, Address address, LinkStatus link, @Nullable PortId peer) {}
