package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.queries.slurm.HostState;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/**
 * Six hosts with an adapter on each of eight leaves, and spare adapters that are not plugged in.
 */
abstract class EightRails {
  static final String FACTORY = "MT4123 ConnectX6 Mellanox Technologies";

  final Blueprint fabric = Blueprint.tree(1, 1, 8, 6, 2, 2);
  Watch watch;

  private int freePort = 40;

  @AfterEach
  void stop() {
    watch.close();
  }

  /** Starts without these adapters. Those that the tree lacks are spares on leaf1. */
  void startWithout(String... absent) {
    prepareWithout(absent);
    watch.start();
  }

  void prepareWithout(String... absent) {
    Stream.of(absent)
        .filter(name -> fabric.peer(port(name)) == null)
        .forEach(name -> fabric.cable(name, "leaf1"));
    watch = new Watch(fabric.topology());
    Stream.of(absent).forEach(name -> watch.sim.port(port(name)).unlink());
  }

  PortId port(String adapter) {
    return fabric.port(adapter, 1);
  }

  SimulatedNode node(String name) {
    return watch.sim.node(fabric.guid(name));
  }

  /** Puts an adapter's cable into a port of a leaf that nothing has used. */
  void move(String adapter, String leaf) {
    plug(adapter, fabric.port(leaf, freePort++));
  }

  /** Pulls one adapter, and puts another into its switch port. */
  void swap(String old, String successor) {
    move(old, "leaf1");
    watch.sim.port(port(old)).unlink();
    plug(successor, fabric.peer(port(old)));
  }

  private void plug(String adapter, PortId socket) {
    watch.sim.port(port(adapter)).peer().moveCableTo(socket);
    watch.sim.port(socket).relink();
  }

  /** Lets the daemon see the fabric, and every link's grace run out. */
  void settle() {
    watch.sweep();
    watch.pollAfter(Duration.ofMinutes(20));
  }

  String accept(String target) {
    return (String) watch.call("acceptBaseline", target);
  }

  void restart() {
    watch.close();
    watch.start();
  }

  String nodeCheck(String host) {
    return watch.check("node", "node=" + host).output();
  }

  List<HostState> hosts() {
    return HostState.of(watch.fabric().verdicts(), false);
  }

  HostState host(String name) {
    return hosts().stream().filter(each -> each.host().equals(name)).findAny().orElseThrow();
  }

  void assertReady(String name, int ports) {
    assertThat(nodeCheck(name))
        .contains(ports + " of " + ports + " cabled port")
        .doesNotContain("CRITICAL");
    assertThat(host(name)).matches(HostState::ready).matches(host -> !host.unhealthy());
  }

  void assertCritical(String name) {
    assertThat(nodeCheck(name)).contains("NODE CRITICAL");
    assertThat(host(name)).matches(HostState::unhealthy).matches(host -> !host.ready());
    assertThat(HostState.of(watch.fabric().verdicts(), true)).map(HostState::host).contains(name);
  }

  String lay(SheetRow... rows) {
    return watch.fabric().baseline().lay(List.of(rows), "test");
  }

  /** A row of a sheet. The host is at height 12 of rack R1, and the leaf at 40 of R9. */
  static SheetRow row(String host, String adapter, String leaf, int port) {
    return new SheetRow(
        "row " + port,
        new SheetRow.End(host, "", adapter, "R1", "12"),
        new SheetRow.End(leaf, "", "" + port, "R9", "40"));
  }

  /** The rack and height of an adapter or switch, as its bean gives them. */
  Object location(String name) {
    NodeKind kind = name.contains(" ") ? NodeKind.HCA : NodeKind.SWITCH;
    return watch.read(BeanNames.node(Watch.FABRIC, kind, fabric.guid(name)), "Location");
  }
}
