package io.fabricbeans.queries.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.ibdiagnet.MadeUpRun;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.sources.files.FabricFiles;
import io.fabricbeans.state.saved.SavedFabric;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FabricDiffTest {
  @TempDir Path dir;

  private SavedFabric open(String folder, String... edits) throws Exception {
    return FabricFiles.open(
        MadeUpRun.write(dir.resolve(folder), edits), Thresholds.DEFAULTS, Map.of());
  }

  private static FabricDiff between(SavedFabric old, SavedFabric now) {
    return FabricDiff.between(old.situation(), old.date(), now.situation(), now.date());
  }

  private FabricDiff after(String... edits) throws Exception {
    return between(open("old"), open("new", edits));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "leaf1|leaf1|No changes",
        "0x10,|0x11,|1 switch replaced",
        "0x20,|0x22,|1 adapter replaced",
        "n1 mlx5_0|n1 mlx5_7|1 adapter renamed",
        "0x10,1,0x20,1|'#'|1 host gone",
        "0x1c,0x28|0x1c,0x29|2 adapters with other firmware",
        "SN: S1|SN: S7|1 cable changed",
        ",2,19,19,|,1,19,19,|2 cables at another rate",
        "0x10,2,3,0,0|0x10,2,3,25,0|1 cable with new errors",
        "0x10,1,90,0|0x10,1,0,0|No changes",
        "18446744073709551000|18446744073709551500|No changes"
      })
  void eachSortOfChangeIsToldOnce(String from, String to, String summary) throws Exception {
    assertThat(after(from, to).summary()).isEqualTo(summary);
  }

  @Test
  void aSwitchIsReplacedWhateverItIsCalledAndSoIsAnAdapterOnIt() throws Exception {
    assertThat(
            after(
                    "0x10,",
                    "0x11,",
                    "\"leaf1\"",
                    "\"Quantum-2\"",
                    "0x20,",
                    "0x22,",
                    "n1 mlx5_0",
                    "n1 mlx5_3")
                .summary())
        .isEqualTo("1 switch replaced, 1 adapter replaced");
  }

  @Test
  void anotherHostInTheSamePortReplacesNothing() throws Exception {
    assertThat(after("0x20,", "0x22,", "n1 mlx5_0", "n7 mlx5_0").summary())
        .isEqualTo("1 host added, 1 gone");
  }

  @Test
  void hostsThatSwapTheirPortsHaveMoved() throws Exception {
    assertThat(after("0x10,1,0x20,1", "0x10,2,0x20,1", "0x10,2,0x30,1", "0x10,1,0x30,1").changes())
        .containsExactly(
            Change.of(
                "cable", "moved", "leaf1[1] <-> n2 mlx5_0[1]", "leaf1[2] <-> n2 mlx5_0[1]", null),
            Change.of(
                "cable", "moved", "leaf1[2] <-> n1 mlx5_0[1]", "leaf1[1] <-> n1 mlx5_0[1]", null));
  }

  @Test
  void whatOneSideLacksIsNotPassedOffAsUnchanged() throws Exception {
    assertThat(after("_PM_INFO", "_A", "_NODES_INFO", "_B").notes())
        .anyMatch(note -> note.startsWith("Errors are not compared"))
        .anyMatch(note -> note.startsWith("Firmware versions are not compared"));
  }

  @Test
  void aPortWhoseCountersOneSideLacksIsNotPassedOffAsFreeOfErrors() throws Exception {
    SavedFabric whole = open("whole");
    SavedFabric partial = open("partial", "0x10,2,3,0,0,150,0,0,150,0x0000,9000,0\n", "");
    String note = "Errors are not compared at 1 port, whose counters were not read both times";

    assertThat(between(whole, partial).notes()).contains(note);
    assertThat(between(partial, whole).notes()).contains(note);
    assertThat(between(whole, whole).notes()).noneMatch(each -> each.startsWith("Errors"));
  }

  @Test
  void whatIsOnlyOutOfSightIsNotPassedOffAsGoneOrAdded() throws Exception {
    SavedFabric whole = open("whole");
    SavedFabric partial = open("partial", "0x10,1,0x20,1", "#");

    assertThat(between(whole, partial).notes())
        .contains(
            "In the second snapshot, nothing answered behind leaf1[1], so what is listed as gone"
                + " may still be there");
    assertThat(between(partial, whole).notes())
        .contains(
            "In the first snapshot, nothing answered behind leaf1[1], so what is listed as added"
                + " may have been there");
    assertThat(between(whole, whole).notes()).noneMatch(each -> each.contains("answered"));
  }
}
