package io.fabricbeans.jmx;

import io.fabricbeans.health.Verdicts;
import java.util.List;

/** Answers {@link PathOperations}. */
interface PathCalls extends PathOperations, FabricCalls {
  @Override
  default List<Hop> path(String from, String to) {
    Verdicts verdicts = fabric().verdicts().ignoringSilences();
    return new RouteHops(verdicts)
        .of(fabric().routes().trace(verdicts.situation().snapshot().inventory(), from, to));
  }
}
