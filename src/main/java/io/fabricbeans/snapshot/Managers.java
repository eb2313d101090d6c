package io.fabricbeans.snapshot;

import io.fabricbeans.model.EngineFallback;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The subnet managers, with what we remember of them.
 *
 * @param working the port GUIDs of the managers that should answer: those that did when the first
 *     master was seen, and those that an operator has accepted since
 * @param master the last one seen as the only master
 * @param masterChangedAt when it took over from another, or null if we never saw one do so
 * @param activeAt when the master's activity count last moved
 * @param changedAt when the set of managers or any one's state last changed
 * @param fallback of the master's routing engine, if its log is followed and tells of one
 */
public record Managers(
    Management now,
    Map<Guid, Guid> working,
    @Nullable Guid master,
    @Nullable Instant masterChangedAt,
    Instant activeAt,
    Instant changedAt,
    @Nullable EngineFallback fallback) {

  public static Managers none(Instant since) {
    return remembered(Map.of(), null, null, since);
  }

  /** Managers as they were stored. {@code working} maps each port GUID to its node's GUID. */
  public static Managers remembered(
      Map<Guid, Guid> working,
      @Nullable Guid master,
      @Nullable Instant masterChangedAt,
      Instant since) {
    return new Managers(
        Management.NONE, Map.copyOf(working), master, masterChangedAt, since, since, null);
  }

  /** The same managers, with every time moved. */
  public Managers shifted(Duration by) {
    return new Managers(
        now,
        working,
        master,
        masterChangedAt == null ? null : masterChangedAt.plus(by),
        activeAt.plus(by),
        changedAt.plus(by),
        fallback);
  }

  public Managers with(@Nullable EngineFallback logged) {
    return new Managers(now, working, master, masterChangedAt, activeAt, changedAt, logged);
  }

  public boolean hasMaster() {
    return !now.masters().isEmpty();
  }

  public Managers next(Management seen, Instant time) {
    Map<Guid, Guid> nextWorking = new HashMap<>(working);
    if (master == null || working.isEmpty()) {
      answering(seen).forEach(each -> nextWorking.put(each.portGuid(), each.node()));
    }
    List<SubnetManager> masters = seen.masters();
    Guid nextMaster = masters.size() == 1 ? masters.get(0).portGuid() : master;
    boolean takeover = master != null && !master.equals(nextMaster);
    return new Managers(
        seen,
        Map.copyOf(nextWorking),
        nextMaster,
        takeover ? time : masterChangedAt,
        !masters.isEmpty() && masters.equals(now.masters()) ? activeAt : time,
        states(seen).equals(states(now)) ? changedAt : time,
        fallback);
  }

  /**
   * Makes the selected managers that answer expected, and forgets the selected ones that are
   * silent. A takeover by a selected manager stops being a finding.
   */
  public Managers accept(Selection selection) {
    Predicate<Guid> selected =
        port -> selection.all() || selection.nodes().contains(working.getOrDefault(port, port));
    Map<Guid, Guid> kept = new HashMap<>(working);
    kept.keySet().removeIf(port -> selected.test(port) && !answers(port));
    answering(now)
        .filter(each -> selection.covers(PortId.ofNode(each.node())))
        .forEach(each -> kept.put(each.portGuid(), each.node()));
    boolean takeoverAccepted =
        master != null
            && selection.covers(
                PortId.ofNode(kept.getOrDefault(master, working.getOrDefault(master, master))));
    return new Managers(
        now,
        Map.copyOf(kept),
        master,
        takeoverAccepted ? null : masterChangedAt,
        activeAt,
        changedAt,
        fallback);
  }

  public boolean answers(Guid portGuid) {
    return states(now).getOrDefault(portGuid, SubnetManager.State.SILENT)
        != SubnetManager.State.SILENT;
  }

  /**
   * The ports that claim to be managers now, and, as silent ones, the expected managers that no
   * longer claim it.
   */
  public List<SubnetManager> all() {
    Map<Guid, SubnetManager> all = new TreeMap<>();
    working.forEach(
        (port, node) ->
            all.put(
                port, new SubnetManager(port, node, null, SubnetManager.State.SILENT, null, null)));
    now.managers().forEach(each -> all.put(each.portGuid(), each));
    return List.copyOf(all.values());
  }

  public static Map<Guid, SubnetManager.State> states(Management management) {
    return management.managers().stream()
        .collect(
            Collectors.toMap(
                SubnetManager::portGuid, SubnetManager::state, (first, twin) -> first));
  }

  private static Stream<SubnetManager> answering(Management management) {
    return management.managers().stream()
        .filter(each -> each.state() != SubnetManager.State.SILENT);
  }
}
