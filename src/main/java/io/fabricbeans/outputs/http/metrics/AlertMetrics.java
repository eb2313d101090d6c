package io.fabricbeans.outputs.http.metrics;

import io.fabricbeans.health.alerts.AlertFacts;
import io.fabricbeans.health.alerts.InertText;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A series for each open alert that no silence covers. */
final class AlertMetrics {
  /** Of one fabric. The worst come first and then the latest, so old faults hide no new one. */
  static final int MOST = 500;

  private AlertMetrics() {}

  static void write(List<FabricReading> fabrics, OutputStream out) throws IOException {
    List<AlertFacts> listed = new ArrayList<>();
    Map<String, Integer> omitted = new HashMap<>();
    for (FabricReading fabric : fabrics) {
      List<AlertFacts> all =
          fabric
              .monitor()
              .alerts(fabric.situation())
              .faults(fabric.verdicts().announcements().open());
      all.stream().sorted(AlertFacts.WORST_FIRST).limit(MOST).forEach(listed::add);
      omitted.put(fabric.monitor().name(), Math.max(0, all.size() - MOST));
    }
    new Family<>(listed, AlertMetrics::labels, out)
        .gauge(
            "alert_status",
            "An open alert: 1 WARNING, 2 CRITICAL, 3 UNKNOWN",
            each -> each.status().exitCode());
    new Family<>(fabrics, FabricReading::labels, out)
        .gauge(
            "alerts_omitted",
            "Open alerts beyond the first " + MOST + ", which have no series",
            each -> omitted.get(each.monitor().name()));
  }

  /** The rules put the subject into their text, which ends up in chats. */
  private static Labels labels(AlertFacts alert) {
    return Labels.of(
        "fabric",
        alert.fabric(),
        "check",
        alert.kind().check(),
        "id",
        alert.idLabel(),
        "kind",
        alert.kind().label(),
        "subject",
        InertText.of(alert.subject()));
  }
}
