package io.fabricbeans.outputs.http.page;

import io.fabricbeans.jmx.PathOperations;
import io.fabricbeans.jmx.RouteHops;
import io.fabricbeans.monitor.FabricMonitor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes between two hosts, or why there are none. */
record PathView(List<PathOperations.Hop> hops, @Nullable String problem) {
  static PathView of(FabricMonitor fabric, String from, String to) {
    try {
      return new PathView(RouteHops.trace(fabric, from, to), null);
    } catch (IllegalArgumentException | IllegalStateException e) {
      return new PathView(List.of(), e.getMessage());
    }
  }
}
