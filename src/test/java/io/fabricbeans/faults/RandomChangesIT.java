package io.fabricbeans.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Width;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A long life in a short time. */
class RandomChangesIT {
  private static final FatTree TREE = FatTree.of(3, 5, 4);
  private static final int SWEEPS = 2000;

  /** The log of recent events is still filling at halfway, by about a megabyte. */
  private static final long HEAP_SLACK = 4 << 20;

  /** Clients that earlier tests left in this JVM may open a thread or a socket at any time. */
  private static final int OTHERS = 8;

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Simulator sim = new Simulator(TREE.topology());
  private final List<Link> cables =
      TREE.topology().links().filter(link -> !link.first().equals(TREE.hostPort(1))).toList();
  private final List<PortId> managerPorts =
      List.of(new PortId(TREE.leaf(1), 0), TREE.hostPort(2), TREE.hostPort(9));
  private final Deque<Runnable> repairs = new ArrayDeque<>();

  private record Usage(long heap, int threads, long descriptors, int beans) {
    static Usage of(LiveWatch watch) {
      return new Usage(
          LiveWatch.liveHeap(),
          ManagementFactory.getThreadMXBean().getThreadCount(),
          ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
              .getOpenFileDescriptorCount(),
          watch.server.getMBeanCount());
    }
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private PortId anyPort() {
    Link cable = any(cables);
    return random.nextBoolean() ? cable.first() : cable.second();
  }

  /** Picks one change now, to happen later. A fault is repaired a few changes on. */
  private Runnable nextChange() {
    if (repairs.size() > 4) {
      return repairs.remove();
    }
    SimulatedPort port = sim.port(anyPort());
    PortId other = anyPort();
    PortId manager = any(managerPorts);
    SimulatedNode node =
        sim.node(
            random.nextBoolean()
                ? TREE.spine(1 + random.nextInt(3))
                : TREE.leaf(2 + random.nextInt(4)));
    return switch (random.nextInt(10)) {
      case 0, 1 -> fault(port::unlink, port::relink);
      case 2 -> fault(port::stickInInit, port::unstick);
      case 3 ->
          fault(
              () -> port.trainAt(new LinkRate(Width.X1, Speed.HDR)),
              () -> port.trainAt(TREE.rate()));
      case 4 -> fault(node::unlink, node::relink);
      case 5 -> fault(() -> node.silent(true), () -> node.silent(false));
      case 7 -> () -> port.swapLidWith(other);
      case 8 -> () -> port.assignLid(0, 0);
      case 6 -> () -> sim.managers().takeOver(manager);
      default ->
          () -> {
            sim.managers().start(manager, 1, SubnetManager.State.STANDBY);
            sim.managers().takeOver(manager);
          };
    };
  }

  private Runnable fault(Runnable fault, Runnable repair) {
    repairs.add(repair);
    return fault;
  }

  @Test
  void nothingGrowsAndTheLastSnapshotEqualsAFreshDiscovery() throws Exception {
    managerPorts.stream()
        .skip(1)
        .forEach(port -> sim.managers().start(port, 0, SubnetManager.State.STANDBY));
    List<PortId> linked =
        TREE.topology().ports().filter(port -> port.peer() != null).map(Port::id).toList();
    linked.forEach(port -> sim.port(port).set(Counter.RCV_PACKETS, random.nextLong(1L << 40)));
    try (LiveWatch watch = new LiveWatch(sim)) {
      int beans = watch.server.getMBeanCount();
      Usage halfway = null;
      for (int sweep = 1; sweep <= SWEEPS; sweep++) {
        linked.forEach(port -> sim.port(port).add(Counter.RCV_PACKETS, random.nextInt(1000)));
        nextChange().run();
        watch.skip(Duration.ofSeconds(10));
        watch.sweep(sweep % 10 == 0, 1 + random.nextInt(50), nextChange());
        halfway = sweep == SWEEPS / 2 ? Usage.of(watch) : halfway;
      }
      Usage end = Usage.of(watch);

      assertThat(end.heap).isLessThan(halfway.heap + HEAP_SLACK);
      assertThat(end.threads).isLessThanOrEqualTo(halfway.threads + OTHERS);
      assertThat(end.descriptors).isLessThanOrEqualTo(halfway.descriptors + OTHERS);
      assertThat(end.beans).isEqualTo(beans);
      assertThat(sim.openTransports()).isOne();
      assertThat(sim.network().requests().sets()).isZero();
      assertThat(watch.fabric().sweep().topology()).isEqualTo(watch.freshDiscovery());
    }
  }
}
