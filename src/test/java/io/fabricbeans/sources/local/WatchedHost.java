package io.fabricbeans.sources.local;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.jmx.BeanNames;
import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.model.LocalPort;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.monitor.MonitorSettings;
import io.fabricbeans.monitor.Watch;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A made-up host with the device mlx5_0, under a local-only monitor whose clock the test moves. */
abstract class WatchedHost {
  static final String HDR = "200 Gb/sec (4X HDR)";

  final MBeanServer server = MBeanServerFactory.newMBeanServer();
  volatile Instant now = Instant.parse("2030-06-01T12:00:00Z");
  SysfsTree tree;
  Fabrics fabrics;
  Publisher publisher;

  @BeforeEach
  void makeTree(@TempDir Path root) {
    tree = new SysfsTree(root).add("mlx5_0", "InfiniBand", HDR);
  }

  @AfterEach
  void stop() {
    publisher.close();
    fabrics.close();
  }

  void start(String... excluded) throws FormatException {
    fabrics =
        new Fabrics(
            MonitorSettings.DEFAULTS,
            List.of(
                HostFinder.localOnly(new Sysfs(tree.root(), new Exclusions(List.of(excluded))))),
            () -> now);
    publisher = new Publisher(server, fabrics, "test");
    fabrics.tick();
    Watch.until(
        () ->
            !fabrics.starting()
                && fabrics.localPorts().stream()
                    .allMatch(port -> fabrics.local().state(port).reading() != null));
  }

  /** Lets a poll interval pass, and waits for the scan and the poll that are then due. */
  void poll() {
    List<LocalPort> before = fabrics.localPorts();
    now = now.plusSeconds(30);
    fabrics.tick();
    Watch.until(
        () ->
            fabrics.localPorts() != before
                && fabrics.localPorts().stream()
                    .allMatch(
                        port ->
                            fabrics.local().state(port).port() == port
                                && fabrics.local().state(port).reading() != null
                                && fabrics.local().state(port).reading().sample().takenAtMillis()
                                    == now.toEpochMilli()));
  }

  List<Object> read(String device, String... attributes) throws JMException {
    List<Object> values = new ArrayList<>();
    for (String attribute : attributes) {
      values.add(server.getAttribute(BeanNames.localPort(device, 1), attribute));
    }
    return values;
  }

  String check(String options) {
    return publisher.checks().run("local", options).output();
  }
}
