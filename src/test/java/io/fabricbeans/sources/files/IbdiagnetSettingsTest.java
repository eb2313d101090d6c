package io.fabricbeans.sources.files;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.ibdiagnet.MadeUpRun;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Group;
import io.fabricbeans.state.saved.Anonymizer;
import io.fabricbeans.state.saved.SavedFabric;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IbdiagnetSettingsTest {
  private static final String LINKS = "START_LINKS";
  private static final String TABLE =
      """
      START_PKEY
      NodeGUID,PortGUID,LocalPortNum,BlockNum,Index,PKey,Membership
      0x10,0x10,1,0,0,0x7fff,1
      0x20,0x21,1,0,0,0x7fff,1
      0x20,0x21,1,0,1,0x0010,0
      0x30,0x31,1,0,0,0x7fff,0
      END_PKEY
      """;
  private static final String FILE =
      """
      # Running timestamp : 2026-02-17 11:00:00 UTC +0000
      # File created at   : 2026-02-17 11:00:04 UTC +0000
      GROUP PKey:0x7fff Hosts:3
        Full leaf1/U1/P0 lid=0x0001 guid=0x0000000000000010 dev=54002
        Part n1/U1/P1 lid=0x0002 guid=0x0000000000000021 dev=4129
        Part n2/U1/P1 lid=0x0003 guid=0x0000000000000031 dev=4129
      # File closed at : 2026-02-17 11:00:04 UTC +0000
      """;

  @TempDir Path dir;

  @Test
  void theColumnsOfPortsAndTheTableOfKeysAreJudged() throws Exception {
    SavedFabric saved =
        open(
            "PortNum,MKey,",
            "PortNum,GIDPrfx,MSMLID,NMTU,OpVLs,PartEnfInb,MKey,",
            "0x10,0x10,0,0x5ec2e75ec2e7,1,",
            "0x10,0x10,0,0xfe80000000000000,1,0,0,0,0,1,",
            "0x10,0x10,1,0x5",
            "0x10,0x10,1,0x0,0,5,3,1,0x5",
            "0x10,0x10,2,0x5",
            "0x10,0x10,2,0x0,0,5,3,0,0x5",
            "0x20,0x21,1,0x5",
            "0x20,0x21,1,0xfe80000000000000,1,4,3,0,0x5",
            "0x30,0x31,1,0x5",
            "0x30,0x31,1,0xfe80000000000000,7,5,3,0,0x5",
            LINKS,
            TABLE + LINKS);

    assertThat(lines(saved, FabricCheck.PARTITIONS))
        .containsExactly("n1 mlx5_0[1]: the switch port enforces partitions, and lacks 0x0010");
    assertThat(lines(saved, FabricCheck.AUDIT))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("leaf1[1] has 4096 and n1 mlx5_0[1] has 2048"),
            line ->
                assertThat(line).startsWith("n2 mlx5_0[1] (LID 7) should have the master's LID"));
    SavedFabric anonymous = new Anonymizer(List.of(saved)).of(saved);
    assertThat(lines(anonymous, FabricCheck.AUDIT)).hasSize(2);
    assertThat(lines(anonymous, FabricCheck.PARTITIONS))
        .singleElement()
        .asString()
        .contains("lacks 0x0010")
        .doesNotContain("n1 ");
  }

  @Test
  void theListOfMembersServesARunThatHasNoTable() throws Exception {
    assertThat(open().verdicts().of(FabricCheck.PARTITIONS).status()).isEqualTo(Status.UNKNOWN);

    Files.writeString(dir.resolve("ibdiagnet2.pkey"), FILE);

    assertThat(lines(open(), FabricCheck.PARTITIONS))
        .singleElement()
        .asString()
        .contains("no two hosts share a usable partition");
    assertThat(lines(open(LINKS, TABLE + LINKS), FabricCheck.PARTITIONS)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Part n2, Odd n2, not all their members", "2026-02-17, 2026-01-17, another run"})
  void aListThatCannotBeTrustedIsLeftOutWithANote(String from, String to, String note)
      throws Exception {
    Files.writeString(dir.resolve("ibdiagnet2.pkey"), FILE.replace(from, to));

    SavedFabric saved = open();

    assertThat(saved.verdicts().of(FabricCheck.PARTITIONS).status()).isEqualTo(Status.UNKNOWN);
    assertThat(saved.limitsAndNotes()).singleElement().asString().contains(note);
  }

  private SavedFabric open(String... edits) throws Exception {
    return FabricFiles.open(MadeUpRun.write(dir, edits), Thresholds.DEFAULTS, Map.of());
  }

  private static List<String> lines(SavedFabric saved, FabricCheck check) {
    return saved.verdicts().of(check).groups().stream().map(Group::text).toList();
  }
}
