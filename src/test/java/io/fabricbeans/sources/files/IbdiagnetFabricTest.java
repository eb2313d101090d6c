package io.fabricbeans.sources.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.fabricbeans.formats.ibdiagnet.MadeUpRun;
import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Finding;
import io.fabricbeans.health.findings.Kind;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.TimeSpan;
import io.fabricbeans.queries.ErrorRow;
import io.fabricbeans.queries.PastErrors;
import io.fabricbeans.snapshot.congestion.Waits;
import io.fabricbeans.state.saved.SavedFabric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IbdiagnetFabricTest {
  private static final String[] DIM_AND_NOISY = {
    "65534.000", "65520.000", "15e-255 : 15e-255 : 0 : 0", "3e-09 : 3e-09 : 900 : 900"
  };

  @TempDir Path dir;

  private SavedFabric open(String... edits) throws Exception {
    return FabricFiles.open(MadeUpRun.write(dir, edits), Thresholds.DEFAULTS, Map.of());
  }

  private static Status status(SavedFabric saved, FabricCheck check) {
    return saved.verdicts().of(check).status();
  }

  private static List<String> details(SavedFabric saved, FabricCheck check) {
    return saved.verdicts().of(check).groups().stream()
        .map(group -> group.worst().detail())
        .toList();
  }

  @Test
  void totalsAreJudgedButNeitherNonsenseNorWhatRebootsLeave() throws Exception {
    SavedFabric saved = open();
    assertThat(details(saved, FabricCheck.ERRORS))
        .containsExactly("SymbolErrorCounter 65535 (its maximum) at n1 mlx5_0[1], of unknown age");
    assertThat(
            List.of(
                FabricCheck.LINKS,
                FabricCheck.CONGESTION,
                FabricCheck.SM,
                FabricCheck.SIGNAL,
                FabricCheck.HARDWARE))
        .allSatisfy(check -> assertThat(status(saved, check)).as("%s", check).isEqualTo(Status.OK));
    assertThat(saved.verdicts().of(FabricCheck.HARDWARE).coverage())
        .hasToString("1 of 1 switch read");
    PastErrors errors = PastErrors.of(saved.situation(), null, "all", TimeSpan.ofMillis(0, 1));
    assertThat(errors.rows())
        .extracting(ErrorRow::port, ErrorRow::count, ErrorRow::from)
        .containsExactly(tuple("n1 mlx5_0[1]", 65535L, null), tuple("n2 mlx5_0[1]", 2L, null));
    assertThat(errors.notes()).anyMatch(note -> note.endsWith("LinkDownedCounter at 2 ports"));
    assertThat(PastErrors.of(saved.situation(), null, "n2", TimeSpan.ofMillis(0, 1)).rows())
        .extracting(ErrorRow::counter)
        .containsExactly("LinkDownedCounter", "PortRcvErrors");
  }

  @Test
  void discardsAreCongestionOnlyWhereNoLinkThatWasDownExplainsThem() throws Exception {
    assertThat(details(open("0x0000,9000,0", "0x0000,20,130"), FabricCheck.CONGESTION))
        .containsExactly("PortXmitDiscards 130 at leaf1[2], of unknown age");
    assertThat(status(open("0x0000,9000,0", "0x0000,-1,-1"), FabricCheck.CONGESTION))
        .isEqualTo(Status.UNKNOWN);
  }

  @ParameterizedTest
  @CsvSource({"_PM_INFO, ERRORS", "_PM_INFO, CONGESTION", "_SM_INFO, SM"})
  void aCheckWhoseTableIsAbsentIsUnknown(String table, FabricCheck check) throws Exception {
    assertThat(status(open(table, "_UNHEARD_OF"), check)).isEqualTo(Status.UNKNOWN);
  }

  @Test
  void theTickOfASwitchIsReadAndThatOfAnAdapterIsNotGuessed() throws Exception {
    PortId leaf = new PortId(new Guid(0x10), 1);
    String table =
"""
START_PM_PORT_SAMPLES_CONTROL
NodeGUID,PortNumber,Tick
0x10,1,0x07
0x20,1,0x07
END_PM_PORT_SAMPLES_CONTROL
""";
    Waits waits = open("START_SM_INFO", table + "START_SM_INFO").snapshot().waits();

    assertThat(waits.of(leaf, 1e9).gbps()).isCloseTo(64, within(1e-9));
    assertThat(waits.of(new PortId(new Guid(0x20), 1), 1e9)).isNull();
    assertThat(open().snapshot().waits().show(leaf, 1.2e8))
        .isEqualTo("1.2e+08 ticks/s (tick not known)");
  }

  @Test
  void faultsOfThePhysicalLayerAreFound() throws Exception {
    assertThat(String.join("; ", details(open(DIM_AND_NOISY), FabricCheck.SIGNAL)))
        .contains("symbol BER 3e-9", "Rx power -16");
    assertThat(
            details(
                open("Yes,OK,OK", "Yes,Error,OK", "0x10,1,6100", "0x10,1,900"),
                FabricCheck.HARDWARE))
        .hasSize(2);
  }

  @Test
  void theValuesOfAnOlderFileRaiseNoFinding() throws Exception {
    SavedFabric saved =
        open(
            Stream.concat(Stream.of(DIM_AND_NOISY), Stream.of("2026-02-17 11", "2026-02-01 11"))
                .toArray(String[]::new));
    assertThat(status(saved, FabricCheck.SIGNAL)).isEqualTo(Status.UNKNOWN);
    assertThat(saved.snapshot().sweeps().file().notes())
        .hasSize(2)
        .allMatch(note -> note.contains("16 days older"));
  }

  @Test
  void noLightAtAllOnALinkThatIsUpIsTheModulesMistake() throws Exception {
    SavedFabric saved = open("1.585 mW, 2.000", "inf mW, 65496.000", "65534.000", "65496.000");
    assertThat(status(saved, FabricCheck.SIGNAL)).isEqualTo(Status.OK);
    assertThat(saved.snapshot().sweeps().file().notes())
        .singleElement()
        .asString()
        .contains("no light");
  }

  @Test
  void aLidThatIsUsedTwiceIsFoundWithoutABaseline() throws Exception {
    assertThat(status(open(), FabricCheck.TOPOLOGY)).isEqualTo(Status.UNKNOWN);
    SavedFabric saved = open(MadeUpRun.KEY + ",3,0,", MadeUpRun.KEY + ",2,0,");
    assertThat(saved.verdicts().of(FabricCheck.TOPOLOGY).findings())
        .extracting(Finding::kind)
        .containsExactly(Kind.DUPLICATE_LID);
    assertThatThrownBy(() -> FabricCheck.baselineDifferences(saved.situation()))
        .hasMessageContaining("no baseline");
  }
}
