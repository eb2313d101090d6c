package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NodeNameMapTest {
  @TempDir Path folder;

  private Map<Guid, String> read(String text) throws Exception {
    return NodeNameMap.read(Files.writeString(folder.resolve("names"), text));
  }

  @Test
  void readsQuotedAndBareNamesAmongComments() throws Exception {
    assertThat(
            read(
                "# racks\r\n\r\n0x0A\t\"leaf #1 (rack 2)\" # new\r\n  0X0b spine one\n0xa \"leaf #1 (rack 2)\""))
        .isEqualTo(Map.of(new Guid(10), "leaf #1 (rack 2)", new Guid(11), "spine one"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0x2 \"open", "leaf 0x2"})
  void refusesABadLineByNumber(String line) {
    assertThatThrownBy(() -> read("0x1 \"one\"\n" + line))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("names, line 2: ");
  }

  @Test
  void namesAFileThatIsMissing() {
    assertThatThrownBy(() -> NodeNameMap.read(folder.resolve("gone")))
        .hasMessageEndingWith("gone: no such file");
  }

  @Test
  void passesOverWhatInfinibandDiagsDoesAndTheFirstNameWins() throws Exception {
    assertThat(
            read("0x1 \"one\"\n0x1 \"other\"\n0x2\n0x3 \"\"\n0x4 \"four\" rack 3\n0x5 # to come"))
        .isEqualTo(Map.of(new Guid(1), "one", new Guid(4), "four"));
  }
}
