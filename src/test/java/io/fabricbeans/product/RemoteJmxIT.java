package io.fabricbeans.product;

import static io.fabricbeans.product.RunningDaemon.OPERATOR;
import static io.fabricbeans.product.RunningDaemon.READER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.lang.management.ManagementFactory;
import java.lang.management.RuntimeMXBean;
import java.lang.management.ThreadMXBean;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.Attribute;
import javax.management.InstanceNotFoundException;
import javax.management.MBeanServerConnection;
import javax.management.MalformedObjectNameException;
import javax.management.Notification;
import javax.management.NotificationFilterSupport;
import javax.management.ObjectName;
import javax.management.Query;
import org.junit.jupiter.api.Test;

class RemoteJmxIT {
  private final RunningDaemon daemon = RunningDaemon.sharedDemo();
  private final ObjectName fabric = name("fabricbeans:type=Fabric,fabric=fabric0");

  private static ObjectName name(String text) {
    try {
      return new ObjectName(text);
    } catch (MalformedObjectNameException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void aReaderReadsButCannotReset() throws Exception {
    for (MBeanServerConnection reader : List.of(daemon.jmx(), daemon.jmx(READER))) {
      assertThat(reader.getAttribute(fabric, "Simulated")).isEqualTo(true);
      assertThatThrownBy(() -> reader.invoke(fabric, "resetAllCounters", null, null))
          .isInstanceOf(SecurityException.class)
          .hasMessageContaining("needs the operator role");
    }
  }

  @Test
  void anOperatorsResetIsAnnouncedWithTheirName() throws Exception {
    MBeanServerConnection listener = daemon.jmx();
    List<Notification> heard = new CopyOnWriteArrayList<>();
    NotificationFilterSupport resets = new NotificationFilterSupport();
    resets.enableType("fabricbeans.counters.reset");
    listener.addNotificationListener(fabric, (event, unused) -> heard.add(event), resets, null);
    ObjectName idlePort =
        listener
            .queryNames(
                name("fabricbeans:type=Port,port=14,*"),
                Query.eq(Query.attr("State"), Query.value("Down")))
            .iterator()
            .next();

    daemon.jmx(OPERATOR).invoke(idlePort, "resetCounters", null, null);

    await().atMost(Duration.ofMinutes(1)).until(() -> !heard.isEmpty());
    assertThat(heard.get(0).getMessage()).contains(OPERATOR + " (JMX from 127.0.0.1)");
  }

  @Test
  void aWrongPasswordIsRefused() {
    assertThatThrownBy(() -> daemon.jmx(OPERATOR, "guess")).isInstanceOf(SecurityException.class);
  }

  @Test
  void nobodyReachesDiagnosticCommandOrChangesTheJvm() throws Exception {
    MBeanServerConnection operator = daemon.jmx(OPERATOR);
    ObjectName diagnostics = name("com.sun.management:type=DiagnosticCommand");
    ObjectName memory = name("java.lang:type=Memory");

    assertThat(operator.queryNames(name("com.sun.management:*"), null)).isEmpty();
    assertThatThrownBy(() -> operator.invoke(diagnostics, "vmVersion", null, null))
        .isInstanceOf(InstanceNotFoundException.class);
    assertThatThrownBy(() -> operator.invoke(memory, "gc", null, null))
        .isInstanceOf(SecurityException.class);
    assertThatThrownBy(() -> operator.setAttribute(memory, new Attribute("Verbose", true)))
        .isInstanceOf(SecurityException.class);
    assertThatThrownBy(() -> operator.createMBean("javax.management.timer.Timer", name("a:b=c")))
        .isInstanceOf(SecurityException.class);
    assertThatThrownBy(() -> operator.unregisterMBean(fabric))
        .isInstanceOf(SecurityException.class);
  }

  @Test
  void whatJConsoleReadsIsThereWithoutPathsOrProperties() throws Exception {
    MBeanServerConnection reader = daemon.jmx();
    RuntimeMXBean runtime = ManagementFactory.getPlatformMXBean(reader, RuntimeMXBean.class);
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(reader, ThreadMXBean.class);

    assertThat(threads.getThreadInfo(threads.getAllThreadIds())).isNotEmpty();
    assertThat(runtime.getInputArguments()).isEmpty();
    assertThat(runtime.getClassPath()).isEmpty();
    assertThat(runtime.getSystemProperties())
        .containsKey("java.version")
        .doesNotContainKey("user.dir");
    assertThat(reader.queryNames(null, Query.match(Query.attr("ClassPath"), Query.value("*.jar"))))
        .isEmpty();
  }

  @Test
  void onlyPlainValuesAreDeserialized() throws Exception {
    Object[] arguments = {new HashMap<>(Map.of("a", "b"))};
    String[] signature = {String.class.getName()};

    assertThatThrownBy(() -> daemon.jmx().invoke(fabric, "find", arguments, signature))
        .hasStackTraceContaining("filter status: REJECTED");
  }

  @Test
  void aLocalUserCannotPutAnotherObjectInTheRegistry() throws Exception {
    Registry registry = LocateRegistry.getRegistry("127.0.0.1", daemon.jmxPort());

    assertThatThrownBy(() -> registry.rebind("jmxrmi", registry.lookup("jmxrmi")))
        .hasStackTraceContaining("filter status: REJECTED");
  }
}
