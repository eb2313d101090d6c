package io.fabricbeans.jmx;

import io.fabricbeans.queries.RouteReport;
import java.util.List;

/** Answers {@link RouteOperations}. */
interface RouteCalls extends RouteOperations, FabricCalls {
  @Override
  default RouteReport routes() {
    return RouteReport.of(fabric().verdicts(), fabric().identity().simulated());
  }

  @Override
  default List<RouteReport.PortRoutes> routesByPort() {
    return RouteReport.byPort(fabric().verdicts());
  }
}
