package io.fabricbeans.sources.opensm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileTailTest {
  @TempDir Path folder;
  private final List<String> past = new ArrayList<>();
  private final List<String> news = new ArrayList<>();
  private Path log;
  private FileTail tail;

  @BeforeEach
  void follow() {
    log = folder.resolve("opensm.log");
    tail = new FileTail(log, past::add, news::add);
  }

  @AfterEach
  void stop() throws IOException {
    tail.close();
  }

  private void append(Path file, String text) throws IOException {
    Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    tail.poll();
  }

  @Test
  void startsAtTheEndAndWaitsForTheEndOfALine() throws IOException {
    append(log, "old\nhal");
    assertThat(news).isEmpty();
    append(log, "f\nnew\nunfinished");

    assertThat(past).containsExactly("old");
    assertThat(news).containsExactly("half", "new");
  }

  @Test
  void losesNothingThatGoesToTheOldFileDuringRotation() throws IOException {
    append(log, "old\n");
    Path rotated = Files.move(log, folder.resolve("opensm.log.1"));
    assertThatThrownBy(() -> append(rotated, "renamed\n")).isInstanceOf(NoSuchFileException.class);
    append(log, "");
    append(rotated, "not yet reopened\n");
    append(log, "reopened, and longer than all that the old file ever held\n");

    assertThat(news).hasSize(3).startsWith("renamed", "not yet reopened");
    assertThat(news.get(2)).startsWith("reopened");
  }

  @Test
  void noticesTruncationEvenIfTheFileHasGrownBack() throws IOException {
    append(log, "first old line\npart");
    Files.writeString(log, "short\n");
    tail.poll();
    Files.writeString(log, "longer than before\n");
    tail.poll();

    assertThat(news).containsExactly("short", "longer than before");
  }

  @Test
  void readsPastTheHoleThatAWriterLeavesAfterTruncation() throws IOException {
    append(log, "old\n".repeat(5000));
    try (RandomAccessFile writer = new RandomAccessFile(log.toFile(), "rw")) {
      writer.setLength(0);
      writer.seek(20_000);
      writer.writeBytes("new\n");
    }
    tail.poll();

    assertThat(news).containsExactly("new");
  }

  @Test
  void repeatsNothingWhenALongerCopyReplacesTheFile() throws IOException {
    append(log, "old\n");
    append(log, "one\n");
    Path copy = Files.writeString(folder.resolve("copy"), "old\none\ntwo\n");
    Files.move(copy, log, StandardCopyOption.REPLACE_EXISTING);
    tail.poll();

    assertThat(news).containsExactly("one", "two");
  }

  @Test
  void dropsAnOverlongLineWhole() throws IOException {
    append(log, "");
    append(log, "x".repeat(1_000_000) + "\nnext\n");

    assertThat(news).containsExactly("next");
  }

  @Test
  void readsALogFromItsStartIfItWasCreatedMeanwhile() throws IOException {
    assertThatThrownBy(tail::poll).isInstanceOf(NoSuchFileException.class);
    append(log, "first\n");

    assertThat(news).containsExactly("first");
  }

  @Test
  void takesAnOldLogThatTurnsUpAsThePast() throws IOException {
    assertThatThrownBy(tail::poll).isInstanceOf(NoSuchFileException.class);
    Files.writeString(log, "last year\n");
    Files.setLastModifiedTime(log, FileTime.from(Instant.now().minusSeconds(3600)));
    tail.poll();

    assertThat(news).isEmpty();
    assertThat(past).containsExactly("last year");
  }
}
