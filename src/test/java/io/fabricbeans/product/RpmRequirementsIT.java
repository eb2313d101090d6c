package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.testbed.DebianPackages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The RPM, resolved by dnf against stubs that provide what Red Hat's packages of Java do. */
class RpmRequirementsIT {
  private final DebianPackages packages = DebianPackages.group("dnf");

  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "EL 8, 1.8.0, 11 17, java-17",
    "EL 9, 11, 1.8.0 17 21, java-(17|21)",
    "EL 9 without 17, 11, 21, java-21",
    "EL 10, 21, 25, java-2[15]",
    "a later one, 29, '', java-29",
    "an early EL 8, 1.8.0, 11,"
  })
  void takesJava17OrLater(String system, String usual, String others, String chosen)
      throws IOException {
    buildStubs(usual, others);
    Run.Result result;
    try (Stream<Path> stubs = Files.list(folder.resolve("rpmbuild/RPMS/noarch"))) {
      result =
          run(packages.python())
              .with("src/test/resources/resolve-rpm.py", "" + folder, "" + PackagesIT.RPM)
              .with(stubs.map(Path::toString).toArray(String[]::new))
              .finish();
    }

    if (chosen == null) {
      assertThat(result.err()).contains("nothing provides (java-headless");
    } else {
      assertThat(result.firstLine())
          .as("%s: %s", system, result.err())
          .matches("base fabricbeans " + chosen + "-openjdk-headless");
    }
  }

  /** Each Java provides a name with its version, and the usual one also a name without. */
  private void buildStubs(String usual, String others) throws IOException {
    StringBuilder spec =
        new StringBuilder(
            """
            Name: base
            Version: 1
            Release: 1
            Summary: stub
            License: none
            BuildArch: noarch
            Provides: libibumad curl shadow-utils /bin/sh
            %description
            %files
            """);
    for (String java : (usual + " " + others).strip().split(" ", -1)) {
      spec.append(
          """
          %package -n java-N-openjdk-headless
          Summary: stub
          Provides: java-N-headless = 1:N.0.1 usual
          %description -n java-N-openjdk-headless
          %files -n java-N-openjdk-headless
          """
              .replace("usual", java.equals(usual) ? "java-headless = 1:N.0.1" : "")
              .replace("N", java));
    }
    Run.Result built =
        run(packages.program("rpmbuild"))
            .with("-bb", "--define", "_tmppath " + folder, "--define", "_dbpath " + folder)
            .with("" + Files.writeString(folder.resolve("stubs.spec"), spec))
            .finish();
    assertThat(built.exit()).as(built.err()).isZero();
  }

  private Run run(Path program) {
    return Run.program(program)
        .environment(packages.environment())
        .environment(
            Map.of(
                "RPM_CONFIGDIR", packages.root() + "/usr/lib/rpm",
                "PYTHONPATH", packages.root() + "/usr/lib/python3/dist-packages",
                "HOME", folder.toString()));
  }
}
