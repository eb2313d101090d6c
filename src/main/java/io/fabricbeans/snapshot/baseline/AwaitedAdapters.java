package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The adapters that a sheet lists, and that have not been seen yet. Each stands in the baseline
 * under a GUID of our own making, and hands its cable and rack to the real one when that appears.
 */
public final class AwaitedAdapters {
  /** Stands before the number of an adapter that a sheet only counts, as in {@code node1 #2}. */
  public static final String ORDINAL = "#";

  /** The top 24 bits of their GUIDs. It is locally administered, so no vendor has it. */
  private static final long PREFIX = 0x02E59E;

  private static final int PORTS = 2;

  private AwaitedAdapters() {}

  public static boolean isOne(Guid guid) {
    return guid.value() >>> 40 == PREFIX;
  }

  /** Whether this is a host and a device, as {@code node1 mlx5_0} is. */
  public static boolean isFullName(String name) {
    return HostNames.isDevice(HostNames.deviceOf(name));
  }

  /**
   * The one with a name such as {@code node1 mlx5_0}; none if the name has no host. Its GUID
   * follows from the name, so its findings have the same ids on every daemon.
   */
  public static Optional<KnownNode> named(String name) {
    long hash =
        UUID.nameUUIDFromBytes(name.toLowerCase(Locale.ROOT).getBytes(StandardCharsets.UTF_8))
            .getLeastSignificantBits();
    Guid guid = new Guid((PREFIX << 40) | (hash & 0xFF_FFFF_FFFFL));
    return Optional.ofNullable(HostNames.of(name))
        .map(
            host -> new KnownNode(guid, name, new Hardware(NodeKind.HCA, guid, 0, 0, PORTS), host));
  }

  /** The baseline, with these newly named adapters in the places of those that were awaited. */
  static Baseline arrived(Baseline baseline, Map<Node, String> hosts) {
    Map<String, List<KnownNode>> awaited =
        baseline.nodes().values().stream()
            .filter(node -> node.awaited() && node.host() != null)
            .collect(Collectors.groupingBy(node -> HostNames.key(requireNonNull(node.host()))));
    if (awaited.isEmpty()) {
      return baseline;
    }
    Set<Guid> ended = new HashSet<>();
    List<Link> cables = new ArrayList<>();
    Map<Guid, Location> places = new HashMap<>();
    hosts.forEach(
        (node, host) -> {
          for (KnownNode each : awaited.getOrDefault(HostNames.key(host), List.of())) {
            if (HostNames.same(host, each.host())
                && standsFor(baseline, each, node)
                && ended.add(each.guid())) {
              cables.addAll(cablesOf(baseline, each, node));
              Stream.ofNullable(baseline.remarks().locations().get(each.guid()))
                  .forEach(place -> places.put(node.guid(), place));
            }
          }
        });
    return ended.isEmpty()
        ? baseline
        : baseline
            .recabled(List.of(), cables)
            .without(ended)
            .with(baseline.remarks().located(places));
  }

  /**
   * Whether the new adapter is the awaited one. The device name decides if both have one, and
   * otherwise the switch port does.
   */
  private static boolean standsFor(Baseline baseline, KnownNode awaited, Node node) {
    boolean named = isFullName(awaited.description()) && isFullName(node.description());
    return named
        ? HostNames.deviceOf(node.description()).equalsIgnoreCase(awaited.device())
        : node.ports().stream()
            .flatMap(port -> Stream.ofNullable(port.peer()))
            .anyMatch(baseline.farEnds(awaited.guid())::contains);
  }

  /** Whichever port of the adapter has a planned cable is the one that was meant. */
  private static List<Link> cablesOf(Baseline baseline, KnownNode awaited, Node node) {
    List<Link> cables = new ArrayList<>();
    for (PortId planned : baseline.cabledPorts(awaited.guid())) {
      PortId socket = baseline.expectedPeer(planned);
      int number =
          node.ports().stream()
              .filter(port -> socket.equals(port.peer()))
              .map(port -> port.id().number())
              .findFirst()
              .orElse(planned.number());
      if (number <= node.hardware().portCount()) {
        cables.add(new Link(socket, new PortId(node.guid(), number)));
      }
    }
    return cables;
  }
}
