package io.fabricbeans.jmx;

import io.fabricbeans.queries.Hop;
import java.util.List;
import javax.management.MBeanOperationInfo;

/** The part of {@link FabricMXBean} that follows routes. */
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
}
