package io.fabricbeans.model;

import static java.util.Objects.requireNonNullElse;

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
 * @param about the ports, and as port 0 the nodes, that it concerns besides its own; or {@link
 *     #EVERYWHERE}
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
    Set<PortId> about) {
  /** What an event is about that concerns every node. No node has the GUID 0. */
  public static final Set<PortId> EVERYWHERE = Set.of(PortId.ofNode(new Guid(0)));

  /** The port, or as port 0 the node, that it is chiefly about. */
  public @Nullable PortId origin() {
    return node == null ? null : new PortId(node, requireNonNullElse(port, 0));
  }

  /** Whether it is about any of these ports and nodes. */
  public boolean concernsAny(Set<PortId> places) {
    PortId origin = origin();
    return (origin != null && places.contains(origin))
        || about.equals(EVERYWHERE)
        || (about.size() < places.size()
            ? about.stream().anyMatch(places::contains)
            : places.stream().anyMatch(about::contains));
  }
}
