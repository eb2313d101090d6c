package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.physical.Inspector;
import io.fabricbeans.infiniband.transport.MadScheduler;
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
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.RefusedException;
import io.fabricbeans.model.RequestRecord;
import io.fabricbeans.model.ResetOutcome;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.SwitchTables;
import io.fabricbeans.model.TableQuery;
import io.fabricbeans.model.TableReadings;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A subnet, seen through one local port. Each request of the monitor becomes a sweep or a slow
 * reading.
 */
final class InfinibandSource implements FabricSource {
  private final SharedPort port;
  private final MadScheduler scheduler;
  private final NoticeSource.Reach reach;
  private final FabricMap map;
  private final LocalEnd local;
  private final ManagerReader managers;
  private final SaView view;
  private final SaManagers saManagers;
  private final TopologyBuilder topologies;
  private final LinkDecoder links = new LinkDecoder();
  private final CounterClient client;
  private final LossTrials losses;
  private final Inspector inspector;
  private final TableReader tables;
  private @Nullable Refreshes refreshes;
  private @Nullable Management lastManagement;

  InfinibandSource(
      MadScheduler scheduler,
      InfinibandSettings settings,
      NoticeSource.Reach reach,
      InstantSource clock,
      List<CounterGroup> groups) {
    this.scheduler = scheduler;
    port = new SharedPort(scheduler);
    this.reach = reach;
    map = new FabricMap(settings.maxHops());
    local = new LocalEnd(scheduler, settings, map, clock);
    managers = new ManagerReader(local, map);
    view = new SaView(new SaTables(local, links));
    saManagers = new SaManagers(local, view);
    topologies = new TopologyBuilder(map);
    client = new CounterClient(local, clock, groups);
    losses = new LossTrials(local, map);
    inspector = new Inspector(scheduler, settings.limits(), clock);
    tables = new TableReader(scheduler, local, map);
  }

  @Override
  public Survey discover(IntConsumer progress) throws FabricException {
    SharedPort.Work<Map<PortId, CounterSample>> discovery =
        () -> begin(Sweep.Kind.DISCOVERY).discover(progress, new Pauses());
    return survey(
        () -> {
          try {
            return discovery.run();
          } catch (FabricException bySmps) {
            if (lastManagement != null || !local.fallBackToAdministrator()) {
              throw bySmps;
            }
            try {
              return discovery.run();
            } catch (FabricException alsoByAdministrator) {
              bySmps.addSuppressed(alsoByAdministrator);
              throw bySmps;
            }
          }
        });
  }

  @Override
  public Survey poll(Set<Guid> watched, Set<PortId> vacant) throws FabricException {
    return survey(
        () -> {
          Map<PortId, CounterSample> samples =
              begin(Sweep.Kind.POLL).poll(watched, vacant, new Pauses());
          return samples != null
              ? samples
              : begin(Sweep.Kind.DISCOVERY).discover(count -> {}, new Pauses());
        });
  }

  @Override
  public Survey refresh(Set<Guid> nodes) throws FabricException {
    return survey(
        () -> {
          begin(Sweep.Kind.REFRESH).refresh(nodes, new Pauses());
          return Map.of();
        });
  }

  @Override
  public Map<PortId, ResetOutcome> reset(Map<PortId, Set<Counter>> counters)
      throws FabricException {
    return port.use(() -> begin(Sweep.Kind.REFRESH).reset(counters));
  }

  @Override
  public void setEnabled(PortId switchPort, boolean enabled)
      throws RefusedException, FabricException {
    Optional<RefusedException> refusal =
        port.use(
            () -> Optional.ofNullable(begin(Sweep.Kind.REFRESH).setEnabled(switchPort, enabled)));
    if (refusal.isPresent()) {
      throw refusal.get();
    }
  }

  @Override
  public Readings inspect(Set<PortId> targets, boolean insist, Predicate<ModelAndFirmware> allowed)
      throws FabricException {
    if (!local.sendsSmps()) {
      return Readings.NONE;
    }
    Inspector.Round round =
        port.use(() -> inspector.begin(MappedDevice.of(targets, map, local), insist, allowed));
    port.useInTurns(round::over, round::advance);
    return round.readings();
  }

  @Override
  public TableReadings tables(TableQuery query, Map<Guid, SwitchTables> known, boolean inHaste)
      throws FabricException {
    TableReader.Round round = port.use(() -> tables.begin(query, known, inHaste));
    port.useInTurns(round.chains::over, round.chains::advance);
    return port.use(round::readings);
  }

  @Override
  public @Nullable Integer forwarding(Guid switchGuid, Lid destination) throws FabricException {
    return port.use(
            () -> {
              Endpoint endpoint = map.endpointOf(PortId.ofNode(switchGuid));
              return Optional.ofNullable(
                  endpoint == null
                      ? null
                      : new ForwardingReader(local, endpoint, destination).read());
            })
        .orElse(null);
  }

  @Override
  public void inspectInHaste() {
    inspector.hurry();
  }

  @Override
  public boolean asksTheNodes() {
    return local.sendsSmps();
  }

  @Override
  public void giveWayTo(Refreshes waiting) {
    refreshes = waiting;
  }

  @Override
  public List<String> limits() {
    return local.limits();
  }

  @Override
  public List<RequestRecord> requests() {
    return port.evenIfClosed(
        () -> scheduler.log().records(map.nodes().stream().map(node -> node.target)));
  }

  private final class Pauses implements Sweep.Pauses {
    private long sentBefore;

    @Override
    public boolean wanted() {
      return refreshes != null && refreshes.waiting();
    }

    @Override
    public Set<Guid> nodes() {
      sentBefore = statistics().sent();
      return requireNonNull(refreshes).take();
    }

    /** The sweep has not heard all the managers yet, so they are given as they last were. */
    @Override
    public void settled() throws FabricException {
      requireNonNull(refreshes)
          .done(surveyOf(Map.of(), requireNonNull(lastManagement), sentBefore));
    }
  }

  private SweepSteps begin(Sweep.Kind kind) throws FabricException {
    return local.sendsSmps()
        ? new Sweep(kind, local, map, managers, links, client, losses)
        : new SaSweep(kind, local, map, view, saManagers, client);
  }

  private Survey survey(SharedPort.Work<Map<PortId, CounterSample>> sweep) throws FabricException {
    return port.use(
        () -> {
          long sentBefore = statistics().sent();
          Map<PortId, CounterSample> samples = sweep.run();
          lastManagement = local.sendsSmps() ? managers.management() : saManagers.management();
          return surveyOf(samples, lastManagement, sentBefore);
        });
  }

  private Survey surveyOf(
      Map<PortId, CounterSample> samples, Management management, long sentBefore) {
    return new Survey(
        topologies.build(),
        samples,
        management,
        statistics().sent() - sentBefore,
        null,
        losses.lossy(),
        client.ticks());
  }

  @Override
  public NoticeSource subscribe(Consumer<Notice> sink) {
    Subscription subscription = new Subscription(scheduler, local, reach, sink, System::nanoTime);
    subscription.keepUp(port);
    return subscription;
  }

  @Override
  public MadStatistics statistics() {
    return scheduler.statistics();
  }

  /** Any thread may close the source, which ends a sweep that is under way. */
  @Override
  public void close() {
    port.close();
  }
}
