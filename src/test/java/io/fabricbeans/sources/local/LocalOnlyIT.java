package io.fabricbeans.sources.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalOnlyIT {
  @Test
  void thePackagedDaemonWatchesSysfsWithNoNativeLibraryOfItsOwn(@TempDir Path root)
      throws IOException {
    SysfsTree tree =
        new SysfsTree(root)
            .add("mlx5_0", "InfiniBand", "200 Gb/sec (4X HDR)")
            .add("hfi1_0", "InfiniBand", "100 Gb/sec (4X EDR)");
    try (RunningDaemon daemon =
        RunningDaemon.serve()
            .set("local-only", true)
            .set("sysfs-root", root)
            .set("poll-interval", "2s")
            .start()) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> daemon.check("local", "--min-active", "2", "--min-rate", "100").exit() == 0);
      assertThat(daemon.check("monitor").exit()).isZero();
      assertThat(daemon.check("links").exit()).isEqualTo(3);
      assertThat(daemon.check("local", "--min-rate", "200").firstLine())
          .startsWith("FABRIC LOCAL CRITICAL")
          .contains("hfi1_0:1");
      assertThat(
              daemon
                  .http()
                  .get("/jolokia/read/fabricbeans:type=LocalPort,device=hfi1_0,port=1")
                  .jsonPath()
                  .getInt("value.HwCounters.out_of_buffer"))
          .isEqualTo(3);

      tree.set("mlx5_0", "counters/port_rcv_errors", "500");
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> daemon.check("local").firstLine().contains("PortRcvErrors +500"));
      daemon.command("silence", "mlx5_0", "--for", "1h", "--reason", "new cable");
      assertThat(daemon.check("local").firstLine()).contains("LOCAL OK", "1 silenced");
      assertThat(daemon.command("silence").firstLine()).contains("mlx5_0 until", "new cable");
      assertThat(daemon.command("repaired", "mlx5_0").exit()).isZero();
      assertThat(daemon.check("local").firstLine()).contains("LOCAL OK", "no new errors");
      assertThat(daemon.command("baseline", "accept", "all").firstLine())
          .startsWith("Nothing to accept");

      assertThat(Files.readAllLines(Path.of("/proc", Long.toString(daemon.pid()), "maps")))
          .isNotEmpty()
          .noneMatch(
              line ->
                  line.matches(
                      ".*(/jna\\d+\\.tmp|libjnidispatch|libibumad|libopamgt|libsqlitejdbc).*"));
    }
  }
}
