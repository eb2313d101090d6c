package io.fabricbeans.outputs.http.page;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What every view of the page shows: the daemon's own health, and each fabric's.
 *
 * @param now by the wall clock, like every time that the page is given
 * @param fabrics the worst first
 * @param checks {@code monitor}, and {@code local} where there is no fabric to say more
 */
record DaemonView(
    Instant now,
    boolean starting,
    List<CheckView> checks,
    List<Adapter> localPorts,
    List<FabricView> fabrics) {
  /** A port of this host, and why it shows no fabric if it does not. */
  record Adapter(
      String name, String technology, @Nullable String state, @Nullable String skipped) {}

  static DaemonView of(Fabrics fabrics) {
    List<FabricMonitor> all = fabrics.all();

    List<CheckView> checks =
        new ArrayList<>(List.of(CheckView.ofDaemon(fabrics.judge(all, Limits.NONE), all)));
    if (all.isEmpty() && !fabrics.localPorts().isEmpty()) {
      Verdict local = fabrics.local().judge(LocalCheck.Demands.NONE, Limits.NONE);
      checks.add(CheckView.ofDaemon(local, all));
    }
    return new DaemonView(
        fabrics.clock().wall(),
        fabrics.starting(),
        checks,
        fabrics.localPorts().stream().map(DaemonView::adapter).toList(),
        all.stream()
            .map(FabricView::of)
            .sorted(
                Comparator.comparing(
                        (FabricView each) ->
                            each.checks().stream()
                                .map(CheckView::status)
                                .reduce(Status.OK, Status::worse))
                    .reversed())
            .toList());
  }

  private static Adapter adapter(LocalPort port) {
    LinkStatus link = port.link();
    return new Adapter(
        port.label(),
        port.technology().label(),
        link == null ? null : link.state() + (link.up() ? ", " + link.rate() : ""),
        port.skipReason());
  }
}
