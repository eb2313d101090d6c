package io.fabricbeans.infiniband.keys;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabricbeans.model.Guid;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyDirectoryTest {
  private static final Guid FIRST = new Guid(0x10);
  private static final Guid SECOND = new Guid(0x20);
  private static final String OLD =
      "0x0000000000000010 0xfedcba9800000001\n\n0x0000000000000020 0xfedcba9800000002\n\n";

  @TempDir Path folder;
  private Path keys;

  @BeforeEach
  void write() throws IOException {
    keys = Files.writeString(folder.resolve("guid2mkey"), OLD);
    Files.writeString(
        folder.resolve("neighbors"), "0x0000000000000010:12 0x0000000000000020:1\n\n");
  }

  @Test
  void filesAreReadAsPeopleSaveThem() throws Exception {
    Files.writeString(keys, "\uFEFF# keys\r\n 0X10\t 0xFEDCBA \r\n0x20 0x2 # spare\r\n");
    KeyDirectory directory = new KeyDirectory(folder);

    assertThat(directory.managementKey(FIRST)).isEqualTo(0xFEDCBA);
    assertThat(directory.managementKey(SECOND)).isEqualTo(2);
    assertThat(directory.behind(FIRST, 12)).isEqualTo(SECOND);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0xFEDCBA\n",
        "0x2 0xFEDCBAZ\n",
        "0x1 0xFEDCBA\n",
        "0x2 0xFEDCBA",
        "0x2 0xFEDCBA98765432100\n"
      })
  void anErrorNamesTheLineAndDoesNotQuoteIt(String line) throws Exception {
    Files.writeString(keys, "0x1 0x1\n" + line);

    assertThatThrownBy(() -> new KeyDirectory(folder))
        .hasMessageContaining("guid2mkey, line 2")
        .hasMessageNotContaining("FEDCBA");
  }

  @Test
  void aFileCaughtAtAnyByteGivesTheOldKeyOrTheNew() throws Exception {
    String next = OLD.replace("fedcba98", "fedcba99");
    KeyDirectory directory = new KeyDirectory(folder);
    for (int length = 0; length <= next.length(); length++) {
      Files.writeString(keys, next.substring(0, length));
      directory.reread(length);

      assertThat(directory.managementKey(FIRST)).isIn(0xfedcba9800000001L, 0xfedcba9900000001L);
      assertThat(directory.managementKey(SECOND)).isIn(0xfedcba9800000002L, 0xfedcba9900000002L);
      assertThat(directory.problems().toString()).doesNotContain("fedc");
    }
    assertThat(directory.managementKey(SECOND)).isEqualTo(0xfedcba9900000002L);
    assertThat(directory.problems()).isEmpty();
  }

  @Test
  void aRenamedFileOfTheSameSizeAndDateIsNoticed() throws Exception {
    KeyDirectory directory = new KeyDirectory(folder);
    Path next = Files.writeString(folder.resolve("next"), OLD.replace("fedcba98", "fedcba99"));
    Files.setLastModifiedTime(next, Files.getLastModifiedTime(keys));
    Files.move(next, keys, StandardCopyOption.ATOMIC_MOVE);
    directory.reread(0);

    assertThat(directory.managementKey(FIRST)).isEqualTo(0xfedcba9900000001L);
  }

  @Test
  void aFileThatHasGoneIsReportedAndItsKeysAreKept() throws Exception {
    KeyDirectory directory = new KeyDirectory(folder);
    Files.delete(keys);
    directory.reread(0);
    directory.reread(60_000);

    assertThat(directory.managementKey(FIRST)).isEqualTo(0xfedcba9800000001L);
    assertThat(directory.problems()).singleElement().asString().endsWith("guid2mkey: no such file");
  }
}
