package io.fabricbeans.product;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.app.Version;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.testbed.Ibsim;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code mvn package} builds, unpacked outside the checkout. */
class PackagesIT {
  private static final String VERSION = Version.current();
  private static final Path DEB = Path.of("target/fabricbeans_" + VERSION + "_all.deb");
  private static final Path TARBALL = Path.of("target/fabricbeans-" + VERSION + ".tar.gz");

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

  @Test
  void theTarballServes() throws IOException {
    Path folder = Files.createDirectory(root.resolve("with space"));
    succeed("tar", "xzf", TARBALL.toString(), "-C", folder.toString());
    Path home = folder.resolve("fabricbeans-" + VERSION);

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
