package io.fabricbeans.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.jmx.Publisher;
import io.fabricbeans.state.saved.SampleFabric;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanParameterInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

/** A saved fabric behind the MBeans. */
class SavedFabricTest {
  /** These tell of the daemon, its log and its way in, and not of the fabric. */
  private static final Set<String> OF_THE_DAEMON =
      Set.of("Attachment", "Discovery", "MadsSent", "MadTimeouts", "TrapLogSuppressed");

  private final MBeanServer server = MBeanServerFactory.newMBeanServer();

  private static Set<ObjectName> beansOfTheFabric(MBeanServer server) throws JMException {
    return server.queryNames(new ObjectName("fabricbeans:fabric=fabric0,*"), null);
  }

  private static String text(Object value) {
    return Arrays.deepToString(new Object[] {value});
  }

  @Test
  void everyAttributeIsAsItWasHoweverLongAgo() throws Exception {
    try (Watch watch = new Watch().withRealTraps().start()) {
      Watch.until(() -> watch.fabric().traps().seesPortTraps());
      watch.sim.port(Watch.TREE.uplink(2, 1)).raiseTrap(129);
      Watch.until(() -> watch.fabric().traps().ledger().received() > 0);
      try (Fabrics shown = Fabrics.showing(SampleFabric.on(watch));
          Publisher unused = new Publisher(server, shown, "test")) {
        shown.tick();
        assertThat(beansOfTheFabric(server)).isEqualTo(beansOfTheFabric(watch.server));
        Map<String, String> differences = new TreeMap<>();
        for (ObjectName bean : beansOfTheFabric(server)) {
          for (MBeanAttributeInfo each : server.getMBeanInfo(bean).getAttributes()) {
            String live = text(watch.server.getAttribute(bean, each.getName()));
            String saved = text(server.getAttribute(bean, each.getName()));
            if (!saved.equals(live) && !OF_THE_DAEMON.contains(each.getName())) {
              differences.put(
                  bean.getKeyProperty("type") + " " + each.getName(), live + " became " + saved);
            }
          }
        }
        assertThat(differences).isEmpty();
      }
    }
  }

  @Test
  void everyOperationThatWritesIsRefused() throws Exception {
    try (Watch watch = new Watch().start();
        Fabrics shown = Fabrics.showing(watch.fabric().saved());
        Publisher unused = new Publisher(server, shown, "test")) {
      Set<String> refused = new TreeSet<>();
      for (ObjectName bean : server.queryNames(new ObjectName("fabricbeans:*"), null)) {
        for (MBeanOperationInfo each : server.getMBeanInfo(bean).getOperations()) {
          String[] types =
              Stream.of(each.getSignature())
                  .map(MBeanParameterInfo::getType)
                  .toArray(String[]::new);
          Object[] arguments =
              Stream.of(types).map(type -> type.equals("boolean") ? false : "leaf01:1").toArray();
          if (each.getImpact() != MBeanOperationInfo.INFO) {
            assertThatThrownBy(
                    () -> server.invoke(bean, each.getName(), arguments, types), each.getName())
                .hasMessageContaining("is a saved fabric: it cannot be changed");
            refused.add(each.getName());
          }
        }
      }
      assertThat(refused)
          .contains("sweep", "disablePort", "silence", "acceptBaseline", "forgetFabric");
    }
  }
}
