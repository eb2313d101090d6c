package io.fabricbeans.health.findings;

import io.fabricbeans.health.Situation;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.snapshot.Snapshot;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which switch to blame for a cable's errors or discards, if it is no fault of the one cable. */
public final class LossyEnds {
  private static final int FEWEST_PORTS = 3;

  private final Situation situation;
  private final Map<Guid, Boolean> known = new ConcurrentHashMap<>();

  public LossyEnds(Situation situation) {
    this.situation = situation;
  }

  /** The switch that loses packets, of a cable of its own that is over a limit. */
  public @Nullable Guid of(Finding finding) {
    return finding.kind() != Kind.ERRORS && finding.kind() != Kind.CONGESTION
        ? null
        : finding
            .ports()
            .map(PortId::node)
            .filter(guid -> known.computeIfAbsent(guid, this::losesPackets))
            .findFirst()
            .orElse(null);
  }

  /**
   * Its receive errors show it too, on most of its ports. They do so before a trial has, and for as
   * long as they are findings.
   */
  private boolean losesPackets(Guid guid) {
    Snapshot snapshot = situation.snapshot();
    if (!snapshot.inventory().isSwitch(guid)) {
      return false;
    }
    Collection<PortId> ports = snapshot.inventory().baseline().cabledPorts(guid);
    long damaging =
        ports.stream()
            .flatMap(port -> Stream.ofNullable(snapshot.counters().get(port)))
            .filter(each -> each.window().sum(Counter.RCV_ERRORS, situation.now()) > 0)
            .count();
    return snapshot.sweeps().lossy().contains(guid)
        || (damaging >= FEWEST_PORTS && 2 * damaging > ports.size());
  }
}
