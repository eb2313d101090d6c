package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One discovery, poll or refresh: the order of its steps. */
final class Sweep implements SweepSteps {
  /** The kinds differ in how far they trust the map. */
  enum Kind {
    DISCOVERY,
    POLL,
    REFRESH
  }

  /** Where a discovery or poll gets the refreshes that it pauses for, and leaves their results. */
  interface Pauses {
    boolean wanted();

    Set<Guid> nodes();

    /** The map has settled, and may be published. */
    void settled() throws FabricException;
  }

  /** A pause may undo a little work, so there must be an end to them. */
  private static final int MOST_PAUSES = 32;

  private final LocalEnd local;
  private final FabricMap map;
  private final ManagerReader managers;
  private final LinkDecoder links;
  private final LossTrials losses;
  private final PendingRereads doubts;
  private final RetryBudget retryBudget;
  private final Explorer explorer;
  private final Settler settler;
  private final CounterClient client;
  private final CounterPass counters;
  private final LidCheck lids;
  private final boolean activeAtStart;
  private boolean serving;
  private boolean walking;
  private int pausesLeft = MOST_PAUSES;

  /** Begins a sweep, or fails if our port is of no use. */
  Sweep(
      Kind kind,
      LocalEnd local,
      FabricMap map,
      ManagerReader managers,
      LinkDecoder links,
      CounterClient client,
      LossTrials losses)
      throws FabricException {

    this.links = links;
    this.client = client;
    this.losses = losses;
    this.local = local;
    this.map = map;
    this.managers = managers;
    doubts = new PendingRereads(map);
    retryBudget = new RetryBudget(local, map, doubts, kind == Kind.DISCOVERY);
    PortReader reader = new PortReader(local, map, links, doubts, retryBudget);
    explorer = new Explorer(local, map, reader, doubts, retryBudget);
    settler = new Settler(local, map, explorer, doubts, retryBudget);

    counters = new CounterPass(local, map, client, doubts, retryBudget, kind);
    lids = new LidCheck(local, map);
    local.reread();
    activeAtStart = local.facts().active();
    map.beginSweep();
    managers.beginSweep();
    client.beginSweep();
    if (local.keys().takeChange()) {
      map.ports(port -> port.unresponsive).forEach(doubts::add);
      map.endpoints().stream()
          .filter(each -> local.keys().lacksKeyOf(each.portGuid))
          .forEach(doubts::add);
    }
  }

  /** Walks the whole fabric, and reads each endpoint's counters while the walk goes on. */
  @Override
  public Map<PortId, CounterSample> discover(IntConsumer progress, Pauses pauses)
      throws FabricException {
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
    // Each LID is read just before its counters are.
    map.endpoints().forEach(endpoint -> endpoint.lidInDoubt = false);
    Identity self = local.identify();
    boolean known = map.startsAt(self) && !map.hasDuplicates();
    explorer.read(known ? map.origin() : map.restartAt(self));
    managers.findMaster(doubts, () -> serve(() -> early.forEach(counters::read)));
    if (known) {
      walkKnownCables(pauses);
    }
    if (known && map.hasDuplicates()) {
      // The map may hold the wrong one of two nodes that share a GUID, so the walk starts afresh.
      explorer.read(map.restartAt(self));
    }
    settler.settle();
    askManagers();
    finishCounters(known ? pauses : null);

    List<Endpoint> displaced = lids.confirmSamples();
    if (!displaced.isEmpty()) {
      // LIDs are on the move even now, so nothing counts unconfirmed.
      map.doubtEveryLid();
      Stream.concat(displaced.stream(), lids.confirmSamples().stream())
          .forEach(endpoint -> endpoint.misaddressed = true);
    }
    losses.run();
    managers.readIpoibGroups();
    end();
    return map.samples().commit();
  }

  /** The map stays whole meanwhile, so that a refresh can be settled and published from it. */
  private void walkKnownCables(Pauses pauses) throws FabricException {
    explorer.treat(Explorer.KnownCables.WALKED);
    map.reconsiderRoutes();
    walking = true;
    work(pauses);
    walking = false;
    explorer.treat(Explorer.KnownCables.PROBED);
    settler.settle();
    map.endpoints().stream().filter(endpoint -> !endpoint.walked).forEach(doubts::add);
    settler.settle();
  }

  /** Reads all counters, and rereads what they or the caller put in doubt. */
  @Override
  public @Nullable Map<PortId, CounterSample> poll(
      Set<Guid> watched, Set<PortId> vacant, Pauses pauses) throws FabricException {
    explorer.treat(Explorer.KnownCables.TRUSTED);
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
    doubtOriginIfMoved();
    PollRechecks rechecks = new PollRechecks(local, map, doubts, settler, retryBudget);
    rechecks.doubtKnownTrouble();
    settler.beginRound();
    map.endpoints().forEach(managers::ask);
    work(pauses);

    rechecks.doubtUnreadHosts();
    settler.settle();
    rechecks.retryOtherPorts();
    new CableTours(local, map, doubts, settler).run();
    rechecks.lookInto(vacant, links);
    askManagers();
    finishCounters(pauses);

    doubtLidsIfAnyMoved();
    boolean sound = lids.confirmSamples().isEmpty();
    if (sound) {
      losses.run();
    }
    end();
    return sound ? map.samples().commit() : null;
  }

  /** Does all that is lined up, pausing for each refresh that comes meanwhile. */
  private void work(@Nullable Pauses pauses) throws FabricException {
    SweepBacklog backlog =
        new SweepBacklog(
            map, explorer, counters, () -> pauses != null && pausesLeft > 0 && pauses.wanted());
    local.run(backlog);
    while (backlog.resume()) {
      pausesLeft--;
      refreshMeanwhile(requireNonNull(pauses));
      local.run(backlog);
    }
  }

  /** Doubts nodes afresh, whatever this sweep has found out about them. */
  private void admit(Set<Guid> nodes) {
    nodes.stream()
        .flatMap(guid -> Stream.ofNullable(map.node(guid)))
        .forEach(node -> node.endpoints.forEach(Endpoint::beginWalk));
    doubts.addAll(nodes);
  }

  private void refreshMeanwhile(Pauses pauses) throws FabricException {
    admit(pauses.nodes());
    Explorer.KnownCables before =
        explorer.treat(walking ? Explorer.KnownCables.POSTPONED : Explorer.KnownCables.PROBED);
    settle(pauses);
    explorer.treat(before);
    confirmOwnEnd();
    // A sample that is published after a drop must have counted it.
    for (MappedPort port : map.ports(port -> port.relinked)) {
      port.relinked = false;
      counters.repeat(port);
    }
    for (Endpoint endpoint : map.endpoints()) {
      endpoint.shaky = false;
      endpoint.lostCables = 0;
    }
    pauses.settled();
  }

  @Override
  public void refresh(Set<Guid> nodes, Pauses pauses) throws FabricException {
    explorer.onRead(managers::askUnlessSilent);
    doubts.addAll(nodes);
    settle(pauses);
    end();
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> wanted) throws FabricException {
    CounterReset reset = new CounterReset(local, map, client, lids, wanted);
    List<Endpoint> unconfirmed = reset.clearRemaining();
    if (!unconfirmed.isEmpty()) {
      unconfirmed.forEach(doubts::add);
      settle();
      reset.clearRemaining();
    }
    end();
    map.samples().commit();
    return reset.outcomes();
  }

  @Override
  public @Nullable RefusedException setEnabled(PortId id, boolean enabled) throws FabricException {
    MappedPort port = map.port(id);
    if (port == null || !port.node().isSwitch()) {
      return new RefusedException(id + " is not a port of a switch that can be reached");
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

  /**
   * Switches often die together. A refresh that waits for a silent switch therefore takes on the
   * refreshes that are queued, so that all share one timeout.
   */
  private void settle(Pauses pauses) throws FabricException {
    AtomicBoolean joined = new AtomicBoolean();
    doubtOriginIfMoved();
    settler.settle(
        () -> {
          if (doubts.switchSilent() && pauses.wanted() && !joined.getAndSet(true)) {
            admit(pauses.nodes());
          }
        });
    doubtLidsIfAnyMoved();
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

  private void finishCounters(@Nullable Pauses pauses) throws FabricException {
    if (serving) {
      counters.finish();
      work(pauses);
    }
    settler.settle();
  }

  private void end() throws FabricException {
    confirmOwnEnd();
    if (local.keys().fromDirectory()) {
      map.ports(port -> port.unresponsive).forEach(local.keys()::noteSilence);
    }
    map.prune();
  }

  /** Fails if we have lost our own way in, since then the map says nothing about the fabric. */
  private void confirmOwnEnd() throws FabricException {
    local.reread();
    if (activeAtStart && !local.facts().active()) {
      throw local.linkLost();
    }
    Endpoint origin = map.origin();
    if (!origin.node.isSwitch() && origin.ports.get(0).keyless) {
      throw new FabricException(
          "the M_Key of the switch behind "
              + local.label()
              + " is not known: "
              + local.keys().advice());
    }
    if (!origin.complete
        || (!origin.node.isSwitch() && origin.ports.stream().allMatch(port -> port.peer == null))) {
      throw local.smpsIgnored(
          "nothing answers behind "
              + local.label()
              + ": check the switch that it is cabled to, and "
              + local.keys().advice());
    }
    map.ports(port -> port.unresponsive || port.loose())
        .forEach(port -> port.unresponsive = port.loose() && map.leadsOn(port));
  }
}
