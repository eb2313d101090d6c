package io.fabricbeans.outputs.http.page;

import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.queries.Hop;
import io.fabricbeans.queries.RouteHops;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The routes between two hosts, or why there are none. */
record PathView(List<Hop> hops, @Nullable String problem) {
  static PathView of(FabricMonitor fabric, String from, String to) {
    try {
      return new PathView(RouteHops.trace(fabric.verdicts(), fabric.routes(), from, to), null);
    } catch (IllegalArgumentException | IllegalStateException e) {
      return new PathView(List.of(), e.getMessage());
    }
  }
}
