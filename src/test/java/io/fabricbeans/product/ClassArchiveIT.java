package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher's archive of classes, which makes commands quicker and must never show. */
class ClassArchiveIT {
  private static final Run.Result USUAL = new Run.Result(0, "No silences.\n", "");

  @TempDir Path folder;

  @Test
  void isMadeAfterTheFirstAnswerAndUsedFromThenOnUnlessItIsDamaged() throws IOException {
    Path cache = folder.resolve("a cache");
    File archives = cache.resolve("fabricbeans").toFile();
    assertThat(silences(cache, "", "--help").exit()).isZero();
    assertThat(silences(cache, "", "--end").exit()).isEqualTo(2);
    assertThat(archives).isEmptyDirectory();

    assertThat(silences(cache, "")).isEqualTo(USUAL);
    await().atMost(Duration.ofMinutes(2)).until(() -> archives.list().length == 1);
    Path log = folder.resolve("classes");
    assertThat(silences(cache, "-Xlog:class+load:file=" + log)).isEqualTo(USUAL);
    assertThat(Files.readString(log)).contains("cli.DaemonClient source: shared objects file");

    Path archive = archives.listFiles()[0].toPath();
    Files.delete(archive);
    Files.writeString(archive, "no archive");
    assertThat(silences(cache, "")).isEqualTo(USUAL);
  }

  @Test
  void aUserWithNoCacheGoesWithout() {
    assertThat(silences(folder.resolve("no/such/home/.cache"), "")).isEqualTo(USUAL);
    assertThat(folder).isEmptyDirectory();
  }

  private static Run.Result silences(Path cache, String javaOptions, String... more) {
    return Run.fabricbeans("silence", "-p", "" + RunningDaemon.sharedDemo().httpPort())
        .with(more)
        .environment(Map.of("XDG_CACHE_HOME", "" + cache, "FABRICBEANS_JAVA_OPTS", javaOptions))
        .finish();
  }
}
