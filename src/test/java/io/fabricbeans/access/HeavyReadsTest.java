package io.fabricbeans.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;

class HeavyReadsTest {
  private final HeavyReads reads = new HeavyReads(1, Duration.ZERO);

  @Test
  void whileAllTurnsAreTakenOnlyExactNamesAreAnswered() throws JMException {
    MBeanServer server = reads.pacingQueriesOf(MBeanServerFactory.newMBeanServer());
    ObjectName delegate = new ObjectName("JMImplementation:type=MBeanServerDelegate");

    HeavyReads.Turn turn = reads.enter();
    assertThat(server.queryNames(delegate, null)).containsExactly(delegate);
    assertThatThrownBy(() -> server.queryNames(null, null))
        .isExactlyInstanceOf(IllegalStateException.class)
        .hasMessageContaining("Too many large reads");
    for (String large : List.of("explain", "slurmTopology", "links", "hostsOf", "routesByPort")) {
      assertThatThrownBy(() -> server.invoke(delegate, large, null, null))
          .hasMessageContaining("Too many large reads");
    }

    turn.close();
    assertThat(server.queryNames(null, null)).containsExactly(delegate);
  }
}
