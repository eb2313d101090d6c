package io.fabricbeans.monitor;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.runtime.SteadyClock;
import io.fabricbeans.state.StateStore;
import java.util.List;
import java.util.Set;

/**
 * The stored fabrics to which no port has led since the start.
 *
 * @param names in order
 * @param watched the names of the others
 */
record AbsentFabrics(List<String> names, Set<String> watched) {
  /** A line for each, for the {@code monitor} check. */
  List<String> problems() {
    return names.stream()
        .map(
            name ->
                name
                    + " was watched before, but no port of this host leads to it: check the adapter"
                    + " and its driver, or run 'fabricbeans forget "
                    + name
                    + "'")
        .toList();
  }

  /** Drops what is stored of one, but for its events, and says so. */
  String forget(String name, String who, FabricNamer namer, StateStore store, SteadyClock clock) {
    if (!names.contains(name)) {
      throw new IllegalArgumentException(whyNot(name));
    }
    int nodes = store.load(name).map(state -> state.baseline().nodes().size()).orElse(0);
    String text =
        "Forgot "
            + name
            + ", with its baseline of "
            + Text.count(nodes, "node")
            + ", its counters and its silences";
    namer.forget(name);
    new EventLog(name, store, clock, event -> {})
        .audit(EventTypes.FABRIC_FORGOTTEN, text, null, who);
    return text + "." + SnapshotHolder.flush(store);
  }

  private String whyNot(String name) {
    return watched.contains(name)
        ? name
            + " is being watched: take its ports away or out of the 'ports' setting, and restart"
            + " the daemon first"
        : "no absent fabric is called '"
            + Text.oneLine(name)
            + "'"
            + (names.isEmpty() ? "" : "; there is " + String.join(", ", names));
  }
}
