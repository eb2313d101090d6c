package io.fabricbeans.outputs.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CostMatrixCsvTest {
  @Test
  void unreachableIsEmptyAndANameStaysText() throws IOException {
    FatTree tree = FatTree.of(1, 2, 1);
    Map<Guid, String> names =
        Map.of(tree.spine(1), "=SUM(A1),\"x\"\n", tree.leaf(1), "leaf10", tree.leaf(2), "leaf9");
    StringWriter csv = new StringWriter();

    CostMatrixCsv.write(
        tree.topology(),
        names::get,
        from -> from.equals(tree.leaf(1)) ? Map.of(from, 0, tree.spine(1), 7) : Map.of(from, 0),
        csv);

    assertThat(csv.toString().lines())
        .containsExactly(
            "switch,\"'=SUM(A1),\"\"x\"\"\",leaf9,leaf10",
            "\"'=SUM(A1),\"\"x\"\"\",0,,",
            "leaf9,,0,",
            "leaf10,7,,0");
  }
}
