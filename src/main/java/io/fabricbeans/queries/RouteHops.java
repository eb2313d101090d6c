package io.fabricbeans.queries;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.queries.gauges.PortGauges;
import io.fabricbeans.queries.routes.RouteTracer;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.routing.Route;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Adds to the steps of routes what the snapshot knows of their nodes and cables. */
public final class RouteHops {
  private final Verdicts verdicts;
  private final Inventory inventory;

  private RouteHops(Verdicts verdicts) {
    this.verdicts = verdicts;
    this.inventory = verdicts.situation().snapshot().inventory();
  }

  /** Follows the forwarding tables. */
  public static List<Hop> trace(Verdicts verdicts, RouteTracer tracer, String from, String to) {
    RouteHops hops = new RouteHops(verdicts.ignoringSilences());
    return hops.of(tracer.trace(verdicts.situation().snapshot(), from, to));
  }

  private List<Hop> of(List<Route> routes) {
    List<Hop> hops = new ArrayList<>();
    for (int number = 1; number <= routes.size(); number++) {
      Route route = routes.get(number - 1);
      Set<String> told = new HashSet<>();
      for (int index = 0; index < route.steps().size(); index++) {
        hops.add(hop(number, route, index, told));
      }
    }
    return hops;
  }

  /** {@code told} keeps a finding about a cable from standing at both its ends. */
  private Hop hop(int number, Route route, int index, Set<String> told) {
    Route.Step step = route.steps().get(index);
    boolean last = index == route.steps().size() - 1;
    PortId exit = new PortId(step.node(), requireNonNullElse(step.outPort(), 0));
    FabricPort port = new FabricPort(verdicts.situation(), exit);
    PortId destination = route.destination();
    return new Hop(
        number,
        index,
        inventory.names().show(step.node()),
        step.node().toString(),
        inventory.baseline().node(step.node()).hardware().kind().label(),
        step.inPort(),
        step.outPort(),
        port.link().map(LinkStatus::xmitRate).map(LinkRate::toString).orElse(null),
        exit.isNode() ? null : PortGauges.XMIT_UTILIZATION.read(port),
        step.adaptive(),
        findings(step).filter(told::add).toList(),
        inventory.names().showPlace(destination),
        last ? route.end().label() : null,
        last ? route.problem() : null);
  }

  private Stream<String> findings(Route.Step step) {
    String doubt = verdicts.situation().doubt();
    if (doubt != null) {
      return Stream.of("not judged: " + doubt);
    }
    List<PortId> ports =
        Stream.concat(Stream.ofNullable(step.inPort()), Stream.ofNullable(step.outPort()))
            .map(port -> new PortId(step.node(), port))
            .toList();
    Selection selection =
        ports.isEmpty() ? Selection.ofNodes(List.of(step.node())) : Selection.ofPorts(ports);
    return verdicts.node("", selection, Limits.NONE).groups().stream().map(Group::text);
  }
}
