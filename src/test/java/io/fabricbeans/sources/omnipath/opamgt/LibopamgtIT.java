package io.fabricbeans.sources.omnipath.opamgt;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.testbed.Child;
import io.fabricbeans.testbed.DebianPackages;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each of {@link LibraryScenarios} in a JVM of its own, since the library can abort one. */
class LibopamgtIT {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "givesTheSameSnapshotAsTheJavaClient",
        "deliversTraps",
        "survivesAManagerThatMisbehaves"
      })
  void theRealLibrary(String scenario, @TempDir Path directory) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    ProcessBuilder command =
        DebianPackages.group("omni-path")
            .command(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LibraryScenarios.class.getName(),
                scenario)
            .directory(directory.toFile());
    try (Child child = new Child(command, directory.resolve("output"))) {
      assertThat(child.awaitExit()).as(child.output()).isZero();
      assertThat(child.output()).contains(scenario + " passed");
    }
  }
}
