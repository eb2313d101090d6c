package io.fabricbeans.jmx;

import io.fabricbeans.queries.Hop;
import io.fabricbeans.queries.RouteHops;
import java.util.List;

/** Answers {@link PathOperations}. */
interface PathCalls extends PathOperations, FabricCalls {
  @Override
  default List<Hop> path(String from, String to) {
    return RouteHops.trace(fabric().verdicts(), fabric().routes(), from, to);
  }
}
