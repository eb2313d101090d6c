package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Mad;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNetwork;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.infiniband.transport.HostPort;
import io.fabricbeans.infiniband.transport.MadAddress;
import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.MadTransport;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NoticeSource;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/** A source on the built-in simulator. */
final class Rig implements AutoCloseable {
  /** Three spines, four leaves and twelve hosts. We are on host 1, and the master on leaf 1. */
  static final FatTree TREE = FatTree.of(3, 4, 3);

  final Simulator sim;

  /** The MADs of ours that never leave the port. */
  volatile BiPredicate<Mad, MadAddress> losing = (mad, to) -> false;

  List<CounterGroup> groups = CounterGroup.ALL;

  /** How far the source's clock is ahead. */
  volatile Duration skipped = Duration.ZERO;

  private InfinibandSettings settings = InfinibandSettings.DEFAULT;
  private FabricSource source;

  Rig() {
    this(TREE.topology());
  }

  Rig(Topology topology) {
    sim = new Simulator(topology);
  }

  static InfinibandSettings limited(MadLimits limits) {
    return InfinibandSettings.DEFAULT.withLimits(limits);
  }

  static InfinibandSettings keyed(long mKey, int pKey, Integer serviceLevel) {
    return InfinibandSettings.DEFAULT.withMKey(mKey).withPKey(pKey).withServiceLevel(serviceLevel);
  }

  /** Closes the source, so that the next sweep opens one with these settings. */
  Rig with(InfinibandSettings other) {
    close();
    settings = other;
    return this;
  }

  FabricSource source() throws FabricException {
    if (source == null) {
      source = open();
    }
    return source;
  }

  private FabricSource open() throws FabricException {
    HostPort port = sim.list().get(0);
    MadScheduler scheduler = new MadScheduler(new Lossy(sim.open(port)), port, settings.limits());
    return new InfinibandSource(
        scheduler, settings, NoticeSource.Reach.ALL, () -> Instant.now().plus(skipped), groups);
  }

  private final class Lossy extends ForwardingTransport {

    Lossy(MadTransport real) {
      super(real);
    }

    @Override
    public void send(Mad mad, MadAddress to, int timeoutMillis) throws FabricException {
      if (!losing.test(mad, to)) {
        super.send(mad, to, timeoutMillis);
      }
    }
  }

  Survey discover() throws FabricException {
    return source().discover(count -> {});
  }

  Survey poll(Guid... watched) throws FabricException {
    return source().poll(Set.of(watched), Set.of());
  }

  Survey refresh(Guid... nodes) throws FabricException {
    return source().refresh(Set.of(nodes));
  }

  /** What a source with no memory finds. */
  Survey freshDiscovery() throws FabricException {
    try (FabricSource fresh = open()) {
      return fresh.discover(count -> {});
    }
  }

  SimulatedNetwork.Requests requests() {
    return sim.network().requests();
  }

  static Set<PortId> linkedPorts(Topology topology) {
    return topology
        .ports()
        .filter(port -> port.link().up())
        .map(Port::id)
        .collect(Collectors.toSet());
  }

  @Override
  public void close() {
    if (source != null) {
      source.close();
      source = null;
    }
  }
}
