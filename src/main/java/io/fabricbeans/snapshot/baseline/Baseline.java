package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the fabric should look like: every node and cable seen, until an operator lets it go. */
public final class Baseline {
  public static final Baseline EMPTY = of(List.of(), List.of());

  private final Map<Guid, KnownNode> nodes;
  private final Map<PortId, Cable> cableAt;
  private final Remarks remarks;

  private Baseline(Map<Guid, KnownNode> nodes, Map<PortId, Cable> cableAt, Remarks remarks) {
    this.remarks = remarks;
    this.nodes = nodes;
    this.cableAt = cableAt;
  }

  public static Baseline of(Collection<KnownNode> nodes, Collection<Cable> cables) {
    Baseline baseline = new Baseline(new HashMap<>(), new HashMap<>(), Remarks.NONE);
    nodes.forEach(node -> baseline.nodes.put(node.guid(), node));
    cables.forEach(baseline::lay);
    return baseline;
  }

  public Map<Guid, KnownNode> nodes() {
    return Collections.unmodifiableMap(nodes);
  }

  /** Of a node that the baseline has. */
  public KnownNode node(Guid guid) {
    return requireNonNull(nodes.get(guid));
  }

  /** The other end of the baseline's cable in a port, which must have one. */
  public PortId expectedPeer(PortId port) {
    return requireNonNull(cableAt.get(port)).otherEnd(port);
  }

  public Remarks remarks() {
    return remarks;
  }

  /** With those of these remarks that are about its nodes. */
  public Baseline with(Remarks next) {
    return new Baseline(nodes, cableAt, next.retain(nodes::containsKey));
  }

  /** With these nodes, in place of any that have their GUIDs. */
  public Baseline withNodes(Collection<KnownNode> more) {
    Baseline next = copy();
    more.forEach(node -> next.nodes.put(node.guid(), node));
    return next;
  }

  /** Without these nodes, their cables and the remarks about them. */
  public Baseline without(Collection<Guid> gone) {
    Baseline next =
        recabled(gone.stream().flatMap(guid -> cabledPorts(guid).stream()).toList(), List.of());
    gone.forEach(next.nodes::remove);
    return next.with(remarks);
  }

  /** With the cables in the ports {@code emptied} gone, and these links in place of any others. */
  public Baseline recabled(Collection<PortId> emptied, Collection<Link> links) {
    Baseline next = copy();
    Stream.concat(emptied.stream(), links.stream().flatMap(Link::ends))
        .flatMap(port -> Stream.ofNullable(cableAt.get(port)))
        .forEach(old -> old.link().ends().forEach(next.cableAt::remove));
    for (Link link : links) {
      Cable place = placeOf(link.first(), link.second());
      next.lay(
          place == null
              ? new Cable(link, null, null)
              : new Cable(link, place.bestSeen(), place.accepted()));
    }
    return next;
  }

  public boolean isSwitch(Guid guid) {
    KnownNode node = nodes.get(guid);
    return node != null && node.isSwitch();
  }

  public @Nullable Cable cableAt(PortId port) {
    return cableAt.get(port);
  }

  /**
   * The baseline's cable whose place a link has taken: the link's own, or else the cable that
   * belongs in either end. A switch's end is tried first.
   */
  @Nullable Cable placeOf(PortId end, PortId other) {
    boolean endFirst = isSwitch(end.node());
    Cable first = cableAt.get(endFirst ? end : other);
    return first != null ? first : cableAt.get(endFirst ? other : end);
  }

  /** Each cable once. */
  public Stream<Cable> cables() {
    return cableAt.entrySet().stream()
        .filter(entry -> entry.getKey().equals(entry.getValue().link().first()))
        .map(Map.Entry::getValue);
  }

  /** The ports of a node that have a cable. */
  public List<PortId> cabledPorts(Guid guid) {
    KnownNode node = nodes.get(guid);
    return IntStream.rangeClosed(1, node == null ? 0 : node.hardware().portCount())
        .mapToObj(number -> new PortId(guid, number))
        .filter(cableAt::containsKey)
        .toList();
  }

  /**
   * If this adapter is a spare, the other adapters with the same host and device name. A spare has
   * no cable in the baseline, because it has only been seen in another adapter's place. Empty for
   * any other node.
   */
  List<Guid> twinsOfSpare(Guid guid) {
    KnownNode spare = nodes.get(guid);
    String host = spare == null ? null : spare.host();
    if (spare == null || host == null || !cabledPorts(guid).isEmpty()) {
      return List.of();
    }
    return nodes.values().stream()
        .filter(
            node ->
                !node.guid().equals(guid)
                    && host.equals(node.host())
                    && spare.device().equals(node.device()))
        .map(KnownNode::guid)
        .sorted()
        .toList();
  }

  /** The ports that a node's cables lead to. */
  public List<PortId> farEnds(Guid guid) {
    return cabledPorts(guid).stream().map(this::expectedPeer).toList();
  }

  /** What a port was last seen cabled to, whether or not that has been accepted. */
  public @Nullable PortId lastPeer(PortId port) {
    Cable cable = cableAt.get(port);
    return remarks.lastPeers().getOrDefault(port, cable == null ? null : cable.otherEnd(port));
  }

  /** The cable last seen in a port, unless its other end has since been seen with another. */
  public @Nullable Link lastCable(PortId port) {
    PortId peer = lastPeer(port);
    return peer != null && port.equals(lastPeer(peer)) ? new Link(port, peer) : null;
  }

  /** The ports that were last seen cabled to a node. */
  public Stream<PortId> lastSeenOn(Guid guid) {
    return Stream.concat(farEnds(guid).stream(), remarks.lastPeers().keySet().stream())
        .distinct()
        .filter(port -> requireNonNull(lastPeer(port)).node().equals(guid));
  }

  /**
   * Adds the new nodes among {@code seen}, and their links where both ports were free. Returns this
   * very baseline if there is nothing to learn. While locked, it learns no cable between switches.
   */
  public Baseline learn(Collection<Node> seen, Map<Guid, String> nameMap) {
    return learn(seen, nameMap, (adapter, host) -> false);
  }

  /** The same, where an adapter may join a host with which it is {@code arriving}. */
  @SuppressWarnings("ReferenceEquality") // each step returns its input when nothing is new
  Baseline learn(
      Collection<Node> seen, Map<Guid, String> nameMap, BiPredicate<Guid, String> arriving) {
    Baseline named = new HostClaims(this, nameMap, arriving).believed(seen);
    Set<Guid> spares = cableAt.isEmpty() ? Set.of() : sparesAmong(seen, named);
    Baseline learnt = named.learnCabling(seen, spares).learnLastPeers(seen);
    // What has just been learnt may bear out a claim, as when a host's neighbours are back with it.
    for (Baseline before = this; learnt != before; ) {
      before = learnt;
      learnt = new HostClaims(learnt, nameMap, arriving).reconsidered(seen);
    }
    return learnt;
  }

  /** The adapters that stand in for a twin of theirs, in a port that has no cable yet. */
  private Set<Guid> sparesAmong(Collection<Node> seen, Baseline named) {
    return seen.stream()
        .flatMap(node -> node.ports().stream())
        // A switch may have changed while the spare in its port has not.
        .filter(port -> port.peer() != null && !cableAt.containsKey(port.id()))
        .flatMap(
            port ->
                Stream.of(port.id(), requireNonNull(port.peer()))
                    .filter(
                        end ->
                            !twinsOfSpare(end.node()).isEmpty() || named.followsATwin(port, end)))
        .map(PortId::node)
        .collect(Collectors.toSet());
  }

  /**
   * Whether this end of a port's link is a spare, in a switch port to which the adapter that it
   * replaces had been moved.
   */
  private boolean followsATwin(Port port, PortId end) {
    PortId socket = end.equals(port.id()) ? requireNonNull(port.peer()) : port.id();
    return remarks.lastPeers().containsKey(socket)
        && twinsOfSpare(end.node()).stream().anyMatch(twin -> wasLastIn(twin, socket));
  }

  /** Whether an adapter was last seen cabled to this port of a switch. */
  boolean wasLastIn(Guid adapter, PortId socket) {
    return IntStream.rangeClosed(1, node(adapter).hardware().portCount())
        .anyMatch(number -> socket.equals(lastPeer(new PortId(adapter, number))));
  }

  private Baseline learnLastPeers(Collection<Node> seen) {
    Map<PortId, PortId> peers = new HashMap<>(remarks.lastPeers());
    for (Node node : seen) {
      for (Port port : node.ports()) {
        PortId peer = port.peer();
        if (peer != null) {
          Cable cable = cableAt.get(port.id());
          boolean asExpected = cable != null && cable.otherEnd(port.id()).equals(peer);
          peers.compute(port.id(), (id, last) -> asExpected ? null : peer);
        }
      }
    }
    return peers.equals(remarks.lastPeers()) ? this : with(remarks.withLastPeers(peers));
  }

  /**
   * Learns the new nodes and cables. The {@code spares} get no cable, since each would then count
   * as a further adapter of its host.
   */
  private Baseline learnCabling(Collection<Node> seen, Set<Guid> spares) {
    List<KnownNode> changedNodes = new ArrayList<>();
    List<Cable> changedCables = new ArrayList<>();
    for (Node node : seen) {
      KnownNode before = nodes.get(node.guid());
      KnownNode known =
          new KnownNode(
              node.guid(),
              node.description(),
              node.hardware(),
              before == null ? null : before.host());
      if (!known.equals(before)) {
        changedNodes.add(known);
      }
      for (Port port : node.ports()) {
        Cable learnt = learnt(port);
        if (learnt != null && learnt.link().ends().map(PortId::node).noneMatch(spares::contains)) {
          changedCables.add(learnt);
        }
      }
    }
    if (changedNodes.isEmpty() && changedCables.isEmpty()) {
      return this;
    }
    Baseline next = copy();
    changedNodes.forEach(node -> next.nodes.put(node.guid(), node));
    if (!remarks.locked()) {
      changedCables.forEach(next::lay);
      return next;
    }
    changedCables.stream().filter(cable -> !next.barred(cable.link())).forEach(next::lay);
    Set<Guid> unaccepted = new HashSet<>(remarks.unaccepted());
    changedNodes.stream()
        .filter(node -> node.isSwitch() && !nodes.containsKey(node.guid()))
        .forEach(node -> unaccepted.add(node.guid()));
    return next.with(remarks.withUnaccepted(unaccepted));
  }

  /** Whether the lock keeps this link from joining. */
  public boolean barred(Link link) {
    return remarks.locked()
        && link.ends().allMatch(end -> !cableAt.containsKey(end) && isSwitch(end.node()));
  }

  /**
   * Makes the present state of the selected ports the expected one. A missing node is dropped when
   * it is selected, or when it loses its last cable.
   *
   * @param kept cables that stay although they are down
   * @param successors links of a replacement, which take over the rate expected of their place
   */
  public Baseline accept(
      Selection selection, Topology topology, Set<Link> kept, Set<Link> successors) {
    Baseline next = copy();
    Set<Guid> touched = new HashSet<>(selection.nodes());
    Consumer<PortId> unplug =
        port -> {
          Cable old = next.cableAt.remove(port);
          if (old != null) {
            next.cableAt.remove(old.otherEnd(port));
            touched.addAll(List.of(port.node(), old.otherEnd(port).node()));
          }
        };
    cableAt.keySet().stream()
        .filter(
            port ->
                selection.covers(port) && !kept.contains(requireNonNull(cableAt.get(port)).link()))
        .forEach(unplug);
    for (Port port : topology.ports().filter(each -> selection.covers(each.id())).toList()) {
      Port peer = topology.peerOf(port);
      if (peer != null) {
        unplug.accept(peer.id());
        Link link = new Link(port.id(), peer.id());
        Cable place = successors.contains(link) ? placeOf(link.first(), link.second()) : null;
        unplug.accept(port.id());
        next.lay(
            place == null
                ? blessed(port, peer)
                : new Cable(link, place.bestSeen(), place.accepted()).seenAt(port.link().rate()));
      }
    }
    for (Guid guid : selection.all() ? nodes.keySet() : touched) {
      if (topology.node(guid) == null && next.cabledPorts(guid).isEmpty()) {
        next.nodes.remove(guid);
      }
    }
    Set<Guid> unaccepted = new HashSet<>(remarks.unaccepted());
    unaccepted.removeIf(guid -> selection.covers(PortId.ofNode(guid)));
    Map<PortId, PortId> peers = new HashMap<>(remarks.lastPeers());
    peers
        .entrySet()
        .removeIf(each -> selection.covers(each.getKey()) || selection.covers(each.getValue()));
    return next.with(remarks.withUnaccepted(unaccepted).withLastPeers(peers));
  }

  private static Cable blessed(Port port, Port peer) {
    LinkRate rate = port.link().rate();
    boolean slow =
        Rates.below(rate, port.link().enabled().bestWith(peer.link().enabled()))
            || Rates.below(rate, port.link().supported().bestWith(peer.link().supported()));
    return new Cable(new Link(port.id(), peer.id()), null, slow ? rate : null).seenAt(rate);
  }

  /** The cable to lay for this port, or null if the baseline is right or must stay as it is. */
  private @Nullable Cable learnt(Port port) {
    PortId peer = port.peer();
    if (peer == null) {
      return null;
    }
    Cable cable = cableAt.get(port.id());
    if (cable == null) {
      return cableAt.containsKey(peer) || barred(new Link(port.id(), peer))
          ? null
          : new Cable(new Link(port.id(), peer), null, null).seenAt(port.link().rate());
    }
    Cable seen = cable.otherEnd(port.id()).equals(peer) ? cable.seenAt(port.link().rate()) : cable;
    return seen.equals(cable) ? null : seen;
  }

  private Baseline copy() {
    return new Baseline(new HashMap<>(nodes), new HashMap<>(cableAt), remarks);
  }

  private void lay(Cable cable) {
    cableAt.put(cable.link().first(), cable);
    cableAt.put(cable.link().second(), cable);
  }
}
