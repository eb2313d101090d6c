package io.fabricbeans.jmx;

import io.fabricbeans.health.Situation;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.SubnetManager;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.outputs.nagios.CheckRunner;
import io.fabricbeans.queries.gauges.FabricNode;
import io.fabricbeans.queries.gauges.FabricPort;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.baseline.Inventory;
import io.fabricbeans.snapshot.baseline.KnownNode;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.jspecify.annotations.Nullable;

/** All the beans of one fabric. They read its snapshot, so only new and departed ones need work. */
final class FabricBeans {
  private record NodeKey(NodeKind kind, Guid guid) {}

  private final FabricMonitor fabric;
  private final CheckRunner checks;
  private final boolean withNodes;
  private final Notifier notifier;
  private final BeanSet<ObjectName> fixed;
  private final BeanSet<NodeKey> nodes;
  private final BeanSet<PortId> ports;
  private final BeanSet<Guid> managers;
  private Inventory registered = Inventory.EMPTY;
  private boolean closed;
  private volatile Snapshot visible;
  private volatile @Nullable Situation recent;

  FabricBeans(MBeanServer server, FabricMonitor fabric, CheckRunner checks, boolean withNodes) {
    this.withNodes = withNodes;
    this.fabric = fabric;
    this.checks = checks;
    this.notifier = new Notifier(fabric.name());
    this.fixed = new BeanSet<>(server, name -> name);
    this.nodes =
        new BeanSet<>(server, key -> BeanNames.node(fabric.name(), key.kind(), key.guid()));
    this.ports = new BeanSet<>(server, port -> BeanNames.port(fabric.name(), port));
    this.managers =
        new BeanSet<>(server, portGuid -> BeanNames.subnetManager(fabric.name(), portGuid));
    this.visible = fabric.snapshot();
  }

  synchronized void update() {
    if (closed) {
      return;
    }
    Snapshot snapshot = fabric.snapshot();
    // Until the first discovery, nothing is known of the nodes in a stored baseline.
    if (snapshot.sweeps().discoveredAt() != null) {
      if (withNodes && !snapshot.inventory().equals(registered)) {
        updateNodes(snapshot.inventory());
      }
      List<SubnetManager> all = snapshot.managers().all();
      all.forEach(
          each ->
              managers.add(
                  each.portGuid(),
                  () ->
                      BeanTypes.SUBNET_MANAGER.bean(
                          () -> new SubnetManagerBean(fabric.snapshot(), each))));
      managers.retain(portGuid -> all.stream().anyMatch(each -> each.portGuid().equals(portGuid)));
    }
    visible = snapshot;
    recent = null;
    String name = fabric.name();
    fixed.add(
        BeanNames.traps(name),
        () -> BeanTypes.TRAPS.bean(() -> new TrapsBean(fabric, fabric.snapshot(), notifier)));
    for (FabricCheck check : FabricCheck.values()) {
      fixed.add(
          BeanNames.check(name, check.label()),
          () ->
              BeanTypes.CHECK.bean(
                  () -> new CheckBean(checks.run(check.label(), "fabric=" + name))));
    }
    fixed.add(
        BeanNames.fabric(name),
        () ->
            new NotifyingBean(
                BeanTypes.FABRIC.bean(() -> new FabricBean(fabric, visible)),
                notifier.broadcaster()));
  }

  void send(FabricEvent event) {
    notifier.send(event);
  }

  synchronized void close() {
    closed = true;
    List.of(fixed, managers, ports, nodes).forEach(BeanSet::clear);
    notifier.close();
  }

  @SuppressWarnings("ReferenceEquality") // what did not change is the same object
  private void updateNodes(Inventory inventory) {
    Map<Guid, KnownNode> known = inventory.baseline().nodes();
    boolean sameBaseline = inventory.baseline() == registered.baseline();
    for (KnownNode node : known.values()) {
      if (!sameBaseline
          || inventory.topology().node(node.guid()) != registered.topology().node(node.guid())) {
        nodes.add(new NodeKey(node.hardware().kind(), node.guid()), () -> bean(node));
        inventory
            .portsOf(node.guid())
            .forEach(
                port ->
                    ports.add(
                        port,
                        () ->
                            BeanTypes.PORT.bean(
                                () ->
                                    new PortBean(
                                        fabric,
                                        new FabricPort(situation(), port),
                                        fabric.traps().statistics(port)))));
      }
    }
    if (!sameBaseline && registered != Inventory.EMPTY) {
      nodes.retain(
          key ->
              known.containsKey(key.guid())
                  && known.get(key.guid()).hardware().kind() == key.kind());
      ports.retain(inventory::hasPort);
    }
    registered = inventory;
  }

  /** Making one copies the trap alarms, which a read of every port must not do for each. */
  @SuppressWarnings("ReferenceEquality") // a snapshot is replaced, never changed
  private Situation situation() {
    Situation last = recent;
    if (last == null
        || last.snapshot() != fabric.snapshot()
        || last.now().toEpochMilli() != fabric.now().toEpochMilli()) {
      last = fabric.situation();
      recent = last;
    }
    return last;
  }

  private OpenBean<?> bean(KnownNode node) {
    Supplier<NodeBean> bean =
        () ->
            new NodeBean(
                fabric,
                new FabricNode(situation(), node.guid()),
                node,
                fabric.traps().statistics(PortId.ofNode(node.guid())));
    return switch (node.hardware().kind()) {
      case SWITCH -> BeanTypes.SWITCH.bean(bean);
      case HCA -> BeanTypes.HCA.bean(bean::get);
      case ROUTER -> BeanTypes.ROUTER.bean(bean::get);
    };
  }
}
