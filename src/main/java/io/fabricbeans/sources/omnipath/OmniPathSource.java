package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.MadStatistics;
import io.fabricbeans.model.Management;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Notice;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchCosts;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.WaitTick;
import io.fabricbeans.sources.omnipath.records.CountersRecord;
import io.fabricbeans.sources.omnipath.records.MadStatus;
import io.fabricbeans.sources.omnipath.records.ManagerRecord;
import io.fabricbeans.sources.omnipath.records.ManagerTable;
import io.fabricbeans.sources.omnipath.records.Struct;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An Omni-Path fabric as its manager knows it. Nothing is asked of the nodes themselves, and the
 * manager hands out whole tables, so every kind of sweep reads the whole topology.
 */
public final class OmniPathSource implements FabricSource {
  private static final int ATTEMPTS_AT_CONSISTENCY = 3;

  private final ManagerSession session;
  private final InstantSource clock;
  private final LidMoves moves = new LidMoves();
  private final ImageReader images;
  private final CableReader cables;

  /** Held to use the session. It is fair, so a sweep waits for one node's cables at most. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final AtomicBoolean costsChanged = new AtomicBoolean();
  private Topology topology = Topology.EMPTY;
  private ImageReader.@Nullable Copy counters;
  private @Nullable NoticeSource notices;
  private volatile @Nullable CostMatrix costs;

  /** Takes over the session. */
  public OmniPathSource(ManagerSession session, InstantSource clock) {
    this.session = session;
    this.clock = clock;
    this.images = new ImageReader(session, clock, moves);
    this.cables = new CableReader(session, clock);
  }

  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    costsChanged.set(true);
    Survey survey = sweep(true);
    progress.accept(survey.topology().nodes().size());
    return survey;
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    return sweep(true);
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return sweep(false);
  }

  /**
   * Only the manager's running totals can be cleared. The samples are of the hardware's values, so
   * they are the same before and after.
   */
  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> request) throws FabricException {
    lock.lock();
    try {
      return clearAll(request);
    } finally {
      lock.unlock();
    }
  }

  /** The manager's records have the identity of each cable whose link is up, and no firmware. */
  @Override
  public Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException {
    Map<PortId, PortReading> ports = new HashMap<>();
    Set<Lid> asked = new HashSet<>();
    long requests = 0;
    for (PortId id : targets) {
      lock.lock();
      try {
        Port port = topology.port(id);
        Lid lid = port == null || !port.link().up() ? null : port.address().lid();
        if (lid != null && asked.add(lid)) {
          long sentBefore = statistics().sent();
          ports.putAll(cables.read(id.node(), lid.value(), insist));
          requests += statistics().sent() - sentBefore;
        }
      } finally {
        lock.unlock();
      }
    }
    ports.keySet().removeIf(id -> id.isNode() || !targets.contains(id));
    return new Readings(Map.of(), ports, requests, Set.of());
  }

  private Map<PortId, ResetOutcome> clearAll(Map<PortId, Set<Counter>> request)
      throws FabricException {
    Map<PortId, Integer> lids = readTables().linkedPorts();
    lids.keySet().retainAll(request.keySet());
    ImageReader.Copy copy = images.read(lids, null);
    Map<PortId, ResetOutcome> outcomes = new HashMap<>();
    for (Map.Entry<PortId, Set<Counter>> each : request.entrySet()) {
      Integer lid = lids.get(each.getKey());
      CounterSample sample = copy.samples().get(each.getKey());
      outcomes.put(
          each.getKey(),
          lid == null
              ? new ResetOutcome.Failed("it is down")
              : sample == null
                  ? new ResetOutcome.Failed("the performance manager has no counters of it")
                  : clear(lid, each.getKey().number(), each.getValue(), sample));
    }
    return outcomes;
  }

  @Override
  public void setEnabled(PortId switchPort, boolean enabled) throws RefusedException {
    throw new RefusedException(
        "an Omni-Path fabric is read through its manager, which takes no orders for ports: use"
            + " opaportconfig "
            + (enabled ? "enable" : "disable"));
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    NoticeSource source =
        session.subscribe(
            notice -> {
              if (notice.kind() == TrapKind.COST_MATRIX_CHANGE) {
                costsChanged.set(true);
              }
              sink.accept(notice);
            });
    notices = source;
    return source;
  }

  @Override
  public @Nullable SwitchCosts switchCosts() {
    return costs;
  }

  @Override
  public MadStatistics statistics() {
    return session.statistics();
  }

  @Override
  public void close() {
    session.close();
  }

  private Survey sweep(boolean withCounters) throws FabricException {
    lock.lock();
    try {
      return survey(withCounters);
    } finally {
      lock.unlock();
    }
  }

  private Survey survey(boolean withCounters) throws FabricException {
    long sentBefore = statistics().sent();
    FabricTables tables = readTables();
    // Ahead of the counters, which take long, so that the LIDs in it are still those of the tables.
    readCosts(tables);
    Management management = readManagers(tables.owners());
    ImageReader.Copy copy = withCounters ? images.read(tables.linkedPorts(), counters) : counters;
    counters = copy;
    topology =
        tables.topology(topology, copy == null ? Map.of() : copy.qualities(), session.localPort());
    long mads = statistics().sent() - sentBefore;
    if (!withCounters || copy == null) {
      return new Survey(topology, Map.of(), management, mads, null, Set.of(), ticks());
    }
    Map<PortId, CounterSample> samples = new HashMap<>(copy.samples());
    samples.keySet().removeIf(id -> topology.port(id) == null);
    return new Survey(topology, samples, management, mads, copy.image(), Set.of(), ticks());
  }

  private List<WaitTick.OfModel> ticks() {
    return topology.nodes().values().stream()
        .map(node -> ModelAndFirmware.anyOf(node.hardware()))
        .distinct()
        .map(model -> new WaitTick.OfModel(model, WaitTick.FLIT))
        .toList();
  }

  private FabricTables readTables() throws FabricException {
    for (int attempt = 1; ; attempt++) {
      FabricTables tables =
          new FabricTables(
              required(ManagerTable.NODES),
              required(ManagerTable.PORTS),
              table(ManagerTable.LINKS));
      if (tables.consistent() || attempt == ATTEMPTS_AT_CONSISTENCY) {
        moves.see(tables.owners(), clock.instant());
        return tables;
      }
    }
  }

  private void readCosts(FabricTables tables) throws FabricException {
    Map<Integer, PortId> owners = tables.owners();
    boolean toldOfChanges =
        notices != null
            && notices.reach() != NoticeSource.Reach.HINTS
            && notices.health().working();
    boolean due = costsChanged.getAndSet(false) || !toldOfChanges || costs == null;
    if (owners.values().stream().noneMatch(owner -> owner.isNode())) {
      // Asked for the costs of no switches, the manager keeps a lock and never sweeps again.
      costs = null;
    } else if (due) {
      try {
        costs = new CostMatrix(session.table(ManagerTable.COSTS), owners);
      } catch (DeclinedException e) {
        // No manager sets the capability bit, so a refusal is the only sign that it keeps none.
        costs = null;
      }
    }
  }

  private Management readManagers(Map<Integer, PortId> owners) throws FabricException {
    long start = System.nanoTime();
    List<Struct> table = table(ManagerTable.MANAGERS);
    Duration latency = Duration.ofNanos(System.nanoTime() - start);
    List<SubnetManager> managers = new ArrayList<>();
    for (Struct each : table) {
      int lid = each.get(ManagerRecord.LID);
      int state = each.get(ManagerRecord.STATE);
      PortId owner = owners.get(lid);
      if (owner != null && state < SubnetManager.State.BY_CODE.size()) {
        managers.add(
            new SubnetManager(
                each.guid(ManagerRecord.PORT_GUID),
                owner.node(),
                new Lid(lid),
                SubnetManager.State.BY_CODE.get(state),
                each.get(ManagerRecord.PRIORITY),
                each.getLong(ManagerRecord.ACTIVITY)));
      }
    }
    return new Management(managers, latency, true);
  }

  /** A manager always knows its own node, so an empty table is no picture of the fabric. */
  private List<Struct> required(ManagerTable table) throws FabricException {
    List<Struct> records = table(table);
    if (records.isEmpty()) {
      throw new FabricException(
          "the fabric manager behind "
              + session.label()
              + " lists no "
              + name(table)
              + ": wait for its first sweep to end");
    }
    return records;
  }

  private List<Struct> table(ManagerTable table) throws FabricException {
    try {
      return session.table(table);
    } catch (DeclinedException e) {
      if (e.status() == MadStatus.NO_RECORDS) {
        return List.of();
      }
      throw new FabricException(
          "the fabric manager behind "
              + session.label()
              + " does not list the "
              + name(table)
              + " ("
              + e.getMessage()
              + "): check that a master is running",
          e);
    }
  }

  private ResetOutcome clear(int lid, int port, Set<Counter> which, CounterSample sample)
      throws FabricException {
    int mask = CountersRecord.clearMask(which);
    try {
      if (mask != 0) {
        session.clear(lid, port, mask);
      }
      return new ResetOutcome.Cleared(sample, sample);
    } catch (DeclinedException e) {
      return new ResetOutcome.Failed("the performance manager refused: " + e.getMessage());
    }
  }

  private static String name(ManagerTable table) {
    return table.name().toLowerCase(Locale.ROOT);
  }
}
