package io.fabricbeans.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.monitor.Watch;
import io.fabricbeans.queries.StatusLine;
import io.fabricbeans.queries.StatusQuery;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AdviceTableTest {
  @Test
  void adviceIsGivenOnceForAKindAndNotAgainInItsFindings() throws Exception {
    Blueprint fabric = Blueprint.tree(1, 1, 2, 3, 2, 1);
    fabric.cable(fabric.port("leaf1", 20), fabric.port("leaf1", 21));
    fabric.cable(fabric.port("leaf2", 20), fabric.port("leaf2", 21));
    try (Watch watch = new Watch(fabric.topology())) {
      List<StatusLine> lines =
          StatusQuery.of(watch.start().fabric().verdicts(), false, List.of(), "all", false);

      String table = AdviceTable.of(lines.stream().map(new ObjectMapper()::<JsonNode>valueToTree));

      assertThat(lines)
          .filteredOn(line -> line.section().equals("finding"))
          .extracting(StatusLine::text)
          .containsExactly(
              "leaf1[20] <-> leaf1[21]: a switch is cabled to itself",
              "leaf2[20] <-> leaf2[21]: a switch is cabled to itself");
      assertThat(table)
          .isEqualToIgnoringWhitespace("FOR WHAT TO DO audit wiring " + Kind.WIRING.advice());
    }
  }

  @Test
  void withoutFindingsThereIsNoTable() {
    assertThat(AdviceTable.of(Stream.empty())).isEmpty();
  }
}
