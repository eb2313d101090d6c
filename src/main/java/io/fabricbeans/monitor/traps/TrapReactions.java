package io.fabricbeans.monitor.traps;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.SweepSchedule;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what a trap gives reason to read again. */
public final class TrapReactions {
  /** A new port's trap 64 may overtake the refresh that trap 128 from its switch has started. */
  private static final Duration NEWCOMER_WAIT = Duration.ofSeconds(3);

  private static final int MOST_NEWCOMERS = 4096;

  /** No node has this GUID. */
  private static final Guid WHOLE_FABRIC = new Guid(0);

  private final SnapshotHolder holder;
  private final WorkQueue queue;
  private final SweepSchedule schedule;
  private final RefreshBudget budget = new RefreshBudget();
  private final Map<Guid, Instant> newcomers = new ConcurrentHashMap<>();

  public TrapReactions(SnapshotHolder holder, WorkQueue queue, SweepSchedule schedule) {
    this.holder = holder;
    this.queue = queue;
    this.schedule = schedule;
  }

  void react(Notice notice, @Nullable PortId origin, Instant at) {
    if (notice.kind() == TrapKind.COST_MATRIX_CHANGE) {
      hint(at);
    } else if (origin == null) {
      if (notice.kind() == TrapKind.GID_IN_SERVICE
          && notice.portGuid() != null
          && newcomers.size() < MOST_NEWCOMERS) {
        newcomers.putIfAbsent(notice.portGuid(), at);
      } else if (notice.lid() != null && !notice.kind().bookkeeping()) {
        schedule.wantDiscovery();
      }
    } else if (notice.kind().changesTopology()) {
      List<Guid> admitted =
          toReread(notice, origin.node()).filter(node -> budget.admit(node, at)).toList();
      queue.refresh(admitted);
    }
  }

  /** Something has changed, but nothing says where. The fabric as a whole has one node's ration. */
  void hint(Instant at) {
    if (budget.admit(WHOLE_FABRIC, at)) {
      rereadAll();
    }
  }

  /** A trap was lost, and may have told of anything. */
  void missed() {
    schedule.wantDiscovery();
  }

  void tick(Instant now) {
    Set<Guid> released = new HashSet<>(budget.release(now));
    if (released.remove(WHOLE_FABRIC)) {
      rereadAll();
    }
    queue.refresh(released);
    Set<Guid> overdue = new HashSet<>();
    newcomers
        .entrySet()
        .removeIf(
            each ->
                each.getValue().plus(NEWCOMER_WAIT).isBefore(now) && overdue.add(each.getKey()));
    if (!overdue.isEmpty()) {
      holder
          .snapshot()
          .topology()
          .ports()
          .forEach(port -> overdue.remove(port.address().portGuid()));
    }
    if (!overdue.isEmpty()) {
      schedule.wantDiscovery();
    }
  }

  private void rereadAll() {
    queue.refresh(holder.snapshot().topology().nodes().keySet());
  }

  /** A node that comes or goes is best seen from the switches that face it. */
  private Stream<Guid> toReread(Notice notice, Guid node) {
    Inventory inventory = holder.snapshot().inventory();
    boolean reachable = inventory.topology().node(node) != null;
    if (!reachable && notice.kind() == TrapKind.GID_OUT_OF_SERVICE) {
      return Stream.empty();
    }
    boolean comesOrGoes =
        !reachable || (notice.kind() == TrapKind.GID_OUT_OF_SERVICE && !inventory.isSwitch(node));
    Stream<Guid> facing =
        comesOrGoes
            ? inventory.baseline().farEnds(node).stream().map(PortId::node)
            : Stream.empty();
    return Stream.concat(Stream.of(node), facing)
        .distinct()
        .filter(inventory.topology().nodes()::containsKey);
  }
}
