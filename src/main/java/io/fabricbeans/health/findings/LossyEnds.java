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

/**
 * Finds the switch to blame for a cable's errors or discards, where the switch itself loses
 * packets.
 */
public final class LossyEnds {
  private static final int FEWEST_PORTS = 3;

  private final Situation situation;
  private final Map<Guid, Boolean> known = new ConcurrentHashMap<>();

  public LossyEnds(Situation situation) {
    this.situation = situation;
  }

  /** The switch at one end of the finding's cable, if that switch loses packets; otherwise null. */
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
   * A switch loses packets if the sweeps have found so, or if most of its ports count receive
   * errors. The errors show it earlier than the sweeps do, and for as long as they are findings.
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
