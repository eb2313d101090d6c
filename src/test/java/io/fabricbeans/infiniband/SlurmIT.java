package io.fabricbeans.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.Slurm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The drain script and topology.conf, between a real slurmctld and a fabric under ibsim. Each test
 * breaks hosts of its own. What it leaves broken is an administrator's before the next one starts.
 */
class SlurmIT {
  private static final FatTree TREE = FatTree.of(2, 3, 8);
  private static final String NODES = "node[0001-0021],gpu[1-2]a,login1";
  private static final String HOSTILE = "=leaf$(touch x)'\\\u001b[2J;*,|";
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  private static Path folder;
  private static Ibsim ibsim;
  private static RunningDaemon daemon;
  private static Slurm slurm;
  private static Run.Result topology;

  @BeforeAll
  static void start(@TempDir Path temporary) throws Exception {
    folder = temporary;
    ibsim = Ibsim.start(TREE.topology());
    Path names =
        Files.write(
            folder.resolve("names.map"),
            List.of(
                TREE.leaf(2) + " \"" + HOSTILE + "\"",
                TREE.host(20) + " \"node0020.compute mlx5_0\"",
                TREE.host(21) + " \"node0021.compute mlx5_0\"",
                TREE.host(22) + " \"node0021.storage mlx5_0\"",
                TREE.host(23) + " \"gpu1a mlx5_0\"",
                TREE.host(24) + " \"gpu2a mlx5_0\""));
    daemon =
        IbsimDaemon.patiently(new Tap(ibsim, TREE.host(1)), ibsim)
            .set("node-name-map", names)
            .set("checks.link-grace", "1s")
            .environment(Map.of("FABRICBEANS_DRAIN_REFUSALS", "" + folder.resolve("refusals")))
            .start()
            .awaitFirstSweep();
    topology = daemon.command("generate", "slurm-topology", "--nodes", NODES);
    slurm = new Slurm(folder, NODES, topology.out());
    Files.writeString(folder.resolve("drain.conf"), "options='-p " + daemon.httpPort() + "'\r\n");
    program("bin/logger", "echo \"$*\" >>" + folder.resolve("syslog"));
  }

  @AfterAll
  static void stop() throws IOException {
    try (Ibsim fabric = ibsim;
        RunningDaemon watching = daemon;
        Slurm scheduler = slurm) {
      // Closed in reverse order.
    }
  }

  @BeforeEach
  void takeOverWhatIsDrained() {
    slurm.drained().stream()
        .filter(line -> line.contains(" fabricbeans:"))
        .forEach(line -> slurm.update(line.split(" ", 2)[0], "State=DRAIN", "Reason=done with"));
  }

  private static Path program(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/bin/sh\n" + text + "\n");
    return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
  }

  private static String path() {
    return folder.resolve("bin") + ":" + slurm.environment().get("PATH");
  }

  /** The script on a machine without Java. */
  private static Run drain(String... options) {
    return Run.program(Path.of("config/slurm/fabricbeans-drain").toAbsolutePath(), options)
        .environment(slurm.environment())
        .environment(
            Map.of(
                "PATH", path(),
                "FABRICBEANS", "" + folder.resolve("absent"),
                "FABRICBEANS_CONFIG", "",
                "FABRICBEANS_DRAIN_CONF", "" + folder.resolve("drain.conf"),
                "FABRICBEANS_DRAIN_REFUSALS", "" + folder.resolve("refusals")));
  }

  private static Run withJava(Run run) {
    return run.environment(Map.of("FABRICBEANS", Run.LAUNCHER.toString()));
  }

  private static Run onNode(String node) {
    return withJava(drain()).environment(Map.of("SLURMD_NODENAME", node));
  }

  private static List<String> steps(Run run) {
    Run.Result result = run.finish();
    assertThat(result.err()).isEmpty();
    assertThat(result.exit()).isZero();
    return result.out().lines().map(line -> line.split(":", 2)[0]).toList();
  }

  private static void awaitRow(int host, String part) {
    String name = "node%04d".formatted(Math.min(host, 21));
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              daemon.invoke(IbsimDaemon.FABRIC, "sweep");
              assertThat(daemon.http().get("/hosts/" + name).asString()).contains(part);
            });
  }

  private static void unplug(int... hosts) {
    IntStream.of(hosts).forEach(host -> ibsim.unlink(TREE.downlink(host)));
    IntStream.of(hosts).forEach(host -> awaitRow(host, ",CRITICAL,"));
  }

  private static void plugIn(int... hosts) {
    IntStream.of(hosts).forEach(host -> ibsim.relink(TREE.downlink(host)));
    IntStream.of(hosts).forEach(host -> awaitRow(host, ",true,false\r\n"));
  }

  private static void putToSleep(String nodes) {
    slurm.update(nodes, "State=POWER_DOWN");
    await()
        .atMost(PATIENCE)
        .until(() -> slurm.state(nodes).lines().allMatch(state -> state.contains("powering_down")));
    slurm.update(nodes, "State=RESUME");
  }

  private static String monitor() {
    return daemon.http().get("/checks/monitor").asString();
  }

  @Test
  void everyNodeIsOnASwitchAndCanRunAJob() {
    assertThat(topology.err()).contains("warning", "login1");
    assertThat(slurm.log()).doesNotContainPattern("(?i)error.*(switch|topolog)");
    assertThat(slurm.run("scontrol", "show", "topology", "gpu1a")).contains("SwitchName=leaf03");
    // No slurmd answers, so only a node that Slurm thinks it can wake is sure to be available.
    putToSleep("login1");
    slurm.run("sbatch", "--test-only", "--nodelist", "login1", "--wrap", "true");
  }

  @Test
  void cronDrainsAndResumesWhatIsOursAndNothingElse() {
    slurm.update("node0010", "State=DRAIN", "Reason=bad DIMM");
    unplug(9, 10, 11);
    assertThat(steps(drain("--dry-run")))
        .containsExactly("would drain node0009", "would drain node0011");
    assertThat(steps(withJava(drain()))).containsExactly("drain node0009", "drain node0011");
    assertThat(slurm.run("sinfo", "-h", "-p", "all", "-n", "node0009", "-o", "%E"))
        .startsWith("fabricbeans: ")
        .contains("=leaf$(touch x)'")
        .doesNotContain("\u001b", "true");

    // It crashed, and Slurm has noticed.
    slurm.update("node0011", "State=DOWN", "Reason=fabricbeans: as before");
    plugIn(9, 10, 11);
    assertThat(drain("--", "-p", "" + RunningDaemon.freePort()).finish().err())
        .contains("nothing is changed");
    Run loggedIn = withJava(drain("--", "-u", RunningDaemon.READER)).input(RunningDaemon.PASSWORD);
    assertThat(steps(loggedIn)).containsExactly("resume node0009", "undrain node0011");
    assertThat(slurm.drained()).contains("node0010 bad DIMM").noneMatch(n -> n.contains("0009"));
    assertThat(slurm.state("node0011")).startsWith("down").doesNotContain("drain");
  }

  @Test
  void nodesThatSleepBootOrRebootAreLeftAlone() {
    slurm.update("node0004", "State=POWER_DOWN");
    putToSleep("node[0002-0003]");
    slurm.run("sbatch", "--nodelist", "node0003", "--output", "/dev/null", "--wrap", "true");
    await().atMost(PATIENCE).until(() -> slurm.state("node0003").startsWith("allocated"));
    slurm.update("node0005", "State=DRAIN", "Reason=fabricbeans: was down");
    slurm.run("scontrol", "reboot", "node[0005-0006]");
    unplug(2, 3, 4, 6, 7);

    assertThat(steps(drain())).containsExactly("drain node0007");
    assertThat(slurm.state("node0002")).contains("powered_down");
    assertThat(slurm.state("node0003")).startsWith("allocated");
    assertThat(slurm.state("node0005")).contains("reboot");
  }

  @Test
  void aNodeAsksAboutItselfWithoutJava() throws IOException {
    Path asked = folder.resolve("asked");
    program("spy/curl", "echo \"$*\" >>" + asked + "\nPATH=${PATH#*:} exec curl \"$@\"");
    Map<String, String> spied =
        Map.of("PATH", folder.resolve("spy") + ":" + path(), "FABRICBEANS", "/bin/false");
    unplug(12, 13);
    assertThat(steps(onNode("node0014").environment(spied))).isEmpty();
    assertThat(Files.readAllLines(asked)).singleElement().asString().contains("/hosts/node0014");

    assertThat(steps(onNode("node0012").environment(spied))).containsExactly("drain node0012");
    plugIn(12, 13);
    assertThat(steps(onNode("node0012").environment(spied))).containsExactly("resume node0012");
    assertThat(daemon.command("hosts", "node0012", "--format", "csv").out())
        .startsWith("host,status,unhealthy,fabric,reason,ready,silenced\r\nnode0012,")
        .isEqualTo(daemon.http().get("/hosts/node0012").asString());
  }

  @Test
  void aHostOfAnotherDomainIsAnotherHost() {
    unplug(22);
    assertThat(steps(drain())).isEmpty();
    assertThat(steps(onNode("node0021"))).isEmpty();
    plugIn(22);
    unplug(21);
    // With this node gone, no other tells which domain is Slurm's.
    slurm.update("node0020", "NodeHostname=node0020.elsewhere");
    assertThat(drain().finish().err()).contains("node0021 could be any of", "node0021.storage");
    assertThat(monitor()).contains("1 unhealthy host (node0021.compute)");
    slurm.update("node0021", "NodeHostname=node0021.compute");
    assertThat(steps(drain("--dry-run"))).containsExactly("would drain node0021");
    slurm.update("node[0020-0021]", "NodeHostname=node[0020-0021]");
    assertThat(steps(onNode("node0021"))).containsExactly("drain node0021");
  }

  @Test
  void aRefusalShowsInMonitorAndPlannedWorkTakesNoShare() throws Exception {
    unplug(15, 16, 17);
    Run.Result refused = drain().finish();
    assertThat(refused.err()).contains("3 of 24 drained, over 10%");
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(folder.resolve("syslog")).content().contains("3 of 24 drained");
    assertThat(monitor()).contains("WARNING", "3 unhealthy hosts (node0015, node0016, node0017)");
    assertThat(daemon.http().body("").put("/slurm/refusals").statusCode()).isEqualTo(403);
    assertThat(monitor()).contains("3 unhealthy hosts");

    // From another machine.
    Files.delete(folder.resolve("refusals"));
    assertThat(monitor()).doesNotContain("unhealthy");
    Path login =
        Files.writeString(
            folder.resolve("login"), RunningDaemon.READER + ":" + RunningDaemon.PASSWORD + "\r\n");
    Map<String, String> elsewhere =
        Map.of("FABRICBEANS_DRAIN_REFUSALS", "" + folder.resolve("far"));
    drain("--", "--login-file", "" + login).environment(elsewhere).finish();
    assertThat(monitor()).contains("3 unhealthy hosts");

    daemon.invoke(IbsimDaemon.FABRIC, "silence", "node[0015-0016]", "1h", "new cables");
    assertThat(steps(drain("--max-share", "1", "--", "--login-file", "" + login)))
        .containsExactly("drain node0015", "drain node0016", "drain node0017");
    assertThat(monitor()).doesNotContain("unhealthy");
  }

  @Test
  void onlyAReadyNodeIsResumed() throws IOException {
    slurm.update("node[0001,0008]", "State=DRAIN", "Reason=fabricbeans: was down");
    String detail = "x".repeat(230);
    Path answer =
        program(
            "hosts",
            """
            echo host,status,unhealthy,fabric,reason,ready,silenced
            echo node0001,OK,false,compute,,true,false
            echo node0008,OK,false,compute,,true,false
            echo node0008,OK,false,storage,,false,false
            echo 'node0014,CRITICAL,true,compute,"%s, ""a"" and much more",false,false'
            """
                .formatted(detail));
    assertThat(steps(drain().environment(Map.of("FABRICBEANS", "" + answer))))
        .containsExactly("resume node0001", "drain node0014");
    assertThat(slurm.drained()).contains("node0014 fabricbeans: " + detail + ", 'a' and mu");
    slurm.update("node0014", "State=UNDRAIN");
  }

  @Test
  void aRunThatIsOvertakenLeavesNoDeadNodeInService() throws Exception {
    slurm.update("node[0018-0019]", "State=DRAIN", "Reason=fabricbeans: was down");
    Path waiting = folder.resolve("waiting");
    program(
        "slow/scontrol",
        "mkdir %s 2>/dev/null && while [ -d %1$s ] && [ ! -e %1$s/go ]; do sleep 0.1; done\n"
                .formatted(waiting)
            + "PATH=${PATH#*:} exec scontrol \"$@\"");
    Run older = drain().environment(Map.of("PATH", folder.resolve("slow") + ":" + path()));
    CompletableFuture<List<String>> late = CompletableFuture.supplyAsync(() -> steps(older));
    await().atMost(PATIENCE).until(() -> Files.exists(waiting));
    unplug(18);
    slurm.update("node0019", "State=DRAIN", "Reason=bad DIMM");
    assertThat(steps(onNode("node0018"))).isEmpty();

    Files.createFile(waiting.resolve("go"));
    assertThat(late.get()).containsExactly("resume node0018", "drain node0018");
    assertThat(slurm.state("node0018")).contains("drain");
    assertThat(slurm.drained()).contains("node0019 bad DIMM");
  }
}
