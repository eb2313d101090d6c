package io.fabricbeans.model;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened on a fabric.
 *
 * @param type such as {@code fabricbeans.link.down}
 * @param message one line
 * @param who the operator or policy that caused it, which makes it an audit record; else null
 * @param routine whether it is the everyday coming and going of hosts, which is dropped first
 * @param about the ports, and as port 0 the nodes, that it concerns besides its own
 */
public record FabricEvent(
    long sequence,
    Instant time,
    String type,
    String message,
    @Nullable Guid node,
    @Nullable Integer port,
    @Nullable String who,
    boolean routine,
    Set<PortId> about) {}
