package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.testbed.DebianPackages;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import javax.management.openmbean.CompositeData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged daemon under libfaketime, which sets its wall clock and leaves the other alone. */
class WallClockIT {
  private static final String FABRIC = "fabricbeans:type=Fabric,fabric=fabric0";

  @Test
  void pollsGoOnAndNoVerdictChangesWhenTheWallClockSteps(@TempDir Path folder) throws Exception {
    Path setting = Files.writeString(folder.resolve("time"), "+0");
    Map<String, String> faked =
        Map.of(
            "LD_PRELOAD",
            DebianPackages.group("clock").library("faketime/libfaketimeMT.so.1").toString(),
            "FAKETIME_TIMESTAMP_FILE",
            setting.toString(),
            "FAKETIME_CACHE_DURATION",
            "1",
            "FAKETIME_DONT_FAKE_MONOTONIC",
            "1",
            "FAKETIME_FORCE_MONOTONIC_FIX",
            "0");
    try (RunningDaemon daemon =
        RunningDaemon.demo()
            .set("poll-interval", "2s")
            .environment(faked)
            .start()
            .awaitFirstSweep()) {
      daemon.invoke(FABRIC, "silence", "all", "30m", "work");
      Duration kept = keptUntilTheSilenceEnds(daemon);
      for (int hours : List.of(-1, 2400)) {
        Files.move(
            Files.writeString(folder.resolve("next"), "%+dh".formatted(hours)),
            setting,
            StandardCopyOption.ATOMIC_MOVE);
        Instant end = Instant.now().plus(Duration.ofHours(hours)).plus(Duration.ofMinutes(30));
        await()
            .atMost(Duration.ofSeconds(30))
            .until(() -> Duration.between(silenceEnds(daemon), end).abs().toMinutes() < 5);

        long sweeps = (Long) daemon.attribute(FABRIC, "SweepCount");
        await()
            .atMost(Duration.ofSeconds(30))
            .until(() -> (Long) daemon.attribute(FABRIC, "SweepCount") > sweeps + 1);
        assertThat(daemon.check("monitor").out()).startsWith("FABRIC MONITOR OK");
        assertThat(keptUntilTheSilenceEnds(daemon)).isCloseTo(kept, Duration.ofSeconds(3));
        assertThat(daemon.check("links").out()).startsWith("FABRIC LINKS OK");
        assertThat(daemon.check("links", "--ignore-silences").out())
            .contains("1X NDR, expected 4X NDR");
      }
    }
  }

  /** From the start of the history. Both times move with the clock. */
  private static Duration keptUntilTheSilenceEnds(RunningDaemon daemon) throws Exception {
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> daemon.attribute(FABRIC, "HistorySince") != null);
    return Duration.between(
        Instant.parse((String) daemon.attribute(FABRIC, "HistorySince")), silenceEnds(daemon));
  }

  private static Instant silenceEnds(RunningDaemon daemon) throws Exception {
    return Instant.parse(
        (String) ((CompositeData[]) daemon.attribute(FABRIC, "Silences"))[0].get("until"));
  }
}
