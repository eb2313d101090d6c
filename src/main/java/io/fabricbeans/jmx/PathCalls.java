package io.fabricbeans.jmx;

import java.util.List;

/** Answers {@link PathOperations}. */
interface PathCalls extends PathOperations, FabricCalls {
  @Override
  default List<Hop> path(String from, String to) {
    return RouteHops.trace(fabric(), from, to);
  }
}
