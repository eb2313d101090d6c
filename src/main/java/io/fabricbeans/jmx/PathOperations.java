package io.fabricbeans.jmx;

import io.fabricbeans.queries.Hop;
import io.fabricbeans.queries.RouteReport;
import java.util.List;
import javax.management.MBeanOperationInfo;

/** The part of {@link FabricMXBean} about routes and the forwarding tables. */
public interface PathOperations {
  @Described(
      value = "Follows the switches' forwarding tables now, and gives each hop of each route",
      impact = MBeanOperationInfo.INFO)
  List<Hop> path(
      @Described("A host, a node's name or GUID, or NODE:PORT") String from,
      @Described("The same for the destination") String to);

  @Described(
      "Reads every switch's forwarding tables and the P_Key tables now; returns once the result is"
          + " visible")
  String readRoutes();

  @Described(
      value =
          "The verdict on the forwarding tables, the lengths of routes, and the load of each tier",
      impact = MBeanOperationInfo.INFO)
  RouteReport routes();

  @Described(
      value = "How many routes each port between switches carries, the busiest first",
      impact = MBeanOperationInfo.INFO)
  List<RouteReport.PortRoutes> routesByPort();
}
