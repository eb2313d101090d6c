package io.fabricbeans.health.checks;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.health.findings.Subject;
import io.fabricbeans.health.findings.Wording;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.routing.CreditLoop;
import io.fabricbeans.snapshot.routing.Imbalance;
import io.fabricbeans.snapshot.routing.MulticastFault;
import io.fabricbeans.snapshot.routing.RouteAnalysis;
import io.fabricbeans.snapshot.routing.RouteCensus.Load;
import io.fabricbeans.snapshot.routing.RouteFault;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes findings of what the analysis of the forwarding tables has found. */
final class RouteFindings {
  private static final int MOST_PORTS = 12;

  private final Situation situation;
  private final RouteAnalysis analysis;
  private final Names names;

  RouteFindings(Situation situation, RouteAnalysis analysis) {
    this.situation = situation;
    this.analysis = analysis;
    this.names = situation.names();
  }

  List<Finding> all() {
    return Stream.of(
            analysis.faults().stream().flatMap(this::broken),
            analysis.creditLoops().stream().map(this::creditLoop),
            analysis.imbalances(situation.inventory().asBuilt()::shape).stream()
                .map(this::imbalance),
            analysis.multicastFaults().stream().flatMap(this::multicast))
        .flatMap(findings -> findings)
        .toList();
  }

  private Stream<Finding> broken(RouteFault fault) {
    Set<Guid> sufferers = stillThere(fault.sufferers());
    if (sufferers.isEmpty()) {
      return Stream.empty();
    }
    String detail =
        (analysis.plane() == 0 ? "" : "on plane " + analysis.plane() + ", ")
            + wrongEntry(fault.example())
            + (fault.destinations() == 1
                ? ""
                : ", and wrong entries for "
                    + Text.count(fault.destinations() - 1, "other adapter"))
            + "; "
            + Text.count(fault.routes(), "route")
            + " lost, which cuts off "
            + new Wording(situation.snapshot()).hostsOf(sufferers);
    Kind kind = fault.isLoop() ? Kind.ROUTING_LOOP : Kind.UNREACHABLE;
    return Stream.of(
        Finding.of(kind, Subject.of(fault.node()), Status.CRITICAL, detail)
            .sufferedBy(sufferers)
            .mentioning(
                Stream.concat(
                        Stream.of(fault.example().destination()), fault.example().exits().stream())
                    .toList())
            .weighing((double) fault.routes()));
  }

  private String wrongEntry(RouteFault.Entry entry) {
    String lid = "LID " + entry.lid() + " of " + names.show(entry.destination());
    PortId exit = entry.exits().get(0);
    String sends = lid + " is sent to port " + exit.number();
    Port port = analysis.tables().topology().port(exit);
    return switch (entry.cause()) {
      case NO_ENTRY -> "no entry for " + lid;
      case DEAD_PORT ->
          sends + (port == null ? ", which does not exist" : ", which has no Active link");
      case WRONG_END ->
          port == null
              ? lid + " is sent to the switch's own port 0"
              : sends + ", which leads to " + names.show(requireNonNull(port.peer()));
      case LOOP -> lid + " is sent in a loop: " + chain(entry.exits());
    };
  }

  /**
   * A cycle of ports is only a suspicion, and so UNKNOWN, while its virtual lanes are not known.
   */
  private Finding creditLoop(CreditLoop loop) {
    String ports = Text.count(loop.ports().size(), "port");
    return Finding.of(
            Kind.CREDIT_LOOP,
            Subject.of(loop.ports().get(0).node()),
            loop.lane() == null ? Status.UNKNOWN : Status.WARNING,
            (loop.lane() == null
                    ? "a cycle of "
                        + ports
                        + " can deadlock unless virtual lanes break it, and the service levels and"
                        + " lanes of its routes are not known: "
                    : "a cycle of " + ports + " can deadlock on VL " + loop.lane() + ": ")
                + chain(loop.ports()))
        .relatedTo(loop.ports());
  }

  private String chain(List<PortId> ports) {
    return ports.stream().limit(MOST_PORTS).map(names::show).collect(Collectors.joining(" -> "))
        + (ports.size() > MOST_PORTS ? " -> " + (ports.size() - MOST_PORTS) + " more" : "");
  }

  private Finding imbalance(Imbalance imbalance) {
    Load busiest = imbalance.busiest();
    int all = imbalance.ports().stream().mapToInt(Load::destinations).sum();
    String detail =
        "of %d %s, port %d carries the routes to %d of %d LIDs, and port %d to %d"
            .formatted(
                imbalance.ports().size(),
                imbalance.uplinks() ? "uplinks" : "cables to one switch",
                busiest.port().number(),
                busiest.destinations(),
                all,
                imbalance.idlest().port().number(),
                imbalance.idlest().destinations());
    return Finding.of(Kind.IMBALANCE, Subject.of(busiest.port().node()), Status.WARNING, detail)
        .weighing(busiest.entries() / busiest.fairShare());
  }

  private Stream<Finding> multicast(MulticastFault fault) {
    Set<Guid> sufferers = stillThere(fault.cutOff());
    if (sufferers.isEmpty() && !fault.cutOff().isEmpty()) {
      return Stream.empty();
    }
    String mlid = "0x" + Integer.toHexString(fault.mlid());
    String at = fault.at() == null ? "" : " at " + names.show(fault.at());
    String detail =
        "the tree of multicast group "
            + mlid
            + (sufferers.isEmpty()
                ? " has a cycle" + at
                : " is cut"
                    + at
                    + ", which separates "
                    + new Wording(situation.snapshot()).hostsOf(sufferers)
                    + " from "
                    + Text.count(fault.members() - fault.cutOff().size(), "other member"));
    return Stream.of(
        Finding.of(Kind.MULTICAST, Subject.FABRIC, Status.WARNING, detail)
            .ofPart(mlid)
            .relatedTo(Stream.ofNullable(fault.at()).toList())
            .sufferedBy(sufferers));
  }

  /** An adapter that has gone since the tables were read has a finding in another check. */
  private Set<Guid> stillThere(List<PortId> ports) {
    return ports.stream()
        .filter(situation.inventory()::hasPeer)
        .map(PortId::node)
        .collect(Collectors.toUnmodifiableSet());
  }
}
