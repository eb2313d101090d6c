package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.PortId;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TopologyJsonTest {
  private final FatTree tree = FatTree.of(1, 1, 2);

  private String write(String name, Map<PortId, CounterSample> samples) throws IOException {
    StringWriter out = new StringWriter();
    new TopologyJson(tree.topology(), guid -> name, true, samples).write(out);
    return out.toString();
  }

  @Test
  void listsNodesPortsAndEachCableOnce() throws Exception {
    JsonNode json = new ObjectMapper().readTree(write("n", Map.of()));

    assertThat(json.get("simulated").asBoolean()).isTrue();
    assertThat(json.get("nodes")).hasSize(4);
    assertThat(json.get("links")).hasSize(3);
    assertThat(json.at("/nodes/0/ports/0").toString())
        .isEqualTo(
            """
            {"port":1,"portGuid":"0x02fb000100000011","lid":1,"lmc":0,"state":"Active",\
            "physicalState":"LinkUp","width":"4X","speed":"HDR","rateGbps":200.0,\
            "peer":{"guid":"0x02fb000200000010","port":1}}""");
    assertThat(json.at("/nodes/2/ports/4/width").isNull()).isTrue();
  }

  @Test
  void showsCountersExactlyAndUnreadOnesAsNull() throws Exception {
    CounterLayout layout = new CounterLayout(Map.of(Counter.XMIT_DATA, 64), 4);
    CounterSample sample = new CounterSample(layout, new long[] {-2}, 0);

    JsonNode json = new ObjectMapper().readTree(write("n", Map.of(tree.hostPort(1), sample)));

    assertThat(json.at("/nodes/0/ports/0/rawCounters/PortXmitData").asText())
        .isEqualTo("18446744073709551614");
    assertThat(json.at("/nodes/1/ports/0/rawCounters").isNull()).isTrue();
  }

  @Test
  void aHostileNameStaysAStringOnOneLine() throws Exception {
    String hostile = "\"},\n\u001b[2J\u009bé";

    String text = write(hostile, Map.of());

    assertThat(text).matches("\\p{Print}*\n");
    assertThat(new ObjectMapper().readTree(text).at("/nodes/0/name").asText()).isEqualTo(hostile);
  }
}
