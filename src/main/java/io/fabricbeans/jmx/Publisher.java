package io.fabricbeans.jmx;

import io.fabricbeans.health.checks.LocalCheck;
import io.fabricbeans.health.checks.MonitorCheck;
import io.fabricbeans.model.FabricEvent;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.monitor.FabricListener;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.outputs.nagios.CheckRunner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/** Keeps an MBeanServer in step with the fabrics, until closed. */
public final class Publisher implements AutoCloseable {
  private record LocalKey(String device, int number) {}

  private final MBeanServer server;
  private final Fabrics fabrics;
  private final CheckRunner checks;
  private final boolean withNodes;
  private final BeanSet<ObjectName> daemon;
  private final BeanSet<LocalKey> localPorts;
  private final Map<String, FabricBeans> byFabric = new ConcurrentHashMap<>();
  private final FabricListener listener = new Listener();
  private boolean closed;

  public Publisher(MBeanServer server, Fabrics fabrics, String version) {
    this(server, fabrics, version, true);
  }

  /** Without the beans of nodes and ports, which take seconds to register on a large fabric. */
  public static Publisher withoutNodes(MBeanServer server, Fabrics fabrics, String version) {
    return new Publisher(server, fabrics, version, false);
  }

  private Publisher(MBeanServer server, Fabrics fabrics, String version, boolean withNodes) {
    this.withNodes = withNodes;
    this.server = server;
    this.fabrics = fabrics;
    this.checks = new CheckRunner(fabrics, new OwnAttributes(server));
    this.daemon = new BeanSet<>(server, name -> name);
    this.localPorts = new BeanSet<>(server, key -> BeanNames.localPort(key.device(), key.number()));
    daemon.add(
        BeanNames.monitor(),
        () -> BeanTypes.MONITOR.bean(() -> new MonitorBean(fabrics, checks, version)));
    if (fabrics.live()) {
      daemon.add(
          BeanNames.host(),
          () -> BeanTypes.HOST.bean(() -> new HostBean(fabrics.local().commands())));
    }
    daemon.add(
        BeanNames.check(null, MonitorCheck.NAME),
        () -> BeanTypes.CHECK.bean(() -> new CheckBean(checks.run(MonitorCheck.NAME, ""))));
    daemon.add(
        BeanNames.check(null, LocalCheck.NAME),
        () -> BeanTypes.CHECK.bean(() -> new CheckBean(checks.run(LocalCheck.NAME, ""))));
    fabrics.addListener(listener);
    listener.scanned(fabrics.localPorts());
    fabrics.all().forEach(listener::published);
  }

  /** Adds the bean of a daemon that has settings to read again. */
  public synchronized void offer(SettingsMXBean settings) {
    daemon.add(BeanNames.settings(), () -> BeanTypes.SETTINGS.bean(() -> settings));
  }

  /** Runs checks just as the Monitor bean does. */
  public CheckRunner checks() {
    return checks;
  }

  @Override
  public synchronized void close() {
    closed = true;
    fabrics.removeListener(listener);
    byFabric.values().forEach(FabricBeans::close);
    localPorts.clear();
    daemon.clear();
  }

  private synchronized Optional<FabricBeans> beansOf(FabricMonitor fabric) {
    return closed
        ? Optional.empty()
        : Optional.of(
            byFabric.computeIfAbsent(
                fabric.name(), unused -> new FabricBeans(server, fabric, checks, withNodes)));
  }

  private synchronized void publish(List<LocalPort> ports) {
    Map<LocalKey, LocalPort> present = new HashMap<>();
    ports.forEach(port -> present.put(new LocalKey(port.device(), port.number()), port));
    if (!closed) {
      present.forEach(
          (key, port) ->
              localPorts.add(
                  key,
                  () ->
                      BeanTypes.LOCAL_PORT.bean(
                          () -> new LocalPortBean(fabrics, fabrics.local().state(port)))));
      localPorts.retain(present::containsKey);
    }
  }

  private final class Listener implements FabricListener {
    @Override
    public void published(FabricMonitor fabric) {
      beansOf(fabric).ifPresent(FabricBeans::update);
    }

    @Override
    public void happened(FabricMonitor fabric, FabricEvent event) {
      beansOf(fabric).ifPresent(beans -> beans.send(event));
    }

    @Override
    public void scanned(List<LocalPort> ports) {
      publish(ports);
    }
  }
}
