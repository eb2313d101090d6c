package io.fabricbeans.monitor.operations;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.EventTypes;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.monitor.sweeps.Sweeper;
import io.fabricbeans.monitor.sweeps.WorkQueue;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Names;
import io.fabricbeans.snapshot.baseline.Selection;
import io.fabricbeans.snapshot.counters.PortCounters;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Clears counters, in the hardware and in the totals. */
public final class CounterResets {
  private static final int PORTS_NAMED = 5;
  private static final String POLICY = "the automatic reset";

  private final SnapshotHolder holder;
  private final Sweeper sweeper;

  public CounterResets(SnapshotHolder holder, Sweeper sweeper) {
    this.holder = holder;
    this.sweeper = sweeper;
  }

  /**
   * Takes the selected ports' counters back to 0, and says how that went.
   *
   * @throws IllegalStateException if not one port could be reset
   */
  public String reset(Selection selection, boolean errorsOnly, String who) {
    Set<Counter> counters =
        Counter.ALL.stream()
            .filter(each -> !errorsOnly || each.kind() == Counter.Kind.ERROR)
            .collect(Collectors.toUnmodifiableSet());
    return WorkQueue.await(
            sweeper.submit(
                () ->
                    explicit(selection, counters, errorsOnly ? "error counters" : "counters", who)))
        + holder.commit();
  }

  private String explicit(Selection selection, Set<Counter> counters, String what, String who)
      throws FabricException, RefusedException {
    FabricSource source = sweeper.source();
    Snapshot snapshot = holder.snapshot();
    Map<PortId, Set<Counter>> request = new LinkedHashMap<>();
    snapshot
        .topology()
        .ports()
        .map(Port::id)
        .filter(selection::covers)
        .forEach(id -> request.put(id, counters));
    if (request.isEmpty()) {
      throw new RefusedException("nothing was reset: the node cannot be reached");
    }
    Map<PortId, ResetOutcome> outcomes = write(holder, source, request, who);
    List<PortId> cleared = apply(holder, request, outcomes, true);
    if (counters.containsAll(Counter.ALL)) {
      Set<PortId> origins = new HashSet<>(cleared);
      // Port 0 has a node's own traps, and is covered only if the whole node is.
      cleared.stream()
          .map(id -> PortId.ofNode(id.node()))
          .filter(selection::covers)
          .forEach(origins::add);
      holder.ledger().zero(origins::contains);
    }
    String failures = failures(outcomes, snapshot.names());
    String text =
        "Reset the " + what + " of " + describe(cleared, request.size(), snapshot.names());
    holder
        .events()
        .audit(
            EventTypes.COUNTERS_RESET,
            text + failures,
            where(request.keySet()),
            request.keySet(),
            who);
    if (cleared.isEmpty()) {
      throw new RefusedException("nothing was reset" + failures);
    }
    return text + failures + ".";
  }

  /** Clears hardware counters that are nearly full. The totals go on. */
  public static void automatic(
      SnapshotHolder holder, FabricSource source, Map<PortId, Set<Counter>> full)
      throws FabricException {
    if (!full.isEmpty()) {
      Map<PortId, ResetOutcome> outcomes = write(holder, source, full, POLICY);
      List<PortId> cleared = apply(holder, full, outcomes, false);
      Names names = holder.snapshot().names();
      String which =
          full.values().stream()
              .flatMap(Set::stream)
              .distinct()
              .sorted()
              .map(Counter::label)
              .collect(Collectors.joining(", "));
      String text =
          "Cleared "
              + which
              + " in the hardware of "
              + describe(cleared, full.size(), names)
              + failures(outcomes, names);
      holder
          .events()
          .audit(EventTypes.COUNTERS_RESET, text, where(full.keySet()), full.keySet(), POLICY);
    }
  }

  /** A reset that is cut short has cleared some of its ports, and nothing tells which. */
  private static Map<PortId, ResetOutcome> write(
      SnapshotHolder holder, FabricSource source, Map<PortId, Set<Counter>> request, String who)
      throws FabricException {
    String what =
        "reset counters of "
            + describe(List.copyOf(request.keySet()), request.size(), holder.snapshot().names());
    holder.events().intend(what, where(request.keySet()), request.keySet(), who);
    try {
      return source.reset(request);
    } catch (FabricException | RuntimeException | Error e) {
      String text = "Tried to " + what + ", outcome unknown: " + e.getMessage();
      holder
          .events()
          .audit(EventTypes.COUNTERS_RESET, text, where(request.keySet()), request.keySet(), who);
      throw e;
    }
  }

  private static List<PortId> apply(
      SnapshotHolder holder,
      Map<PortId, Set<Counter>> request,
      Map<PortId, ResetOutcome> outcomes,
      boolean zeroTotals) {
    Map<PortId, PortCounters> changed = new TreeMap<>();
    Map<PortId, PortCounters> counted = new HashMap<>();
    holder.update(
        snapshot -> {
          request.forEach(
              (id, counters) -> {
                if (outcomes.get(id) instanceof ResetOutcome.Cleared cleared) {
                  PortCounters known =
                      Objects.requireNonNullElseGet(
                          snapshot.counters().get(id), () -> PortCounters.first(cleared.before()));
                  PortCounters next =
                      known.cleared(
                          counters,
                          cleared,
                          snapshot
                              .history()
                              .judged(
                                  id,
                                  snapshot.inventory().linkAt(id),
                                  known,
                                  cleared.before(),
                                  holder.now()));
                  counted.put(id, next);
                  changed.put(id, zeroTotals ? next.zeroed(counters) : next);
                }
              });
          holder.history().counted(snapshot.counters(), snapshot.counters().with(counted));
          Snapshot next = snapshot.with(snapshot.counters().with(changed));
          return zeroTotals ? next.mended(Selection.ofPorts(changed.keySet()), holder.now()) : next;
        });
    return List.copyOf(changed.keySet());
  }

  private static String describe(List<PortId> cleared, int asked, Names names) {
    if (asked <= PORTS_NAMED && cleared.size() == asked) {
      return Text.some(cleared, names::show);
    }
    List<Guid> nodes = cleared.stream().map(PortId::node).distinct().toList();
    return (cleared.size() < asked ? cleared.size() + " of " : "")
        + Text.count(asked, "port")
        + (nodes.isEmpty() ? "" : " of " + Text.some(nodes, names::show));
  }

  private static String failures(Map<PortId, ResetOutcome> outcomes, Names names) {
    List<String> failures = new ArrayList<>();
    new TreeMap<>(outcomes)
        .forEach(
            (id, outcome) -> {
              if (outcome instanceof ResetOutcome.Failed failed) {
                failures.add(names.show(id) + " (" + failed.reason() + ")");
              }
            });
    return failures.isEmpty() ? "" : "; it failed on " + Text.some(failures, Function.identity());
  }

  /** The one port, or the one node, that these ports make up; else null. */
  private static @Nullable PortId where(Collection<PortId> ports) {
    List<Guid> nodes = ports.stream().map(PortId::node).distinct().limit(2).toList();
    return ports.size() == 1
        ? ports.iterator().next()
        : nodes.size() == 1 ? PortId.ofNode(nodes.get(0)) : null;
  }
}
