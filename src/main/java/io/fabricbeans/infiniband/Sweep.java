package io.fabricbeans.infiniband;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.ResetOutcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One discovery, poll or refresh: the order of its steps. */
final class Sweep {
  /** The kinds differ in how far they trust the map. */
  enum Kind {
    DISCOVERY,
    POLL,
    REFRESH
  }

  private final LocalEnd local;
  private final FabricMap map;
  private final ManagerReader managers;
  private final PendingRereads doubts;
  private final Explorer explorer;
  private final Settler settler;
  private final CounterClient client;
  private final CounterPass counters;
  private final LidCheck lids;
  private final boolean activeAtStart;
  private boolean serving;

  /** Begins a sweep, or fails if our port is of no use. */
  Sweep(Kind kind, LocalEnd local, FabricMap map, ManagerReader managers, LinkDecoder links)
      throws FabricException {
    this.local = local;
    this.map = map;
    this.managers = managers;
    doubts = new PendingRereads(map);
    RetryBudget retryBudget = new RetryBudget(local, map, doubts, kind == Kind.DISCOVERY);
    PortReader reader = new PortReader(local, map, links, doubts, retryBudget);
    explorer = new Explorer(local, map, reader, doubts, retryBudget, kind == Kind.POLL);
    settler = new Settler(local, map, explorer, doubts, retryBudget);
    client = new CounterClient(local);
    counters = new CounterPass(local, map, client, doubts, retryBudget, kind == Kind.POLL);
    lids = new LidCheck(local, map);
    local.reread();
    activeAtStart = local.facts().active();
    map.beginSweep();
    managers.beginSweep();
  }

  /** Walks the whole fabric, and reads each endpoint's counters while the walk goes on. */
  Map<PortId, CounterSample> discover(IntConsumer progress) throws FabricException {
    Set<Guid> met = new HashSet<>();
    List<Endpoint> early = new ArrayList<>();
    explorer.onRead(
        endpoint -> {
          if (met.add(endpoint.node.guid)) {
            progress.accept(met.size());
          }
          managers.ask(endpoint);
          if (serving) {
            counters.read(endpoint);
          } else {
            early.add(endpoint);
          }
        });
    explorer.read(map.restartAt(local.identify()));
    managers.findMaster(doubts, () -> serve(() -> early.forEach(counters::read)));
    settler.settle();
    askManagers();
    finishCounters();

    List<Endpoint> displaced = lids.confirmSamples();
    if (!displaced.isEmpty()) {
      // LIDs are on the move even now, so nothing counts unconfirmed.
      map.doubtEveryLid();
      Stream.concat(displaced.stream(), lids.confirmSamples().stream())
          .forEach(endpoint -> endpoint.misaddressed = true);
    }
    end();
    return counters.samples();
  }

  /**
   * Reads all counters, and rereads what they or the caller put in doubt.
   *
   * @return the samples, or null if LIDs have moved and only a discovery can say whose they are
   */
  @Nullable Map<PortId, CounterSample> poll(Set<Guid> watched) throws FabricException {
    explorer.onRead(managers::ask);
    managers.findMaster(
        doubts,
        () ->
            serve(
                () -> {
                  if (managers.masterChanged()) {
                    map.doubtEveryLid();
                  }
                  counters.spread();
                }));
    // Known trouble costs timeouts, so it is looked at while the counters are being read.
    doubts.addAll(watched);
    doubtKnownTrouble();
    settler.beginRound();
    askManagers();

    doubtUnreadHosts();
    settler.settle();
    new CableTours(local, map, doubts, settler).run();
    askManagers();
    finishCounters();

    doubtLidsIfAnyMoved();
    boolean sound = lids.confirmSamples().isEmpty();
    end();
    return sound ? counters.samples() : null;
  }

  void refresh(Set<Guid> nodes) throws FabricException {
    explorer.onRead(managers::askUnlessSilent);
    doubts.addAll(nodes);
    settle();
    end();
  }

  Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> wanted) throws FabricException {
    CounterReset reset = new CounterReset(local, map, client, lids, wanted);
    List<Endpoint> unconfirmed = reset.clearRemaining();
    if (!unconfirmed.isEmpty()) {
      unconfirmed.forEach(doubts::add);
      settle();
      reset.clearRemaining();
    }
    end();
    return reset.outcomes();
  }

  /**
   * Switches a port off or on.
   *
   * @return why that was not done, or null if it was
   */
  @Nullable String setEnabled(PortId id, boolean enabled) throws FabricException {
    MappedPort port = map.port(id);
    if (port == null || !port.node().isSwitch()) {
      return id + " is not a port of a switch that can be reached";
    }
    port.avoided = true;
    if (port.peer != null) {
      port.peer.avoided = true;
    }
    map.reconsiderRoutes();
    doubts.add(port);
    settle();
    end();
    return new PortControl(local, port).setEnabled(enabled);
  }

  private void doubtOriginIfMoved() {
    if (!Objects.equals(local.facts().lid(), map.origin().lid())) {
      doubts.add(map.origin());
    }
  }

  private void settle() throws FabricException {
    doubtOriginIfMoved();
    settler.settle();
    doubtLidsIfAnyMoved();
  }

  private void doubtLidsIfAnyMoved() {
    if (map.lidMoved()) {
      map.doubtEveryLid();
    }
  }

  private void serve(Runnable readCounters) {
    serving = true;
    if (managers.masterChanged()) {
      map.forgetPaths();
    }
    if (!managers.administratorAnswered()) {
      client.administratorIsSilent();
    }
    readCounters.run();
  }

  private void askManagers() throws FabricException {
    map.endpoints().forEach(managers::ask);
    local.run();
  }

  private void finishCounters() throws FabricException {
    if (serving) {
      counters.finish();
    }
    settler.settle();
  }

  private void doubtKnownTrouble() {
    doubtOriginIfMoved();
    map.nextUnresponsive(local.settings().limits().smpWindow()).forEach(doubts::add);
    map.endpoints().stream().filter(endpoint -> endpoint.misaddressed).forEach(doubts::add);
  }

  /** A host's silence would tell of a dead link, but with no master it is not even asked. */
  private void doubtUnreadHosts() {
    for (Endpoint endpoint : map.endpoints()) {
      if (endpoint.via != null
          && !endpoint.node.isSwitch()
          && endpoint.ports.get(0).pending == null) {
        doubts.add(endpoint.via);
      }
    }
  }

  /** Fails if we have lost our own way in, since then the map says nothing about the fabric. */
  private void end() throws FabricException {
    local.reread();
    if (activeAtStart && !local.facts().active()) {
      throw local.linkLost();
    }
    Endpoint origin = map.origin();
    if (!origin.complete || (!origin.node.isSwitch() && origin.ports.get(0).peer == null)) {
      throw new FabricException(
          "nothing answers behind "
              + local.label()
              + ": check the switch that it is cabled to, and fabricbeans.mad.m-key-file");
    }
    map.prune();
    map.ports().forEach(port -> port.unresponsive = port.loose() && map.leadsOn(port));
  }
}
