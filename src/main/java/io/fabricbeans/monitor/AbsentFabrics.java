package io.fabricbeans.monitor;

import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.EventLog;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.state.StoredFabric;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The stored fabrics to which no port of this host has led since the daemon started. */
public final class AbsentFabrics {
  private final Fabrics fabrics;
  private final FabricNamer namer;
  private final Map<String, Names> storedNames = new ConcurrentHashMap<>();

  AbsentFabrics(Fabrics fabrics, FabricNamer namer) {
    this.fabrics = fabrics;
    this.namer = namer;
  }

  /** In order. There are none until the first look for fabrics is over. */
  public List<String> names() {
    return fabrics.starting()
        ? List.of()
        : namer.remembered().stream().filter(name -> fabrics.named(name).isEmpty()).toList();
  }

  /** Those on which this host has an adapter, so that nothing is known of one of its links. */
  public List<String> ofHost(String host) {
    List<String> absent = names();
    storedNames.keySet().retainAll(absent);
    return absent.stream()
        .filter(
            fabric ->
                !storedNames
                    .computeIfAbsent(fabric, name -> new Names(baselineOf(name), Map.of()))
                    .adaptersOf(host)
                    .isEmpty())
        .toList();
  }

  /** A line for each, for the {@code monitor} check. */
  List<String> problems() {
    return names().stream()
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
  String forget(String name, String who) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException(whyNotAbsent(name));
    }
    String text =
        "Forgot "
            + name
            + ", with its baseline of "
            + Text.count(baselineOf(name).nodes().size(), "node")
            + ", its counters and its silences";
    namer.forget(name);
    new EventLog(name, fabrics.store(), fabrics.clock(), event -> {})
        .audit(EventTypes.FABRIC_FORGOTTEN, text, null, who);
    return text + "." + SnapshotHolder.commit(fabrics.store());
  }

  private String whyNotAbsent(String name) {
    return fabrics.named(name).isPresent()
        ? name
            + " is being watched: take its ports away or out of the 'ports' setting, and "
            + "restart the daemon first"
        : "no absent fabric is called '"
            + Text.oneLine(name)
            + "'"
            + (names().isEmpty() ? "" : "; there is " + String.join(", ", names()));
  }

  private Baseline baselineOf(String fabric) {
    return fabrics.store().load(fabric).map(StoredFabric::baseline).orElse(Baseline.EMPTY);
  }
}
