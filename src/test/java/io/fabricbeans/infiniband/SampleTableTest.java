package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.infiniband.sim.SimulatedNode;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Survey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SampleTableTest {
  /** More rows than a chunk has. */
  private static final FatTree TREE = FatTree.of(4, 20, 24);

  private static Map<PortId, Long> packets(Map<PortId, CounterSample> samples) {
    Map<PortId, Long> values = new HashMap<>();
    samples.forEach((port, sample) -> values.put(port, sample.value(Counter.RCV_PACKETS)));
    return values;
  }

  @Test
  void eachSurveyHoldsWhatWasReadAndKeepsItWhileNodesComeAndGo() throws Exception {
    Random random = new Random(1);
    List<PortId> ports = TREE.topology().ports().map(Port::id).toList();
    List<Map<PortId, CounterSample>> surveys = new ArrayList<>();
    List<Map<PortId, Long>> expected = new ArrayList<>();
    try (Rig rig = new Rig(TREE.topology())) {
      for (int round = 0; round < 25; round++) {
        for (int change = 0; change < 200; change++) {
          rig.sim.port(ports.get(random.nextInt(ports.size()))).add(Counter.RCV_PACKETS, 1 + round);
        }
        SimulatedNode away = rig.sim.node(TREE.leaf(2 + random.nextInt(19)));
        away.unlink();

        Survey survey = rig.discover();

        Set<PortId> linked = Rig.linkedPorts(survey.topology());
        for (PortId port : ports) {
          assertThat(survey.samples().containsKey(port)).isEqualTo(linked.contains(port));
          assertThat(survey.samples().get(port) != null).isEqualTo(linked.contains(port));
        }
        surveys.add(survey.samples());
        expected.add(
            linked.stream()
                .collect(
                    Collectors.toMap(
                        port -> port, port -> rig.sim.port(port).counter(Counter.RCV_PACKETS))));
        away.relink();
      }
    }
    assertThat(surveys.stream().map(SampleTableTest::packets).toList()).isEqualTo(expected);
    assertThat(surveys.get(0))
        .doesNotContainKeys(PortId.ofNode(TREE.leaf(1)), new PortId(TREE.host(1), 2));
  }
}
