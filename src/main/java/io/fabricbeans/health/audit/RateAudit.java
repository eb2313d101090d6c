package io.fabricbeans.health.audit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Finds the few links that are slower than the others between the same models in the same place.
 */
final class RateAudit {
  /** A model in a place: a switch's tier, or a host's sort and device. */
  private record End(int vendor, int model, String place) {}

  /** {@code port} is a switch's. */
  private record Cable(PortId port, PortId far, LinkRate rate) {}

  /**
   * What the links of one finding share. Accepted links get a finding of their own, so that none of
   * them is listed among the links to repair.
   */
  private record Shortfall(LinkRate rate, LinkRate usual, boolean ofHosts, boolean accepted) {}

  private final Shape shape;
  private final Predicate<Link> accepted;

  RateAudit(Shape shape, Predicate<Link> accepted) {
    this.shape = shape;
    this.accepted = accepted;
  }

  List<AuditFinding> findings() {
    Map<Shortfall, List<Link>> slow = new HashMap<>();
    for (List<Cable> like : byLikeness().values()) {
      Tally<LinkRate> rates = Tally.of(like.stream().map(Cable::rate));
      LinkRate usual = rates.values().size() == 1 ? null : rates.prevailing().orElse(null);
      if (usual != null) {
        like.stream()
            .collect(Collectors.groupingBy(cable -> cable.port().node()))
            .values()
            .forEach(ofSwitch -> judge(ofSwitch, usual, slow));
      }
    }
    return slow.entrySet().stream().map(each -> finding(each.getKey(), each.getValue())).toList();
  }

  /**
   * Notes the slow cables of one switch. If most host links of a leaf run at the same lower rate,
   * the leaf was built so, as with split ports.
   */
  private void judge(List<Cable> ofSwitch, LinkRate usual, Map<Shortfall, List<Link>> slow) {
    boolean ofHosts = !shape.isSwitch(ofSwitch.get(0).far().node());
    LinkRate local =
        ofHosts ? Tally.of(ofSwitch.stream().map(Cable::rate)).prevailing().orElse(usual) : usual;
    LinkRate expected = local.dataGbps() < usual.dataGbps() ? local : usual;
    for (Cable cable : ofSwitch) {
      if (cable.rate().dataGbps() < expected.dataGbps()) {
        Link link = new Link(cable.port(), cable.far());
        slow.computeIfAbsent(
                new Shortfall(cable.rate(), expected, ofHosts, accepted.test(link)),
                unused -> new ArrayList<>())
            .add(link);
      }
    }
  }

  private Map<Set<End>, List<Cable>> byLikeness() {
    Map<Set<End>, List<Cable>> likes = new HashMap<>();
    Map<Guid, End> switches = new HashMap<>();
    shape.switches().forEach(guid -> switches.put(guid, end(PortId.ofNode(guid))));
    for (Guid guid : shape.switches()) {
      End near = requireNonNull(switches.get(guid));
      for (Port port : shape.node(guid).ports()) {
        PortId far = port.peer();
        LinkRate rate = port.link().rate();
        if (far != null
            && rate != null
            && rate.known()
            && (shape.isSwitch(far.node())
                ? port.id().compareTo(far) < 0
                : shape.isHostPort(far))) {
          End other = requireNonNullElseGet(switches.get(far.node()), () -> end(far));
          likes
              .computeIfAbsent(
                  near.equals(other) ? Set.of(near) : Set.of(near, other),
                  unused -> new ArrayList<>())
              .add(new Cable(port.id(), far, rate));
        }
      }
    }
    return likes;
  }

  private End end(PortId port) {
    Hardware hardware = shape.node(port.node()).hardware();
    return new End(
        hardware.vendorId(),
        hardware.deviceId(),
        shape.isSwitch(port.node())
            ? "tier " + shape.tier(port.node()) + " of " + hardware.portCount()
            : shape.family(port) + " " + shape.device(port));
  }

  private AuditFinding finding(Shortfall shortfall, List<Link> links) {
    List<Link> sorted = Text.sorted(links.stream(), shape.names()::show);
    String text =
        Text.count(links.size(), "link")
            + (shortfall.ofHosts() ? " to hosts" : " between switches")
            + " at "
            + shortfall.rate()
            + ", where similar links run at "
            + shortfall.usual()
            + ": "
            + Text.some(sorted, shape.names()::show);
    return new AuditFinding(
        AuditFinding.Kind.RATE, text, sorted.stream().map(link -> link.ends().toList()).toList());
  }
}
