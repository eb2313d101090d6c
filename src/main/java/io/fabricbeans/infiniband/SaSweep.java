package io.fabricbeans.infiniband;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One discovery, poll or refresh that sends no SMP. A silent subnet administrator never takes a
 * node from the map: the sweep keeps what was known, or fails.
 */
final class SaSweep implements SweepSteps {
  private final LocalEnd local;
  private final FabricMap map;
  private final SaView view;
  private final SaManagers managers;
  private final CounterClient client;
  private final PendingRereads doubts;
  private final CounterPass counters;
  private final LidCheck lids;

  /** Begins a sweep, or fails if our port is of no use. */
  SaSweep(
      Sweep.Kind kind,
      LocalEnd local,
      FabricMap map,
      SaView view,
      SaManagers managers,
      CounterClient client)
      throws FabricException {
    this.local = local;
    this.map = map;
    this.view = view;
    this.managers = managers;
    this.client = client;
    doubts = new PendingRereads(map);
    counters =
        new CounterPass(
            local, map, client, doubts, new RetryBudget(local, map, doubts, false), kind);
    lids = new LidCheck(local, map);
    local.reread();
    map.beginSweep();
    client.beginSweep();
  }

  @Override
  public Map<PortId, CounterSample> discover(IntConsumer progress, Sweep.Pauses pauses)
      throws FabricException {
    try {
      managers.probe();
      view.readAll();
    } catch (SaTables.NoAnswer silence) {
      throw failure(silence);
    }
    managers.pollAnswered();
    managers.read();
    managers.readIpoibGroups();
    show();
    progress.accept(map.nodes().size());
    map.endpoints().forEach(endpoint -> endpoint.lidInDoubt = false);
    readCounters();
    lids.confirmSamples();
    return commit();
  }

  /** A manager that is routing answers late, so one poll may go without it. */
  @Override
  public @Nullable Map<PortId, CounterSample> poll(
      Set<Guid> watched, Set<PortId> vacant, Sweep.Pauses pauses) throws FabricException {
    try {
      managers.probe();
      managers.read();
      Set<Integer> known = view.takeSecondLooks();
      known.addAll(lidsOf(Stream.concat(watched.stream(), vacant.stream().map(PortId::node))));
      reread(known);
      readCounters();
      Set<Integer> doubted =
          lidsOf(
              Stream.concat(
                      doubts.endpoints.stream(), doubts.ports.stream().map(port -> port.endpoint))
                  .filter(this::newlyDoubted)
                  .map(endpoint -> endpoint.node.guid));
      view.doubt(doubted);
      reread(doubted);
      managers.pollAnswered();
    } catch (SaTables.NoAnswer silence) {
      if (!managers.firstSilence()) {
        throw failure(silence);
      }
      client.administratorIsSilent();
    }
    readCounters();
    return lids.confirmSamples().isEmpty() && !map.lidMoved() ? commit() : null;
  }

  @Override
  public void refresh(Set<Guid> nodes, Sweep.Pauses pauses) throws FabricException {
    Set<Integer> doubted = lidsOf(nodes.stream());
    view.doubt(doubted);
    try {
      reread(doubted);
    } catch (SaTables.NoAnswer busy) {
      System.getLogger(SaSweep.class.getName())
          .log(System.Logger.Level.DEBUG, "left for the next poll", busy);
    }
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> wanted) throws FabricException {
    CounterReset reset = new CounterReset(local, map, client, lids, wanted);
    reset.clearRemaining();
    map.samples().commit();
    return reset.outcomes();
  }

  @Override
  public RefusedException setEnabled(PortId id, boolean enabled) {
    return new RefusedException(
        "switching a port takes SMPs, and this fabric is read from its subnet administrator");
  }

  /** A partition may bar every counter request. That must not become a query for every node. */
  private boolean newlyDoubted(Endpoint endpoint) {
    return endpoint.answeredAtLid
        || endpoint.ports.stream().anyMatch(port -> map.samples().trusted(port) != null);
  }

  private void reread(Set<Integer> doubted) throws FabricException, SaTables.NoAnswer {
    view.reread(doubted);
    show();
  }

  private void show() {
    view.showIn(map, local.facts().lid());
  }

  private void readCounters() throws FabricException {
    // What was silent once in this sweep is not asked again.
    map.endpoints()
        .forEach(endpoint -> endpoint.aside = endpoint.visited && !endpoint.answeredAtLid);
    counters.finish();
    local.run((smps, others) -> others && counters.readNext());
  }

  private Map<PortId, CounterSample> commit() throws FabricException {
    local.reread();
    return map.samples().commit();
  }

  private Set<Integer> lidsOf(Stream<Guid> nodes) {
    return nodes
        .flatMap(guid -> Stream.ofNullable(map.node(guid)))
        .flatMap(node -> node.endpoints.stream())
        .flatMap(endpoint -> Stream.ofNullable(endpoint.lid()))
        .map(Lid::value)
        .collect(Collectors.toSet());
  }

  private FabricException failure(SaTables.NoAnswer silence) {
    return new FabricException(
        local.label() + ": the subnet administrator " + silence.getMessage());
  }
}
