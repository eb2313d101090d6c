package io.fabricbeans.snapshot.routing;

import io.fabricbeans.model.PortId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A multicast group whose ports form no tree over its members.
 *
 * @param cutOff the members that are apart from the largest part; none if the fault is a cycle
 * @param at the port where the tree breaks off, or one that closes the cycle, if one can be named
 */
public record MulticastFault(int mlid, int members, List<PortId> cutOff, @Nullable PortId at) {}
