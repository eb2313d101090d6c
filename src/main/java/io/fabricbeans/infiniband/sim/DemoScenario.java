package io.fabricbeans.infiniband.sim;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PKeyTable;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The sets of faults that the demo can plant. Faults that would hide each other are kept apart. */
public enum DemoScenario {
  /** Faults of cables, switches, routes and partitions. */
  DEFAULT,
  /** Things that happen to a fabric in use, and the other roots of congestion. */
  INCIDENTS,
  /** A new cluster whose keys, manager's log and cabling sheet show that it is not finished. */
  COMMISSIONING,
  /** Faults of single planes. */
  XDR,
  /** XDR switches whose chips cannot be told apart. */
  Q3200;

  private static final FatTree TREE = FatTree.of(4, 6, 8).at(new LinkRate(Width.X4, Speed.NDR));
  private static final LinkRate ONE_NDR_LANE = new LinkRate(Width.X1, Speed.NDR);

  private static final int FLAP_SECONDS = 20;
  private static final int FLAP_DOWN_SECONDS = 3;
  private static final int DISCARDS_WHILE_DOWN = 150;
  private static final int LINK_INTEGRITY_TRAP = 129;
  private static final int BURST_TRAPS = 10;
  private static final int WORSEN_SECONDS = 10;
  private static final double FIRST_RAW_RATE = 3e-5;
  private static final double WORST_RAW_RATE = 2e-4;
  private static final int TEMPERATURE_REGISTER = 0x900A;
  private static final int MTU_2048 = 4;
  private static final int FOUR_LANES = 3;
  private static final int SECOND_GROUP = MulticastTable.FIRST_MLID + 1;

  private static final int EVERYONE = 0xFFFF;
  private static final int STORAGE = 0x8010;
  private static final int TENANT = 0x8020;

  /** The faults are in place, but nothing moves yet. */
  Demo plant() {
    XdrFabric xdr = new XdrFabric(TREE.topology());
    Topology simulated = this == XDR || this == Q3200 ? xdr.topology() : TREE.ofRealDevices();
    Demo demo = new Demo(simulated, TREE.topology());
    switch (this) {
      case DEFAULT -> {
        demo.simulator.managers().start(TREE.hostPort(48), 0, SubnetManager.State.STANDBY);
        cables(demo);
        slowHost(demo);
        physicalLayer(demo);
        routes(demo);
        blockedPartition(demo);
      }
      case INCIDENTS -> {
        incidents(demo);
        wrongPartitions(demo);
      }
      case COMMISSIONING -> demo.files.putAll(CommissioningFiles.plant(demo, TREE));
      case XDR -> planes(demo, xdr);
      case Q3200 -> {
        demo.fault(TREE.leaf(1), "and the other switches are Q3200s, whose planes are not known");
        for (Node node : simulated.nodes().values()) {
          demo.simulator.node(node.guid()).describeAs(node.description().replace("Q34", "Q32"));
        }
      }
    }
    return demo;
  }

  private static void cables(Demo demo) {
    faultyPort(demo, TREE.downlink(11), "trained at 1X").trainAt(ONE_NDR_LANE);
    faultyPort(demo, TREE.downlink(22), "is stuck in Init").stickInInit();
    demo.addErrors(TREE.uplink(4, 2));
    SimulatedPort flapping = faultyPort(demo, TREE.uplink(6, 3), "flaps, from ten seconds on");
    demo.every(FLAP_SECONDS / 2, FLAP_SECONDS, flapping::unlink);
    demo.every(
        FLAP_SECONDS / 2 + FLAP_DOWN_SECONDS,
        FLAP_SECONDS,
        () -> flapping.add(Counter.INACTIVE_DISCARDS, DISCARDS_WHILE_DOWN).relink());
    SimulatedPort storming = faultyPort(demo, TREE.uplink(3, 1), "raises a trap every second");
    Runnable trap = () -> storming.raiseTrap(LINK_INTEGRITY_TRAP);
    demo.every(1, 1, trap);
    Collections.nCopies(BURST_TRAPS, trap).forEach(demo::atBurst);
    faultyPort(demo, TREE.downlink(46), "has a smaller MTU than its host")
        .configure(MTU_2048, FOUR_LANES);
  }

  /**
   * Three hosts send to the slow one. A fourth sends elsewhere, and shares an uplink with one of
   * them.
   */
  private static void slowHost(Demo demo) {
    demo.addDiscards(TREE.downlink(35), "leads to a slow host, which holds others back");
    demo.streams.receiveAtMost(TREE.hostPort(35), 60);
    send(demo, 35, 3, 12, 27);
    send(demo, 19, 28);
  }

  private static SimulatedPort faultyPort(Demo demo, PortId port, String what) {
    demo.fault(port, what);
    return demo.simulator.port(port);
  }

  private static void send(Demo demo, int receiver, int... senders) {
    for (int sender : senders) {
      demo.streams.send(TREE.hostPort(sender), TREE.hostPort(receiver), 200);
    }
  }

  /** No classic counter shows any of these. */
  private static void physicalLayer(Demo demo) {
    SimulatedPort dying =
        faultyPort(demo, TREE.uplink(2, 4), "has a raw bit error rate that rises");
    AtomicInteger steps = new AtomicInteger();
    Runnable worsen =
        () ->
            dying.bitErrorRates(
                Math.min(FIRST_RAW_RATE * (1 + steps.getAndIncrement() / 20.0), WORST_RAW_RATE),
                0,
                0);
    worsen.run();
    demo.every(WORSEN_SECONDS, WORSEN_SECONDS, worsen);
    faultyPort(demo, TREE.downlink(7), "receives too little light on one lane").rxPower(2, -14);
    demo.fault(TREE.leaf(5), "has a failed power supply");
    demo.simulator.node(TREE.leaf(5)).supply(1, true, false);
    demo.fault(TREE.spine(3), "is too hot");
    demo.simulator.node(TREE.spine(3)).temperature(108);
  }

  /**
   * The simulator sends to host n by way of spine n % 4 + 1. No route of the daemon's own host is
   * broken, so every counter can still be read.
   */
  private static void routes(Demo demo) {
    SimulatedTables tables = demo.simulator.tables();
    demo.fault(TREE.leaf(4), "has no route to node0043");
    tables.misroute(TREE.leaf(4), TREE.host(43), FabricSource.NO_PORT);

    demo.fault(TREE.spine(4), "sends the packets for node0016 back to leaf03");
    sendUp(tables, 3, 16, 4);
    tables.misroute(TREE.spine(4), TREE.host(16), 3);

    demo.fault(TREE.leaf(2), "and leaf03 turn routes back up, which makes a credit loop");
    tables.misroute(TREE.spine(1), TREE.host(32), 2);
    sendUp(tables, 2, 32, 2);
    tables.misroute(TREE.spine(2), TREE.host(37), 3);
    sendUp(tables, 3, 37, 1);

    demo.fault(TREE.leaf(5), "sends everything by way of spine04");
    IntStream.rangeClosed(1, TREE.hosts())
        .filter(host -> !TREE.downlink(host).node().equals(TREE.leaf(5)) && host != 16 && host != 1)
        .forEach(host -> sendUp(tables, 5, host, 4));

    demo.fault(TREE.uplink(6, 1), "is cut off from a multicast group");
    Stream.of(
            TREE.downlink(2),
            TREE.downlink(4),
            TREE.downlink(5),
            TREE.uplink(1, 1),
            new PortId(TREE.spine(1), 1),
            TREE.uplink(6, 1),
            TREE.downlink(41),
            TREE.downlink(42))
        .forEach(port -> tables.multicast(port, SECOND_GROUP, true));
  }

  private static void sendUp(SimulatedTables tables, int leaf, int host, int spine) {
    tables.misroute(TREE.leaf(leaf), TREE.host(host), TREE.uplink(leaf, spine).number());
  }

  /** Every host is in a partition for storage, which one switch port does not let through. */
  private static void blockedPartition(Demo demo) {
    SimulatedTables tables = demo.simulator.tables();
    for (int host = 1; host <= TREE.hosts(); host++) {
      tables.keys(TREE.hostPort(host), List.of(EVERYONE, STORAGE));
      tables.enforce(TREE.downlink(host));
    }
    demo.fault(TREE.downlink(29), "lacks a partition of node0029");
    tables.keys(TREE.downlink(29), List.of(EVERYONE));
  }

  /** One careless edit of the manager's partitions, which the check shows as one line. */
  private static void wrongPartitions(Demo demo) {
    SimulatedTables tables = demo.simulator.tables();
    IntStream.of(41, 42, 43)
        .forEach(host -> tables.keys(TREE.hostPort(host), List.of(EVERYONE, STORAGE)));
    demo.fault(TREE.leaf(6), "has hosts that lose a partition, full membership, or all partners");
    demo.atBurst(
        () -> {
          tables.keys(TREE.hostPort(41), List.of(EVERYONE));
          tables.keys(TREE.hostPort(42), List.of(EVERYONE, STORAGE & ~PKeyTable.FULL));
          tables.keys(TREE.hostPort(44), List.of(TENANT));
        });
  }

  private static void incidents(Demo demo) {
    Simulator simulator = demo.simulator;
    demo.fault(TREE.spine(4), "loses a fifth of its packets");
    demo.atBurst(() -> simulator.node(TREE.spine(4)).loss(0.2));

    faultyPort(demo, TREE.downlink(11), "trained at 1X, which holds others back")
        .trainAt(ONE_NDR_LANE);
    send(demo, 11, 9, 10);
    demo.fault(TREE.downlink(35), "is filled by six senders, which it holds back");
    send(demo, 35, 33, 34, 36, 37, 38, 39);

    demo.fault(TREE.downlink(20), "leads to a host that takes the name node0005");
    demo.atBurst(() -> simulator.node(TREE.host(20)).describeAs("node0005 mlx5_1"));
    demo.fault(TREE.downlink(30), "leads to a host that starts a subnet manager");
    demo.atBurst(
        () -> simulator.managers().start(TREE.hostPort(30), 0, SubnetManager.State.STANDBY));

    demo.fault(TREE.spine(1), "has other firmware, which restarts when its sensors are read");
    SimulatedNode fragile = simulator.node(TREE.spine(1)).firmwareBuild(7);
    fragile.onVendorRequest(
        register -> {
          if (register == TEMPERATURE_REGISTER) {
            fragile.uptime(Duration.ZERO);
          }
        });
  }

  private static void planes(Demo demo, XdrFabric xdr) {
    Simulator simulator = demo.simulator;
    demo.fault(TREE.downlink(11), "has a dead plane");
    simulator.port(xdr.plane(TREE.downlink(11), 2)).unlink();
    demo.fault(TREE.uplink(4, 2), "has a slow plane");
    simulator.port(xdr.plane(TREE.uplink(4, 2), 4)).trainAt(ONE_NDR_LANE);
    demo.fault(TREE.spine(3), "has a dead chip");
    simulator.node(XdrFabric.chip(TREE.spine(3), 3)).unlink();
    demo.fault(TREE.downlink(22), "has a plane that leads to another port");
    simulator
        .port(xdr.plane(TREE.downlink(22), 2))
        .moveCableTo(xdr.plane(new PortId(TREE.leaf(3), 13), 2));
    demo.fault(TREE.leaf(4), "has no route to node0043 on one plane");
    simulator
        .tables()
        .misroute(XdrFabric.chip(TREE.leaf(4), 3), TREE.host(43), FabricSource.NO_PORT);
  }
}
