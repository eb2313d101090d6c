package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.product.Run;
import io.fabricbeans.product.RunningDaemon;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Debian's slurmctld on loopback, with nodes that do not exist. */
public final class Slurm implements AutoCloseable {
  private final DebianPackages packages = DebianPackages.group("slurm");
  private final Map<String, String> environment = new HashMap<>(packages.environment());
  private final Path folder;
  private final Child process;

  public Slurm(Path folder, String nodes, String topology) throws IOException {
    this.folder = folder;
    Path plugins = packages.library("slurm-wlm");
    Files.writeString(folder.resolve("topology.conf"), topology);
    Path settings =
        Files.writeString(
            folder.resolve("slurm.conf"),
            """
            ClusterName=test
            SlurmctldHost=localhost(127.0.0.1)
            SlurmctldPort=%d
            SlurmdPort=%d
            CommunicationParameters=NoCtldInAddrAny
            SlurmUser=%s
            AuthType=auth/none
            CredType=cred/none
            MailProg=/bin/true
            PluginDir=%s
            StateSaveLocation=%s
            SlurmctldPidFile=%5$s/pid
            SlurmdTimeout=0
            RebootProgram=/bin/true
            SuspendProgram=/bin/true
            ResumeProgram=/bin/true
            SuspendTime=86400
            SuspendTimeout=3600
            ResumeTimeout=3600
            TopologyPlugin=topology/tree
            NodeName=DEFAULT State=IDLE
            %s
            PartitionName=all Nodes=ALL Default=YES
            PartitionName=again Nodes=ALL
            """
                .formatted(
                    RunningDaemon.freePort(),
                    RunningDaemon.freePort(),
                    System.getProperty("user.name"),
                    plugins,
                    folder,
                    HostList.expand(nodes).stream()
                        .map(node -> "NodeName=" + node + " NodeAddr=127.0.0.1")
                        .collect(Collectors.joining("\n"))));
    environment.merge("LD_LIBRARY_PATH", ":" + plugins, String::concat);
    environment.put("SLURM_CONF", settings.toString());
    environment.put("PATH", packages.root().resolve("usr/bin") + ":" + System.getenv("PATH"));
    ProcessBuilder command =
        packages.command("slurmctld-wlm", "-D", "-i").directory(folder.toFile());
    command.environment().putAll(environment);
    // It listens on the address of this host's name.
    command
        .environment()
        .putAll(
            Map.of(
                "LD_PRELOAD",
                packages.library("libnss_wrapper.so").toString(),
                "NSS_WRAPPER_HOSTNAME",
                "localhost"));
    process = new Child(command, folder.resolve("slurmctld.out"));
    process.awaitThat("it ran", () -> process.output().contains("Running as primary controller"));
  }

  /** The variables with which a script finds Slurm's commands, and they find this controller. */
  public Map<String, String> environment() {
    return environment;
  }

  public String log() {
    return process.output();
  }

  /** Runs one of Slurm's commands, which must succeed. */
  public String run(String program, String... arguments) {
    Run.Result result =
        Run.program(packages.program(program), arguments)
            .environment(environment)
            .in(folder)
            .finish();
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  /** Each drained node with its reason. */
  public List<String> drained() {
    return run("sinfo", "-h", "-N", "-p", "all", "-t", "drain", "-o", "%N %E").lines().toList();
  }

  /** A node's state with all its flags, such as {@code idle+drain}. */
  public String state(String node) {
    return run("sinfo", "-h", "-N", "-p", "all", "-n", node, "-O", "StateComplete:0").strip();
  }

  public void update(String node, String... changes) {
    run(
        "scontrol",
        Stream.concat(Stream.of("update", "NodeName=" + node), Stream.of(changes))
            .toArray(String[]::new));
  }

  @Override
  public void close() {
    process.close();
  }
}
