package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.app.Version;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.testbed.DebianPackages;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn package} builds, unpacked outside the checkout. */
class PackagesIT {
  private static final String VERSION = Version.current();
  private static final Path DEB = Path.of("target/fabricbeans_" + VERSION + "_all.deb");
  static final Path TARBALL = Path.of("target/fabricbeans-" + VERSION + ".tar.gz");

  static final Path RPM =
      Path.of("target/fabricbeans-" + VERSION + "-1.noarch.rpm").toAbsolutePath();

  @TempDir Path root;

  private static String succeed(String program, String... arguments) {
    boolean installed =
        Stream.of(System.getenv("PATH").split(":"))
            .anyMatch(folder -> Files.exists(Path.of(folder, program)));
    Assumptions.assumeTrue(
        installed || "true".equals(System.getenv("CI")), program + " is not installed");
    Run.Result result = Run.program(Path.of(program), arguments).finish();
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out() + result.err();
  }

  private static void assertServesUnderIbsim(Path launcher, Path check, Path settings)
      throws IOException {
    FatTree tree = FatTree.of(1, 2, 2);
    try (Ibsim ibsim = Ibsim.start(tree.topology());
        RunningDaemon daemon =
            RunningDaemon.serve("--config", settings.toString())
                .launcher(launcher)
                .environment(ibsim.environment(tree.host(1)))
                .in(ibsim.folder())
                .start()
                .awaitFirstSweep()) {
      Run.Result links =
          Run.program(check, "--check", "links", "-p", "" + daemon.httpPort()).finish();

      assertThat(links.out())
          .startsWith("FABRIC LINKS OK")
          .contains("links=" + tree.topology().links().count());
    }
  }

  @Test
  void theDebServesAndKeepsItsConfigurationOverAnUpgrade() throws IOException {
    succeed("dpkg-deb", "--extract", DEB.toString(), root.toString());

    assertThat(succeed("dpkg-deb", "--info", DEB.toString(), "conffiles"))
        .contains("/etc/fabricbeans/fabricbeans.properties");
    assertServesUnderIbsim(
        root.resolve("usr/bin/fabricbeans"),
        root.resolve("usr/lib/nagios/plugins/check_fabric"),
        root.resolve("etc/fabricbeans/fabricbeans.properties"));
  }

  private String rpm(String program, String... arguments) {
    DebianPackages packages = DebianPackages.group("packaging");
    Run.Result result =
        Run.program(packages.program(program), arguments)
            .environment(packages.environment())
            .environment(
                Map.of("RPM_CONFIGDIR", packages.root() + "/usr/lib/rpm", "HOME", root.toString()))
            .finish();
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  @Test
  void theRpmServesAndHoldsWhatTheDebHolds() throws IOException {
    Path copy = Files.copy(RPM, root.resolve("copy.rpm"));
    rpm("rpm2archive", copy.toString());
    succeed("tar", "xzf", copy + ".tgz", "-C", root.toString());

    assertThat(
            rpm("rpmkeys", "--dbpath", root + "/db", "--checksig", "--nosignature", RPM.toString()))
        .contains("digests OK");
    List<String> files =
        rpm(
                "rpm",
                "-qp",
                "--qf",
                "[%{FILEMODES:perms} %{FILEFLAGS:fflags} %{FILEUSERNAME} %{FILENAMES}\n]",
                RPM.toString())
            .lines()
            .toList();
    assertThat(files)
        .contains(
            "-rw-r--r-- cn root /etc/fabricbeans/fabricbeans.properties",
            "drwx------  fabricbeans /var/lib/fabricbeans",
            "-rwxr-xr-x  root /usr/share/fabricbeans/slurm/fabricbeans-drain");
    assertThat(
            files.stream()
                .filter(line -> line.startsWith("-"))
                .map(line -> line.replaceAll(" .* (/usr(?=/lib/))?", " ")))
        .containsExactlyInAnyOrderElementsOf(
            succeed("dpkg-deb", "--contents", DEB.toString())
                .lines()
                .filter(line -> line.startsWith("-"))
                .map(line -> line.replaceAll(" .* \\.", " "))
                .toList());
    assertThat(rpm("rpm", "-qp", "--scripts", RPM.toString())).contains("useradd --system");
    assertServesUnderIbsim(
        root.resolve("usr/bin/fabricbeans"),
        root.resolve("usr/lib64/nagios/plugins/check_fabric"),
        root.resolve("etc/fabricbeans/fabricbeans.properties"));
  }

  @Test
  void theManPageAndTheCompletionsKnowTheCommands() {
    succeed("dpkg-deb", "--extract", DEB.toString(), root.toString());
    String completion =
        """
        . "$1"
        COMP_WORDS=(fabricbeans explain --fr) COMP_CWORD=2 COMP_LINE='fabricbeans explain --fr' COMP_POINT=24
        _complete_fabricbeans 2>/dev/null
        echo "${COMPREPLY[@]}"
        COMP_WORDS=(fabricbeans port di) COMP_CWORD=2 COMP_LINE='fabricbeans port di' COMP_POINT=19
        _complete_fabricbeans 2>/dev/null
        echo "${COMPREPLY[@]}"
        """;
    DebianPackages packages = DebianPackages.group("packaging");
    Run.Result page =
        Run.program(
                packages.program("groff"),
                "-ww",
                "-man",
                "-Tascii",
                "-P-cbou",
                root + "/usr/share/man/man1/fabricbeans.1")
            .environment(
                Map.of(
                    "GROFF_BIN_PATH",
                    packages.root() + "/usr/bin",
                    "GROFF_TMAC_PATH",
                    packages.root()
                        + "/usr/share/groff/current/tmac:"
                        + packages.root()
                        + "/etc/groff",
                    "GROFF_FONT_PATH",
                    packages.root() + "/usr/share/groff/current/font"))
            .finish();

    assertThat(page.err()).isEmpty();
    assertThat(page.out())
        .contains("fabricbeans explain", "fabricbeans generate grafana", "--since");
    assertThat(
            succeed(
                "bash",
                "-c",
                completion,
                "bash",
                root + "/usr/share/bash-completion/completions/fabricbeans"))
        .isEqualTo("--from\ndisable\n");
  }

  @Test
  void theTarballServes() throws IOException {
    Path folder = Files.createDirectory(root.resolve("with space"));
    succeed("tar", "xzf", TARBALL.toString(), "-C", folder.toString());
    Path home = folder.resolve("fabricbeans-" + VERSION);

    assertThat(home.resolve("README.md"))
        .content()
        .contains("fabricbeans demo")
        .doesNotContain("bin/demo", "bin/test", "mvn ");
    assertServesUnderIbsim(
        home.resolve("bin/fabricbeans"),
        home.resolve("nagios-checks/check_fabric"),
        home.resolve("config/fabricbeans.properties"));
  }

  @Test
  void systemdAcceptsTheUnit() throws IOException {
    String unit = Files.readString(Path.of("config/fabricbeans.service"));
    Path here =
        Files.writeString(
            root.resolve("fabricbeans.service"),
            unit.replace("/usr/bin/fabricbeans", "\"" + Run.LAUNCHER + "\""));

    assertThat(succeed("systemd-analyze", "verify", "--man=no", here.toString()))
        .doesNotContain("fabricbeans.service");
  }
}
