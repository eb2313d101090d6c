package io.fabricbeans.jmx;

import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.model.Text;
import io.fabricbeans.queries.Hop;
import io.fabricbeans.queries.RouteHops;
import io.fabricbeans.queries.RouteReport;
import java.util.List;

/** Answers {@link PathOperations}. */
interface PathCalls extends PathOperations, FabricCalls {
  @Override
  default List<Hop> path(String from, String to) {
    return RouteHops.trace(fabric().verdicts(), fabric().routes(), from, to);
  }

  @Override
  default String readRoutes() {
    RoutingTables tables = fabric().tables().readNow();
    return "Read the tables of %d of %s%s."
        .formatted(
            tables.switches().size(),
            Text.count(tables.topology().count(NodeKind.SWITCH), "switch"),
            tables.origin() == RoutingTables.Origin.MANAGER ? ", from the manager's copy" : "");
  }

  @Override
  default RouteReport routes() {
    return RouteReport.of(fabric().verdicts(), fabric().identity().simulated());
  }

  @Override
  default List<RouteReport.PortRoutes> routesByPort() {
    return RouteReport.byPort(fabric().verdicts());
  }
}
