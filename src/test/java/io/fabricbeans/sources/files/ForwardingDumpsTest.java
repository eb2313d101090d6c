package io.fabricbeans.sources.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.ForwardingDumps;
import io.fabricbeans.formats.Line;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.formats.ibdiagnet.MadeUpRun;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.RoutingTables;
import io.fabricbeans.snapshot.Snapshot;
import io.fabricbeans.snapshot.routing.Dumps;
import io.fabricbeans.snapshot.routing.Routed;
import io.fabricbeans.state.saved.SavedFabric;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ForwardingDumpsTest {
  /** Hosts 1 and 2 have those LIDs, the leaves 3 and 4, and the spine 5. */
  private static final FatTree TREE = FatTree.of(1, 2, 1);

  private static final RoutingTables TABLES = new Routed(TREE.topology()).tables();
  private static final String GROUP = "Switch %s\nLID    : Out Port(s)\n0xC000 : 0x001  0x002 \n";

  @TempDir private Path folder;

  private SavedFabric open(Path path) throws Exception {
    return FabricFiles.open(path, Thresholds.DEFAULTS, Map.of());
  }

  private String headline(Path path) throws Exception {
    return open(path).verdicts().of(FabricCheck.ROUTES).headline();
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(() -> open(folder))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining(cause);
  }

  private void writeTopology() throws IOException {
    try (Writer out = Files.newBufferedWriter(folder.resolve("fabric.txt"))) {
      TopologyFile.write(TREE.topology(), out);
    }
  }

  private static String ibroute(Guid node) {
    StringBuilder text =
        new StringBuilder(
                "Unicast lids [0x0-0x2] of switch DR path slid 0; dlid 0; 0,1 guid "
                    + node
                    + " (sw):\n")
            .append("  Lid  Out   Destination\n       Port     Info \n");
    for (int lid = 1; lid <= 2; lid++) {
      text.append(
          "0x%04x %03d : (Channel Adapter portguid %s: 'h')\n"
              .formatted(
                  lid,
                  TABLES.switches().get(node).linear().port(lid),
                  TREE.topology().node(TREE.host(lid)).address().portGuid()));
    }
    return text + "2 valid lids dumped \n";
  }

  private static String dumpFts() {
    return ibroute(TREE.leaf(1)) + ibroute(TREE.leaf(2)) + ibroute(TREE.spine(1));
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  @Test
  void theDumpsOfOpenSmGiveCablesAndTables() throws Exception {
    Dumps.write(TABLES, folder);
    write(
        "opensm.mcfdbs",
        Stream.of(TREE.leaf(1), TREE.leaf(2), TREE.spine(1))
            .map(GROUP::formatted)
            .collect(Collectors.joining()));

    Snapshot read = open(folder).snapshot();

    assertThat(read.topology().links())
        .containsExactlyInAnyOrderElementsOf(TREE.topology().links().toList());
    assertThat(read.routing().tables().origin()).isEqualTo(RoutingTables.Origin.MANAGER);
    assertThat(read.routing().analysis().multicastGroups()).isOne();
    assertThat(headline(folder)).isEqualTo("2 routes arrive, 3 of 3 switches read");
  }

  @Test
  void aTerminalsLogOfTablesIsFoundBesideTheTopology() throws Exception {
    writeTopology();
    write("notes", "Nothing of ours.\n");
    Path tables =
        write("log", ("$ dump_fts\n\n\033[?2004l" + dumpFts() + "$ ").replace("\n", "\r\n"));
    assertThat(headline(folder))
        .isEqualTo("2 routes arrive, balance not judged, 3 of 3 switches read");

    Path other = write("later", dumpFts().replace("0x0002 002", "0x0002 001"));
    assertRefused("a second table of switch");
    assertThat(headline(tables)).startsWith("2 routes arrive");
    assertThat(headline(other)).startsWith("1 switch with broken routes");
  }

  @Test
  void anIbrouteThatFailsAfterItsLastEntryHasGivenTheWholeTable() throws Exception {
    writeTopology();
    write("log", dumpFts().replace("2 valid lids dumped", "ibroute: iberror: failed"));

    assertThat(headline(folder))
        .isEqualTo("2 routes arrive, balance not judged, 3 of 3 switches read");
  }

  @Test
  void noCutPassesForAFault() throws Exception {
    writeTopology();
    assertNoCutIsAFault("tables", dumpFts());

    Files.delete(folder.resolve("tables"));
    Dumps.write(TABLES, folder);
    assertNoCutIsAFault("opensm.fdbs", Files.readString(folder.resolve("opensm.fdbs")));
  }

  private void assertNoCutIsAFault(String name, String whole) throws Exception {
    int refused = 0;
    for (int length = 1; length < whole.length(); length += 13) {
      write(name, whole.substring(0, length));
      try {
        assertThat(open(folder).verdicts().of(FabricCheck.ROUTES).groups())
            .as("cut at " + length)
            .isEmpty();
      } catch (FormatException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(whole.length() / 39);
  }

  @Test
  void aCutListOfCablesOrOfGroupsIsRefused() throws Exception {
    Dumps.write(TABLES, folder);
    write("opensm.mcfdbs", GROUP.formatted(TREE.leaf(1)));
    assertRefused("opensm.mcfdbs: the file is cut");

    write("opensm.mcfdbs", "");
    List<String> cables = Files.readAllLines(folder.resolve("opensm-subnet.lst"));
    write("opensm-subnet.lst", cables.get(0) + "\n" + cables.get(1).substring(0, 200));
    assertRefused("opensm-subnet.lst, line 2: expected a whole cable");

    write("opensm-subnet.lst", String.join("\n", cables.subList(0, 3)));
    assertRefused("opensm-subnet.lst: the file is cut");
  }

  @Test
  void moreGroupsThanTheLimitAreRefusedBeforeTheyFillTheHeap() throws Exception {
    Line.Handler groups = new ForwardingDumps().multicast("groups");
    groups.accept(new Line("groups", 1, "Switch " + TREE.leaf(1)));

    assertThatThrownBy(
            () -> {
              for (int number = 2; number < 2_000_010; number++) {
                groups.accept(new Line("groups", number, "0xC000 :"));
              }
            })
        .hasMessageContaining("line 2000002")
        .hasMessageContaining("limit of 2 million");
  }

  @Test
  void tablesOfAnotherTimeAreNotJudged() throws Exception {
    writeTopology();
    Path tables = write("tables", dumpFts().replace("0x0001 ", "0x0009 "));
    assertRefused("not of one time");

    Files.setLastModifiedTime(tables, FileTime.from(Instant.EPOCH));
    assertThat(headline(folder)).isEqualTo("the file holds no forwarding tables");
    assertThat(open(folder).limitsAndNotes())
        .singleElement()
        .asString()
        .endsWith("before fabric.txt: tables");
  }

  @Test
  void aRunOfIbdiagnetGivesItsTablesUnlessTheyAreOfAnotherRun() throws Exception {
    String fdbs =
        """
        # Running timestamp : 2026-02-17 11:00:00 UTC +0000
        osm_ucast_mgr_dump_ucast_routes: Switch 0x0000000000000010
        LID    : Port : Hops : Optimal
        0x0001 : 000  : 00   : yes
        0x0002 : 001  : 00   : yes
        0x0003 : UNREACHABLE
        """;
    MadeUpRun.write(folder);
    Path tables = write("ibdiagnet2.fdbs", fdbs);
    assertThat(headline(folder))
        .isEqualTo("1 switch with broken routes, balance not judged, 1 of 1 switch read");
    assertThat(open(tables).snapshot().counters().all()).isNotEmpty();

    write("ibdiagnet2.fdbs", fdbs.replace("02-17", "01-17"));
    assertThat(headline(folder)).isEqualTo("the file holds no forwarding tables");
  }

  @Test
  void tablesNeedATopology() throws Exception {
    write("tables", dumpFts());

    assertRefused("put the output of ibnetdiscover beside tables");
  }

  @ParameterizedTest
  @CsvSource({"3.3.23, false", "5.19.0.MLNX20240421.b7c161a9, true", "3.3.15.MLNX_20130220, true"})
  void aLogOfTheOpenOpenSmHasBalanceJudged(String version, boolean adaptive) throws Exception {
    Dumps.write(TABLES, folder);
    Path list = folder.resolve("opensm-subnet.lst");
    Files.writeString(list, Files.readString(list).replaceAll("VenID:0+", "VenID:0002C9"));
    assertThat(headline(folder)).contains("balance not judged");

    String prefix = "Dec 30 07:50:46 065647 [4D7766C0] 0x02 -> ";
    write(
        "opensm.0x0002c90300000001.log",
        prefix
            + "OpenSM "
            + version
            + "\r\n"
            + prefix
            + "osm_ucast_mgr_process: updn tables configured on all switches\r\n");

    assertThat(headline(folder).contains("balance not judged")).isEqualTo(adaptive);
  }
}
