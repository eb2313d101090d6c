package io.fabricbeans.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Counter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ErrorThresholdsFileTest {
  @TempDir Path folder;

  private Map<Counter, Long> read(String text) throws Exception {
    return ErrorThresholdsFile.read(Files.writeString(folder.resolve("thresholds"), text));
  }

  @Test
  void readsOnlyWhatIsNotCommentedOut() throws Exception {
    assertThat(
            read("#PortRcvErrors=10\r\nsymbolerrorcounter = 25 # noisy\r\n\r\nPortXmitWait=0x100"))
        .isEqualTo(Map.of(Counter.SYMBOL_ERRORS, 25L, Counter.XMIT_WAIT, 256L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SymbolErors=1",
        "PortRcvErrors=-1",
        "PortRcvErrors=1,000",
        "PortXmitData=5",
        "VL15Dropped=2"
      })
  void refusesABadLineByNumber(String line) {
    assertThatThrownBy(() -> read("VL15Dropped=1\n" + line))
        .isInstanceOf(FormatException.class)
        .hasMessageContaining("thresholds, line 2: ");
  }

  @Test
  void refusesAFilePastItsLimit() {
    assertThatThrownBy(() -> read("#\n".repeat(600_000))).hasMessageEndingWith("limit of 1 MiB");
  }
}
