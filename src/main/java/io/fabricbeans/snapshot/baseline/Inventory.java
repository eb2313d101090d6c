package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.audit.SettingsAudit;
import io.fabricbeans.health.partitions.ExpectedKeys;
import io.fabricbeans.health.partitions.PartitionBaseline;
import io.fabricbeans.health.partitions.PartitionReview;
import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.planes.PlaneFaults;
import io.fabricbeans.runtime.LastResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A topology held against its baseline. All that takes a walk over the whole fabric is worked out
 * here, once for each change, so that a check costs only as much as there are faults.
 */
public final class Inventory {
  public static final Inventory EMPTY = of(Topology.EMPTY, Baseline.EMPTY, Map.of());

  private final Topology topology;
  private final Baseline baseline;
  private final Names names;
  private final Census census;
  private final Differences differences;
  private final List<Link> lowQuality;
  private final PlaneFaults planes;
  private final Replacements replacements;
  private final AsBuilt asBuilt;
  private final LastResult<Map<PortId, ExpectedKeys>, Map<PortId, PKeyTable>, PartitionReview>
      partitions =
          new LastResult<>(
              (expected, keys) -> new PartitionReview(topology(), names(), expected, keys));
  private final LastResult<Management, Map<PortId, PKeyTable>, SettingsAudit> settings =
      new LastResult<>(
          (management, keys) ->
              new SettingsAudit(topology(), management, keys, this::bestRate, names()));
  private final Map<Guid, List<Address>> lastAddresses;

  private final Arrivals arrivals;

  private final Map<String, TargetMatch> matches = new ConcurrentHashMap<>();

  /** {@code before} is the inventory of the same baseline and names, if there was one. */
  private Inventory(
      Topology topology,
      Baseline baseline,
      Map<Guid, String> nameMap,
      @Nullable Inventory before,
      Map<Guid, List<Address>> lastAddresses,
      Arrivals arrivals) {
    this.arrivals = arrivals;
    this.lastAddresses = lastAddresses;
    this.topology = topology;
    this.baseline = baseline;
    Differences found = Differences.between(baseline, topology);
    this.replacements = Replacements.of(baseline, topology, found);
    List<Link> downElsewhere = new ArrayList<>(replacements.downAtHeirs(baseline, topology));
    downElsewhere.addAll(
        found.alsoExpecting(downElsewhere, topology).movedAndDown(baseline, topology));
    this.differences = found.alsoExpecting(downElsewhere, topology);
    boolean sameNames = before != null && before.replacements.heirs().equals(replacements.heirs());
    this.names =
        before != null && sameNames
            ? before.names
            : new Names(replacements.inherited(baseline, Selection.ALL), nameMap);
    this.census =
        Census.of(
            topology, differences.unread().keySet(), names.hosts().keySet(), this::adaptersOf);
    this.lowQuality = LinkQuality.lowLinks(topology);
    this.planes = PlaneFaults.of(topology);
    List<Cable> recabled =
        Stream.concat(differences.moved().stream(), downElsewhere.stream())
            .map(link -> Cable.asSeen(link, topology))
            .toList();
    this.asBuilt =
        before != null && sameNames && before.asBuilt.moved().equals(recabled)
            ? before.asBuilt
            : new AsBuilt(baseline, names, recabled, replacements.heirs().keySet());
  }

  /** Whatever is new in {@code topology} joins the baseline. */
  public static Inventory of(Topology topology, Baseline baseline, Map<Guid, String> nameMap) {
    Baseline learnt = baseline.learn(topology.nodes().values(), nameMap);
    return new Inventory(topology, learnt, nameMap, null, Map.of(), Arrivals.NONE);
  }

  /** The inventory after a sweep, in which only the nodes {@code changed} differ from before. */
  @SuppressWarnings("ReferenceEquality") // learn returns its receiver when nothing is new
  public Inventory next(Topology swept, Collection<Node> changed, Instant now) {
    // Other nodes' changes may bear out an adapter's claim to a host.
    List<Node> seen =
        Stream.concat(
                changed.stream(),
                names.claims().keySet().stream()
                    .flatMap(guid -> Stream.ofNullable(swept.node(guid))))
            .toList();
    Baseline learnt =
        baseline.learn(
            seen,
            names.nameMap(),
            (adapter, host) -> arrivals.admits(adapter, host, baseline, now));
    Arrivals arriving = arrivals.next(changed, this, learnt, now);
    Map<Guid, List<Address>> gone = new HashMap<>(lastAddresses);
    gone.keySet().removeIf(swept.nodes()::containsKey);
    topology.nodes().keySet().stream()
        .filter(guid -> swept.node(guid) == null)
        .forEach(guid -> gone.put(guid, addresses(guid)));
    return new Inventory(
        swept, learnt, names.nameMap(), learnt == baseline ? this : null, gone, arriving);
  }

  /** The same fabric, held against another baseline. */
  public Inventory against(Baseline other) {
    Baseline learnt = other.learn(topology.nodes().values(), names.nameMap());
    return new Inventory(topology, learnt, names.nameMap(), null, lastAddresses, arrivals);
  }

  /**
   * The adapters whose claims to a host are granted by an accept of this selection: the selected
   * adapters, and those without a host that claim a selected host.
   */
  public List<Guid> claimantsIn(Selection selection) {
    return names.claims().keySet().stream()
        .filter(topology.nodes()::containsKey)
        .filter(guid -> selection.covers(PortId.ofNode(guid)) || wantsToJoin(guid, selection))
        .sorted()
        .toList();
  }

  private boolean wantsToJoin(Guid guid, Selection selection) {
    List<Guid> host = names.adaptersOf(requireNonNull(names.claim(guid)));
    return names.host(guid) == null && !host.isEmpty() && selection.nodes().containsAll(host);
  }

  /** The baseline, in which these adapters belong to the hosts that they claim. */
  public Baseline granting(List<Guid> claimants) {
    Map<Node, String> hosts = new LinkedHashMap<>();
    claimants.forEach(
        guid -> hosts.put(requireNonNull(topology.node(guid)), requireNonNull(names.claim(guid))));
    return HostClaims.granted(baseline, hosts);
  }

  /** A node's addresses; of one that went missing since the daemon started, those that it had. */
  public List<Address> addresses(Guid guid) {
    Node node = topology.node(guid);
    return node == null
        ? lastAddresses.getOrDefault(guid, List.of())
        : node.isSwitch()
            ? List.of(node.address())
            : node.ports().stream().map(Port::address).toList();
  }

  /** What a target from the settings names here. */
  public TargetMatch match(String target) {
    return matches.computeIfAbsent(target, unused -> TargetMatch.of(this, target));
  }

  public AsBuilt asBuilt() {
    return asBuilt;
  }

  public PartitionReview partitions(Map<PortId, PKeyTable> keys) {
    return partitions.of(baseline.remarks().partitions(), keys);
  }

  /** With the P_Keys that are new to the baseline in it. It is this very inventory if none is. */
  public Inventory knowing(Map<PortId, PKeyTable> keys) {
    Map<PortId, ExpectedKeys> learnt =
        PartitionBaseline.learn(partitions(keys), replacements.heirs());
    return learnt.equals(baseline.remarks().partitions())
        ? this
        : against(baseline.with(baseline.remarks().withPartitions(learnt)));
  }

  public SettingsAudit settings(Management management, Map<PortId, PKeyTable> keys) {
    return settings.of(management, keys);
  }

  private @Nullable LinkRate bestRate(Port port) {
    Cable cable = baseline.cableAt(port.id());
    return cable == null || cable.bestSeen() == null ? port.link().rate() : cable.bestSeen();
  }

  public Topology topology() {
    return topology;
  }

  public Baseline baseline() {
    return baseline;
  }

  public Names names() {
    return names;
  }

  public Census census() {
    return census;
  }

  public Differences differences() {
    return differences;
  }

  public Replacements replacements() {
    return replacements;
  }

  /** The adapters that a host should have: not one whose place another of its own has taken. */
  public List<Guid> adaptersOf(String host) {
    List<Guid> all = names.adaptersOf(host);
    return replacements.successors().isEmpty()
        ? all
        : all.stream().filter(guid -> !replacedWithinItsHost(guid)).toList();
  }

  public boolean replacedWithinItsHost(Guid guid) {
    Guid successor = replacements.successors().get(guid);
    String host = names.host(guid);
    return successor != null && host != null && host.equalsIgnoreCase(names.host(successor));
  }

  /** Whether this port can be reached, and has a link to a node that answers. */
  public boolean hasPeer(PortId id) {
    return topology.peerAt(id) != null;
  }

  /** The ports of a switch that were built to lead to a higher tier. */
  public List<PortId> uplinks(Guid switchGuid) {
    return asBuilt.shape().uplinks(switchGuid).stream().map(Port::id).toList();
  }

  public PlaneFaults planes() {
    return planes;
  }

  public List<Link> lowQuality() {
    return lowQuality;
  }

  public boolean isSwitch(Guid guid) {
    return baseline.isSwitch(guid);
  }

  public boolean betweenSwitches(Link link) {
    return isSwitch(link.first().node()) && isSwitch(link.second().node());
  }

  /** The cable in this port, or else the one that should be there. */
  public @Nullable Link linkAt(PortId id) {
    PortId peer = topology.peerAt(id);
    if (peer != null) {
      return new Link(id, peer);
    }
    Cable cable = baseline.cableAt(id);
    return cable == null ? null : cable.link();
  }

  /** The other end of the cable that is in this port, or else of the one that should be. */
  public @Nullable PortId farEnd(PortId id) {
    Link link = linkAt(id);
    return link == null ? null : link.otherEnd(id);
  }

  /** The selection's cables, those that are down included, but none inside a switch. */
  public Stream<Link> cablesOf(Selection selection) {
    return Stream.concat(
            (selection.all() ? baseline.nodes().keySet() : selection.nodes())
                .stream().flatMap(node -> portsOf(node).stream()),
            selection.ports().stream())
        .flatMap(port -> Stream.ofNullable(linkAt(port)))
        .filter(link -> link.ends().noneMatch(end -> baseline.node(end.node()).aggregationNode()))
        .distinct()
        .sorted();
  }

  /** The same, but in the place of a replaced node's cables those of its replacement. */
  public Stream<Link> presentCablesOf(Selection selection) {
    return cablesOf(selection)
        .flatMap(link -> Stream.ofNullable(present(link)))
        .distinct()
        .sorted();
  }

  private @Nullable Link present(Link link) {
    PortId old =
        link.ends()
            .filter(end -> replacements.heirs().containsKey(end.node()))
            .findFirst()
            .orElse(null);
    if (old == null) {
      return link;
    }
    PortId far = link.otherEnd(old);
    if (hasPeer(far)) {
      return linkAt(far);
    }
    if (!isSwitch(old.node()) || replacements.successors().containsKey(far.node())) {
      return null;
    }
    Link anew = replacements.handedOver(link, baseline);
    return anew.ends().anyMatch(this::hasPeer) ? link : anew;
  }

  /** Both ends of the port's cable, or the port alone if it never had one. */
  public String showCable(PortId port) {
    Link link = linkAt(port);
    return link == null ? names.show(port) : names.show(link);
  }

  /** Where a trap came from: a cable, or for port 0 the node itself. */
  public String showOrigin(PortId origin) {
    return origin.isNode() ? names.show(origin.node()) : showCable(origin);
  }

  /** The ports of a node that have an MBean, whether or not they can be reached. */
  public List<PortId> portsOf(Guid guid) {
    KnownNode known = baseline.nodes().get(guid);
    return IntStream.rangeClosed(1, known == null ? 0 : known.hardware().portCount())
        .mapToObj(number -> new PortId(guid, number))
        .filter(this::hasPort)
        .toList();
  }

  public boolean hasPort(PortId id) {
    return isSwitch(id.node()) || baseline.cableAt(id) != null || topology.port(id) != null;
  }

  /** What the link in this port should run at, or null if nothing tells. */
  public @Nullable LinkRate expectedRate(PortId id) {
    Port port = topology.port(id);
    Port peer = port == null ? null : topology.peerOf(port);
    if (port != null && peer != null) {
      return ExpectedRate.of(baseline, topology, port, peer);
    }
    Cable cable = baseline.cableAt(id);
    return cable == null ? null : cable.expected(null);
  }

  /** The best that both ends support, or null unless both can be reached. */
  public @Nullable LinkRate bestSupportedRate(PortId id) {
    Port port = topology.port(id);
    Port peer = port == null ? null : topology.peerOf(port);
    return port == null || peer == null
        ? null
        : port.link().supported().bestWith(peer.link().supported());
  }

  public boolean degraded(Port port) {
    return Rates.below(port.link().rate(), expectedRate(port.id()));
  }

  /** Says how a degraded link falls short. */
  public String shortfall(Port port) {
    return port.link().rate()
        + ", expected "
        + expectedRate(port.id())
        + LinkQuality.downgrade(port, names)
        + port.link().poorPlanes().stream()
            .map(plane -> ", " + plane.describe())
            .collect(Collectors.joining());
  }
}
