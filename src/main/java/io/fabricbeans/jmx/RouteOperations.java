package io.fabricbeans.jmx;

import io.fabricbeans.queries.RouteReport;
import java.util.List;
import javax.management.MBeanOperationInfo;

/** The part of the Fabric bean that tells what the stored forwarding tables amount to. */
public interface RouteOperations {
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
