package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.mad.SmInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Asks the subnet managers how they are, and the master's administrator for a path. */
final class ManagerReader {
  private final LocalEnd local;
  private final FabricMap map;
  private final IpoibReader ipoib;

  /** The last answer of each port that claims IsSM. */
  private final Map<PortId, SubnetManager> answers = new HashMap<>();

  /** For each port asked in this sweep, how many cables had been cut by then. */
  private final Map<PortId, Long> asked = new HashMap<>();

  /** Who answered at the LID that our port has for its master. It may lie past the hop limit. */
  private @Nullable SubnetManager atSmLid;

  private @Nullable SubnetManager master;
  private @Nullable SubnetManager previousMaster;
  private @Nullable Duration saLatency;
  private @Nullable Runnable onServing;

  ManagerReader(LocalEnd local, FabricMap map) {
    this.local = local;
    this.map = map;
    this.ipoib = new IpoibReader(local);
  }

  /** Begins a sweep in which only the ports given to {@link #ask} are asked. */
  void beginSweep() {
    asked.clear();
    onServing = null;
  }

  /**
   * Looks for the master that our port was set up by. LIDs outlive a dead one, so only its answer
   * shows that they can be relied on.
   *
   * @param serving runs once it has answered and its administrator has been probed
   */
  void findMaster(PendingRereads doubts, Runnable serving) {
    previousMaster = master;
    master = null;
    atSmLid = null;
    saLatency = null;
    onServing = serving;
    Lid smLid = local.facts().smLid();
    if (local.hasPlanes()) {
      // The master is then found by its IsSM alone, which may be news.
      map.endpoints().stream()
          .filter(
              each ->
                  smLid != null
                      && smLid.equals(each.lid())
                      && each.complete
                      && !each.address.subnetManager())
          .forEach(doubts::add);
    } else if (smLid != null && local.facts().active()) {
      local.submit(
          local
              .atMaster(smLid, NodeInfo.ATTRIBUTE)
              .expecting(Identity::isSensible)
              .then(info -> askAt(smLid, Identity.of(info), doubts)));
    }
  }

  private void askAt(Lid smLid, Identity identity, PendingRereads doubts) {
    local.submit(
        local
            .atMaster(smLid, SmInfo.ATTRIBUTE)
            .retriedIf(previousMaster != null || !wasSilent(identity.home()))
            .then(
                info -> {
                  atSmLid = managerOf(identity.portGuid(), identity.guid(), smLid, info);
                  Endpoint known = map.endpointOf(identity.home());
                  if (known != null && known.complete && !known.address.subnetManager()) {
                    doubts.add(known);
                  }
                  consider(atSmLid);
                }));
  }

  /** Asks an endpoint if it claims IsSM: once a sweep, unless its route may have failed it. */
  void ask(Endpoint endpoint) {
    if (!endpoint.address.subnetManager()) {
      return;
    }
    PortId home = endpoint.home;
    Long cutsThen = asked.put(home, map.cuts());
    if (cutsThen != null && (cutsThen == map.cuts() || !wasSilent(home))) {
      return;
    }
    local.submit(
        local
            .directed(endpoint, SmInfo.ATTRIBUTE, 0)
            // Some programs set IsSM and never answer; they must not cost every poll its retries.
            .retriedIf(cutsThen != null || !wasSilent(home))
            .then(
                info -> {
                  SubnetManager manager =
                      managerOf(endpoint.portGuid, home.node(), endpoint.lid(), info);
                  answers.put(home, manager);
                  consider(manager);
                })
            .otherwise(
                failure -> {
                  if (failure == Failure.SKIPPED) {
                    asked.remove(home);
                  } else {
                    answers.put(home, silent(endpoint));
                  }
                }));
  }

  /** The same, but leaves alone a port that was silent, so that a refresh need not wait for it. */
  void askUnlessSilent(Endpoint endpoint) {
    if (!wasSilent(endpoint.home)) {
      ask(endpoint);
    }
  }

  private boolean wasSilent(PortId home) {
    SubnetManager last = answers.get(home);
    return last != null && last.state() == SubnetManager.State.SILENT;
  }

  private void consider(SubnetManager manager) {
    Runnable serving = onServing;
    if (serving == null
        || master != null
        || manager.state() != SubnetManager.State.MASTER
        || !local.administrator().addressable()
        || !Objects.equals(manager.lid(), local.facts().smLid())) {
      return;
    }
    master = manager;
    probeAdministrator(true, serving);
  }

  private void probeAdministrator(boolean first, Runnable done) {
    LocalEnd.Facts facts = local.facts();
    Request request = local.administrator().pathToMaster();
    local.submit(
        request
            .then(
                record -> {
                  saLatency = request.age();
                  local.administrator().noteAnswer();
                  done.run();
                })
            .otherwise(
                failure -> {
                  if (first && failure == Failure.SILENT) {
                    probeAgainIfWorthIt(facts, done);
                  } else {
                    local.administrator().tryGlobalRoute(false);
                    done.run();
                  }
                }));
  }

  /** After a timeout, either our LID or the master's may turn out to have changed. */
  private void probeAgainIfWorthIt(LocalEnd.Facts before, Runnable done) {
    Runnable reread =
        () -> {
          if (!local.facts().equals(before) || local.administrator().tryGlobalRoute(true)) {
            probeAdministrator(false, done);
          } else {
            done.run();
          }
        };
    local.submit(local.ownPortInfo(reread).otherwise(failure -> done.run()));
  }

  void readIpoibGroups() throws FabricException {
    if (administratorAnswered()) {
      ipoib.read();
    }
  }

  boolean administratorAnswered() {
    return saLatency != null;
  }

  /** Whether the master is new, back after a gap or restarted, and so may have moved LIDs. */
  boolean masterChanged() {
    SubnetManager before = previousMaster;
    return master == null
        || before == null
        || !before.node().equals(master.node())
        || !Objects.equals(before.lid(), master.lid())
        || requireNonNull(master.activityCount()) < requireNonNull(before.activityCount());
  }

  /** The managers of the settled map, in order of their GUIDs. */
  Management management() {
    Map<PortId, SubnetManager> current = new HashMap<>();
    for (Endpoint endpoint : map.endpoints()) {
      if (endpoint.address.subnetManager()) {
        current.put(endpoint.home, answers.getOrDefault(endpoint.home, silent(endpoint)));
      }
    }
    answers.clear();
    answers.putAll(current);
    List<SubnetManager> managers = new ArrayList<>(current.values());
    if (atSmLid != null && map.node(atSmLid.node()) != null) {
      atSmLid = null;
    } else if (atSmLid != null) {
      managers.add(atSmLid);
    }
    managers.sort(Comparator.comparing(SubnetManager::portGuid));
    return new Management(managers, saLatency, false, ipoib.groups());
  }

  static SubnetManager managerOf(Guid portGuid, Guid node, @Nullable Lid lid, Block info) {
    SubnetManager.State state =
        switch (info.get(SmInfo.STATE)) {
          case SmInfo.MASTER -> SubnetManager.State.MASTER;
          case SmInfo.STANDBY -> SubnetManager.State.STANDBY;
          case SmInfo.DISCOVERING -> SubnetManager.State.DISCOVERING;
          default -> SubnetManager.State.NOT_ACTIVE;
        };
    return new SubnetManager(
        portGuid, node, lid, state, info.get(SmInfo.PRIORITY), info.getLong(SmInfo.ACTIVITY_COUNT));
  }

  private static SubnetManager silent(Endpoint endpoint) {
    return new SubnetManager(
        endpoint.portGuid,
        endpoint.node.guid,
        endpoint.lid(),
        SubnetManager.State.SILENT,
        null,
        null);
  }
}
