package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.monitor.Watch;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher on hosts unlike this one, made with mounts in a namespace of the test's own. */
class LauncherIT {
  @TempDir Path folder;

  private Path script(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    assertThat(Files.writeString(file, "#!/bin/sh -e\n" + text).toFile().setExecutable(true))
        .isTrue();
    return file;
  }

  /** A program that runs these lines with its arguments, as root of a new mount namespace. */
  private Path inNamespace(String lines) throws IOException {
    Assumptions.assumeTrue(
        Run.program(Path.of("unshare"), "-rm", "true").finish().exit() == 0,
        "this user may not make namespaces");
    return script("outer", "exec unshare -rm sh -e '" + script("inner", lines) + "' \"$@\"");
  }

  @ParameterizedTest
  @CsvSource({
    // The package's own folder is the one place from which anything may run.
    "opt, /tmp /var/tmp /dev/shm",
    "home, /tmp"
  })
  void keepsStateAndLoadsJnaWithNoexecMounts(String place, String noexec) throws IOException {
    Path home = Files.createDirectory(folder.resolve("home"));
    Path launcher =
        inNamespace(
            """
            cd '%1$s'
            mkdir -p opt
            mount -t tmpfs none opt
            tar xzf '%2$s' -C %3$s --strip-components 1
            for each in %4$s "$HOME"; do
              mount --rbind "$each" "$each"
              mount -o remount,bind,noexec "$each"
            done
            exec sh '%1$s/%3$s/bin/fabricbeans' "$@"
            """
                .formatted(folder, PackagesIT.TARBALL.toAbsolutePath(), place, noexec));
    try (RunningDaemon daemon =
        RunningDaemon.serve()
            .launcher(launcher)
            .set("sysfs-root", folder)
            .set("ports", "none:1")
            .environment(Map.of("HOME", "" + home, "XDG_CACHE_HOME", ""))
            .start()) {
      Path maps = Path.of("/proc", "" + daemon.pid(), "maps");
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(Files.readAllLines(maps))
                      .as(daemon.output())
                      .filteredOn(line -> line.contains(" r-xp "))
                      .anyMatch(line -> line.matches(".*(libjnidispatch|/jna\\d+\\.tmp).*"))
                      .anyMatch(line -> line.contains("libsqlitejdbc")));
      Watch.until(() -> daemon.stateDirectory().resolve("state.db").toFile().length() > 0);
    }
  }

  @ParameterizedTest
  @CsvSource({"1.8.0_402, 21.0.5", "11.0.25, 21.0.5", "17.0.13, 17.0.13", "25, 25"})
  void takesTheJavaOnThePathUnlessItIsTooOld(String onPath, String taken) throws IOException {
    for (String java : new String[] {"path/" + onPath, "jvm/1.8.0_402", "jvm/21.0.5", "jvm/9"}) {
      String version = java.substring(java.indexOf('/') + 1);
      script(java + "/bin/java", "echo " + version);
      Files.writeString(folder.resolve(java + "/release"), "JAVA_VERSION=\"" + version + "\"\n");
    }
    Path launcher =
        inNamespace(
            """
            mount --bind '%1$s/jvm' /usr/lib/jvm
            JAVA_HOME= PATH='%1$s/path/%2$s/bin':$PATH exec '%3$s' serve
            """
                .formatted(folder, onPath, Run.LAUNCHER));

    assertThat(Run.program(launcher).finish().firstLine()).isEqualTo(taken);
  }

  @ParameterizedTest
  @ValueSource(strings = {"links --format json --snapshot", "discover --format json --topology"})
  void aReaderThatLeavesEarlyIsNoFailureButAFullDiskIs(String command) throws IOException {
    Path topology = folder.resolve("fabric.topo");
    try (Writer out = Files.newBufferedWriter(topology)) {
      TopologyFile.write(FatTree.of(2, 16, 32).topology(), out);
    }
    String line = "'%s' %s '%s'".formatted(Run.LAUNCHER, command, topology);

    Run.Result piped =
        Run.program(script("piped", "{ " + line + " || echo $? >&2; } | head -c 1")).finish();
    Run.Result full = Run.program(script("full", line + " >/dev/full")).finish();

    assertThat(piped.out()).hasSize(1);
    assertThat(piped.err()).endsWith("141\n").doesNotContain("written");
    assertThat(full.exit()).isEqualTo(1);
    assertThat(full.err()).contains("the output could not be written in full");
  }

  @ParameterizedTest
  @ValueSource(strings = {"audit", "discover", "demo"})
  void runningOutOfMemoryIsAFailureAndNoFinding(String command) throws IOException {
    String adapters =
        IntStream.range(1, 200_000)
            .mapToObj("Ca 1 \"H-%016x\"\n\n"::formatted)
            .collect(Collectors.joining());
    Path topology = Files.writeString(folder.resolve("large.topo"), adapters);
    Run.Result result =
        Run.fabricbeans(command, "--topology", topology.toString())
            .environment(Map.of("FABRICBEANS_JAVA_OPTS", "-Xms24m -Xmx24m -Xmn8m"))
            .in(folder)
            .finish();

    assertThat(result.exit()).isEqualTo(1);
    assertThat(result.err()).contains("OutOfMemoryError");
  }
}
