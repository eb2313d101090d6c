package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Limits;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.health.checks.Verdicts;
import io.fabricbeans.health.findings.Coverage;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.infiniband.sim.SimulatedPort;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.TrapKind;
import io.fabricbeans.model.Width;
import io.fabricbeans.snapshot.baseline.Selection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * A day of a cluster of real devices: hosts reboot in silenced batches, the manager reroutes, MADs
 * and traps are lost, and one fault after another is planted and mended. {@code -Dseed=N} gives
 * another day.
 */
@Tag("slow")
class OneDayTest {
  private static final FatTree TREE = FatTree.of(4, 6, 6).at(new LinkRate(Width.X4, Speed.NDR));
  private static final Duration POLL = Duration.ofSeconds(30);
  private static final int POLLS_A_DAY = 2880;
  private static final int POLLS_UNTIL_MENDED = 20;

  /**
   * A fault, the words of its finding, and what is done at its start, at each poll and at its end.
   */
  private record Fault(String finding, Runnable plant, Runnable goOn, Runnable mend) {
    Fault(String finding, Runnable plant, Runnable mend) {
      this(finding, plant, () -> {}, mend);
    }
  }

  private final long seed = Long.getLong("seed", 1);
  private final Random random = new Random(seed);
  private final Watch watch = new Watch(TREE.ofRealDevices());
  private final Simulator sim = watch.sim;
  private final int leaf = 2 + random.nextInt(3);
  private final int host = (leaf - 1) * 6 + 1 + random.nextInt(6);
  private final PortId uplink = TREE.uplink(leaf, 1 + random.nextInt(4));
  private final SimulatedPort up = sim.port(uplink);
  private final SimulatedPort down = sim.port(TREE.downlink(host));
  private final SimulatedNode theLeaf = sim.node(TREE.leaf(leaf));
  private final String upName = "leaf0" + leaf + "[" + uplink.number() + "] <-> ";
  private final String hostName = "node%04d".formatted(host);
  private final PortId spare = new PortId(TREE.leaf(leaf), 11);
  private final PortId master = sim.managers().ports().get(0);
  private final List<SimulatedNode> rack =
      IntStream.rangeClosed(7, 16).mapToObj(TREE::host).map(sim::node).toList();
  private final Runnable nothing = () -> {};
  private final Runnable adapterErrors = () -> down.peer().add(Counter.SYMBOL_ERRORS, 7);
  private final Map<String, String> seen = new TreeMap<>();
  private final Map<Integer, List<Runnable>> due = new HashMap<>();
  private int polls;

  @AfterEach
  void stop() {
    watch.close();
  }

  @Test
  void eachPlantedFaultGivesOneFindingAndNothingElseGivesAny() {
    // Leaves 5 and 6 are two rails of the hosts that reboot. Faults are planted elsewhere.
    IntStream.rangeClosed(25, 30)
        .forEach(host -> sim.node(TREE.host(host + 6)).describeAs("node00" + host + " mlx5_1"));
    watch.withLog().start();
    sim.network().loss(0.01, seed);
    List<Fault> faults = faults();
    Collections.shuffle(faults, random);
    int turn = POLLS_A_DAY / faults.size();

    for (Fault fault : faults) {
      seen.clear();
      fault.plant().run();
      for (int poll = 0; poll < turn; poll++) {
        if (poll < POLLS_UNTIL_MENDED) {
          fault.goOn().run();
        } else if (poll == POLLS_UNTIL_MENDED) {
          fault.mend().run();
        }
        routine();
        look();
      }
      assertThat(seen.values())
          .as("seed %d, by poll %d", seed, polls)
          .singleElement()
          .asString()
          .contains(fault.finding());
      assertThat(findings()).as("after '%s' was mended", fault.finding()).isEmpty();
    }
    assertThat(watch.events("silence.expired")).hasSizeGreaterThan(10);
    assertThat(watch.events("node.vanished")).hasSizeGreaterThan(100);
  }

  private List<Fault> faults() {
    return new ArrayList<>(
        List.of(
            new Fault(
                upName,
                () -> {
                  up.unlink();
                  trap(uplink);
                },
                () -> {
                  up.relink();
                  trap(uplink);
                }),
            new Fault(
                "flapping",
                nothing,
                () -> {
                  up.unlink();
                  up.relink();
                },
                nothing),
            new Fault("stuck in Init", down::stickInInit, down::unstick),
            new Fault(
                "1X NDR, expected 4X NDR",
                () -> down.trainAt(new LinkRate(Width.X1, Speed.NDR)),
                () -> down.trainAt(TREE.rate())),
            new Fault(
                "SymbolErrorCounter", nothing, () -> up.add(Counter.SYMBOL_ERRORS, 7), nothing),
            new Fault("+14 at " + hostName, nothing, adapterErrors, nothing),
            new Fault(
                "PortXmitDiscards", nothing, () -> down.add(Counter.XMIT_DISCARDS, 70), nothing),
            new Fault(
                "switch leaf0" + leaf + ", and behind it 6 hosts",
                theLeaf::unlink,
                theLeaf::reboot),
            new Fault("switch leaf0" + leaf + ": all its links", theLeaf::reboot, theLeaf::reboot),
            new Fault(
                hostName + " mlx5_0[1]: went down for a moment",
                () -> {
                  down.unlink();
                  down.relink();
                },
                nothing),
            new Fault("host " + hostName, down::unlink, down::relink),
            new Fault(
                "10 hosts (node[0007-0016]): missing",
                () -> rack.forEach(SimulatedNode::unlink),
                () -> rack.forEach(SimulatedNode::reboot)),
            new Fault(
                "moved",
                () -> down.moveCableTo(spare),
                () -> {
                  sim.port(spare).moveCableTo(TREE.downlink(host));
                  watch.sweep();
                  watch.call("acceptBaseline", hostName);
                }),
            new Fault("loses management packets", () -> theLeaf.loss(0.1), () -> theLeaf.loss(0)),
            new Fault(
                "over the trap threshold",
                () -> raise(10, TrapKind.LINK_INTEGRITY, 129, uplink),
                nothing),
            new Fault("bad-p-key", () -> raise(1, TrapKind.BAD_P_KEY, 257, uplink), nothing),
            new Fault(
                "its SA does not answer",
                () -> sim.managers().administratorSilent(master, true),
                () -> sim.managers().administratorSilent(master, false))));
  }

  /** What goes on all day, and is no fault. */
  private void routine() {
    due.getOrDefault(polls, List.of()).forEach(Runnable::run);
    if (polls % 96 == 40) {
      watch.call("silence", "node[0025-0030]", "20m", "kernel update");
      IntStream.rangeClosed(25, 30).forEach(host -> reboot(host, random.nextInt(4)));
    }
    if (random.nextInt(100) == 0) {
      sim.port(TREE.hostPort(2)).swapLidWith(TREE.hostPort(3));
      sim.node(TREE.spine(1 + random.nextInt(4))).busyFor(3);
    }
    sim.port(TREE.uplink(1 + random.nextInt(6), 1))
        .add(Counter.XMIT_WAIT, random.nextInt(1_000_000));
  }

  /** Off for minutes, then up under the boot firmware, then retrained by the driver. */
  private void reboot(int host, int delay) {
    int off = 4 + random.nextInt(6);
    for (int adapter : List.of(host, host + 6)) {
      PortId port = TREE.downlink(adapter);
      in(1 + delay, port, () -> sim.port(port).unlink());
      in(
          1 + delay + off,
          port,
          () -> {
            sim.port(port).add(Counter.INACTIVE_DISCARDS, random.nextInt(2000));
            sim.port(port).trainAt(new LinkRate(Width.X4, Speed.SDR));
            sim.node(TREE.host(adapter)).reboot();
            sim.port(port).add(Counter.SYMBOL_ERRORS, random.nextInt(300));
          });
      in(
          3 + delay + off,
          port,
          () -> {
            sim.port(port).trainAt(TREE.rate());
            sim.port(port).add(Counter.SYMBOL_ERRORS, random.nextInt(300));
          });
    }
  }

  private void in(int later, PortId port, Runnable change) {
    due.computeIfAbsent(polls + later, unused -> new ArrayList<>())
        .add(
            () -> {
              change.run();
              trap(port);
            });
  }

  /** The switch's trap 128, which is lost one time in four. */
  private void trap(PortId port) {
    if (random.nextInt(4) > 0) {
      long sweeps = watch.fabric().snapshot().sweeps().count();
      watch.log.raise(TrapKind.LINK_STATE_CHANGE, 128, sim.port(port).lid(), null);
      Watch.until(() -> watch.fabric().snapshot().sweeps().count() > sweeps);
    }
  }

  private void raise(int times, TrapKind kind, int number, PortId port) {
    long before = watch.fabric().traps().ledger().received();
    IntStream.range(0, times)
        .forEach(unused -> watch.log.raise(kind, number, sim.port(port).lid(), port.number()));
    Watch.until(() -> watch.fabric().traps().ledger().received() == before + times);
  }

  private void look() {
    if (++polls % 10 == 0) {
      watch.pass(POLL.minusSeconds(1));
      watch.sweep();
    } else {
      watch.pollAfter(POLL);
    }
    findings()
        .forEach(
            (identity, text) ->
                seen.merge(
                    identity,
                    text,
                    (first, later) -> first.contains(later) ? first : first + "\n" + later));
  }

  /** Every finding of every check, each host's own among them, by what makes it one finding. */
  private Map<String, String> findings() {
    Verdicts verdicts = watch.fabric().verdicts();
    Selection everyNode =
        Selection.ofNodes(watch.fabric().snapshot().inventory().baseline().nodes().keySet());
    Map<String, String> findings = new TreeMap<>();
    Consumer<Group> note = group -> findings.put(group.id(), group.text());
    for (FabricCheck check : FabricCheck.sentByDefault()) {
      verdicts.of(check).groups().forEach(note);
    }
    verdicts.node("all", everyNode, Limits.NONE).groups().stream()
        .filter(group -> group.worst().kind() == Kind.SHORT_DROP)
        .forEach(note);
    MonitorCheck.judge(
            Map.of(Watch.FABRIC, verdicts.situation()),
            List.of(),
            List.of(),
            false,
            Coverage.NONE,
            Limits.NONE)
        .groups()
        .forEach(note);
    return findings;
  }
}
