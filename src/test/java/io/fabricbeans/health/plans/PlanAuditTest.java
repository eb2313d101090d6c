package io.fabricbeans.health.plans;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.SheetRow;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.checks.AuditResult;
import io.fabricbeans.model.Link;
import io.fabricbeans.queries.AuditReport;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PlanAuditTest {
  private final Blueprint fabric = Blueprint.tree(1, 1, 2, 3, 2, 1);

  /** Each line is device,port,device,port. */
  private static List<SheetRow> rows(String... lines) {
    return IntStream.range(0, lines.length)
        .mapToObj(
            n -> {
              String[] cells = lines[n].split(",", -1);
              return new SheetRow(
                  "row " + (n + 1),
                  new SheetRow.End(cells[0], "", cells[1], "", ""),
                  new SheetRow.End(cells[2], "", cells[3], "", ""));
            })
        .toList();
  }

  private static String[] hosts(String... more) {
    return Stream.concat(
            IntStream.range(0, 6)
                .mapToObj(n -> "node000%d,%d,leaf%2$d,%1$d".formatted(n / 2 + 1, n % 2 + 1)),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private List<String> audit(String... lines) {
    AuditReport report =
        AuditReport.of(AuditResult.of(fabric.inventory()), rows(lines), finding -> false);
    return Stream.concat(
            report.findings().stream().map(each -> each.kind() + " " + each.text()),
            report.unmatched().stream())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "NODE0002,MLX5_1,Leaf2,2",
        "node0002.example.org,2,leaf2,Port 2",
        "node0002,Node0002 mlx5_1,leaf2,1/2",
        "node0002 mlx5_1,1,leaf2,P2",
        "leaf2,2,node0002,mlx5_1/1"
      })
  void namesAndPortsAreTakenAsInstallersWriteThem(String line) {
    fabric.describe("leaf2", "MF0;leaf2:MQM8700/U1");
    assertThat(CablingPlan.of(rows(line), fabric.inventory()).cables().keySet())
        .containsExactly(new Link(fabric.port("node0002 mlx5_1", 1), fabric.port("leaf2", 2)));
  }

  @Test
  void aPlanOfTheHostsAloneSaysNothingOfUplinksAndGroupsItsExtras() {
    assertThat(audit(hosts())).isEmpty();
    fabric.cable("ufm1 mlx5_0", "leaf1").cable("ufm2 mlx5_0", "leaf1");
    assertThat(audit(hosts()))
        .containsExactly(
            "plan-extra leaf1 has 2 cables that the plan lacks: leaf1[6] <-> ufm1 mlx5_0[1],"
                + " leaf1[7] <-> ufm2 mlx5_0[1]");
  }

  @Test
  void aSwapIsOneFindingAndNoRailFindingBesides() {
    fabric.swap(fabric.port("leaf1", 2), fabric.port("leaf2", 2));
    assertThat(audit(hosts()))
        .singleElement()
        .asString()
        .startsWith(
            "plan-wrong swap the cables in leaf1[2] and leaf2[2]: node0002 mlx5_0[1] is planned to"
                + " leaf1[2] (row 3) but found at leaf2[2]");
  }

  @Test
  void aMovedCableIsWrongAndNeitherMissingNorExtra() {
    fabric.pull(fabric.port("leaf1", 4)).cable(fabric.port("leaf1", 4), fabric.port("spine1", 9));
    assertThat(
            audit("leaf1,4,spine1,1", "leaf2,4,spine1,2", "spine1,2,leaf2,4", "leaf1,20,spine1,20"))
        .containsExactly(
            "plan-wrong leaf1[4] is planned to spine1[1] (row 1) but found at spine1[9]",
            "plan-missing leaf1[20] <-> spine1[20] (row 4): planned, but not up");
  }

  @Test
  void aMissingAdapterDoesNotShiftTheOrdinalsOfTheOthers() {
    fabric.pull(fabric.port("leaf1", 2));
    assertThat(audit(hosts()))
        .containsExactly(
            "plan-missing leaf1[2] to node0002 1 (row 3): planned, but not up, and the far end is"
                + " not on the fabric");
  }

  @Test
  void anAbsentHostIsReportedOnce() {
    assertThat(audit(hosts("node0009,1,leaf1,20", "node0009,2,leaf2,20")))
        .singleElement()
        .asString()
        .startsWith(
            "plan-missing leaf1[20] to node0009 1 (row 7), leaf2[20] to node0009 2 (row 8)");
  }

  @Test
  void whatCannotBeMatchedIsToldWithItsRowAndSpoilsNothing() {
    String[] lines =
        hosts("leaf1,99,spine1,1", "leaf1,x,spine1,", "leaf1,30,spine1,30", "leaf1,30,spine2,30");
    lines[0] = "nodeOOO1,1,leaf1,1";
    assertThat(audit(lines))
        .extracting(text -> text.substring(0, Math.min(text.length(), 28)))
        .containsExactly(
            "row 1: 'nodeOOO1' is not on ",
            "row 7: leaf1 has no port 99",
            "row 8: 'x' is no port of lea",
            "row 9, row 10: different cab");
  }

  @ParameterizedTest
  @CsvSource({
    "37,IB1/3,3",
    "41,1/2,2",
    "41,Port 21,21",
    "41,7.0,7",
    "41,11/1,",
    "41,1/3/1,",
    "65,11/1,21",
    "65,1/11/2,22",
    "65,sw11p2,22",
    "65,IB1/3,",
    "65,1/1/1/2,",
    "81,Port 3/2,6",
    "81,IB1/2,3",
    "81,1/5,9",
    "81,1/5/2,10",
    "81,3,5",
    "81,3,3",
    "81,1/2,3",
    "81,1/2,2",
    "81,77,77",
    "129,1/1/2/1,3",
    "129,Port 1/2/1/2,6",
    "129,1/2/2,7",
    "129,2/2,7",
    "129,2/2/1,",
    "129,7,7"
  })
  void aLabelMeansWhatItDoesOnThatSwitch(int ports, String label, Integer number) {
    fabric
        .ports("edge", ports)
        .cable(fabric.port("edge", number == null ? 1 : number), fabric.port("spine1", 9));
    CablingPlan plan = CablingPlan.of(rows("edge," + label + ",spine1,9"), fabric.inventory());

    if (number == null) {
      assertThat(plan.unmatched()).singleElement().asString().contains("is no port of edge: write");
    } else {
      assertThat(plan.cables())
          .containsOnlyKeys(new Link(fabric.port("edge", number), fabric.port("spine1", 9)));
    }
  }

  @Test
  void oneCountingServesTheWholeSheetSoAMiscabledPortIsStillFound() {
    fabric
        .ports("edge", 81)
        .cable(fabric.port("edge", 3), fabric.port("spine1", 9))
        .cable(fabric.port("edge", 5), fabric.port("spine1", 10))
        .cable(fabric.port("edge", 4), fabric.port("spine1", 11));

    assertThat(audit("edge,2,spine1,9", "edge,3,spine1,10", "edge,4,spine1,11"))
        .filteredOn(line -> line.startsWith("plan-wrong"))
        .containsExactly(
            "plan-wrong spine1[11] is planned to edge[7] (row 3) but found at edge[4]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Blade 2_Port 1/1",
        "blade 02 port 1/1",
        "L02/U1/1",
        "L2/U1/P1",
        "IB2/1/1",
        "2/1/1"
      })
  void aDirectorsPortIsItsBladeChipAndPort(String label) {
    fabric.director("core", "spine1", "spine2");

    assertThat(CablingPlan.of(rows("leaf1,5,CORE," + label), fabric.inventory()).cables())
        .containsOnlyKeys(new Link(fabric.port("leaf1", 5), fabric.port("spine2", 1)));
    assertThat(
            CablingPlan.of(rows("leaf1,5,core,7", "leaf1,5,core,L03/U1/1"), fabric.inventory())
                .unmatched())
        .containsExactly(
            "row 1: '7' is no port of the director core: write blade, chip and port, as in"
                + " L04/U1/21",
            "row 2: chip 1 of blade 3 of core is not on the fabric");
  }

  @Test
  void aPlanOfAnotherFabricIsSummedUpByCause() {
    String[] lines =
        hosts(
            IntStream.range(0, 3000)
                .mapToObj(n -> n % 3 == 0 ? "leaf1,x,leaf2,9" : "a" + n + ",1,b,1")
                .toArray(String[]::new));
    CablingPlan plan = CablingPlan.of(rows(lines), fabric.inventory());

    assertThat(plan.unmatched()).hasSize(3000);
    assertThat(plan.unmatchedInBrief())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("3000 of the plan's 3006 rows. Check that"),
            line ->
                assertThat(line)
                    .startsWith(
                        "2000 rows with a device that is not on the fabric, such as row 8 ('a1'"),
            line -> assertThat(line).startsWith("1000 rows with a port that is not understood"));
  }
}
