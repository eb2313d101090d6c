package io.fabricbeans.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A fabric in Debian's ibsim, on a socket of its own. Starting one skips the calling test if the
 * packages are missing. At most ten processes can be attached at a time.
 */
public final class Ibsim implements AutoCloseable {
  private static final String PROMPT = "sim> ";
  // Our own file keeps the machine's settings out, and lets a standby take over in seconds.
  private static final String OPENSM_SETTINGS =
      """
      force_log_flush TRUE
      sminfo_polling_timeout 500
      polling_retry_number 2
      """;

  private final DebianPackages packages = DebianPackages.group("infiniband");
  private final String socket = "fabricbeans-" + UUID.randomUUID();
  private final List<OpenSm> managers = new ArrayList<>();
  private final Topology topology;
  private final Path folder;
  private final Child process;
  private String tables = "";

  private Ibsim(Topology topology, Path file) throws IOException {
    this.topology = topology;
    folder = Files.createTempDirectory("ibsim");
    if (file == null) {
      file = folder.resolve("fabric.topo");
      try (Writer out = Files.newBufferedWriter(file)) {
        TopologyFile.write(topology, out);
      }
    }
    int ports =
        topology.nodes().values().stream().mapToInt(node -> node.hardware().portCount() + 1).sum();
    ProcessBuilder command =
        packages.command(
            "ibsim",
            "-s",
            "-N",
            Integer.toString(topology.nodes().size() + 1),
            "-S",
            Integer.toString(topology.count(NodeKind.SWITCH) + 1),
            "-P",
            Integer.toString(ports + 1),
            file.toAbsolutePath().toString());
    command.directory(folder.toFile()).environment().put("IBSIM_SOCKNAME", socket);
    process = new Child(command, folder.resolve("ibsim.out"));
    process.awaitThat("its prompt", () -> process.output().contains(PROMPT));
  }

  /**
   * Starts the fabric and an OpenSM of priority 5 on its first switch, and waits for the subnet.
   */
  public static Ibsim start(Topology topology) throws IOException {
    return withoutManager(topology).managed();
  }

  /** The same for an {@code ibnetdiscover} file, which ibsim reads itself. */
  public static Ibsim start(Path file) throws IOException, FormatException {
    return new Ibsim(TopologyFile.read(file), file).managed();
  }

  public static Ibsim withoutManager(Topology topology) throws IOException {
    return new Ibsim(topology, null);
  }

  /** The same for a file, which ibsim reads itself. */
  public static Ibsim withoutManager(Path file) throws IOException, FormatException {
    return new Ibsim(TopologyFile.read(file), file);
  }

  /** Carries the subnet administrator's whole tables between the processes attached from now on. */
  public Ibsim withWholeTables() throws IOException {
    tables = Preload.library("tables") + " ";
    return this;
  }

  /** Starts an OpenSM of priority 5 on the first switch, and waits for the subnet. */
  public Ibsim managed() throws IOException {
    Collection<Node> nodes = topology.nodes().values();
    startOpenSm(
        nodes.stream().filter(Node::isSwitch).findFirst().orElse(nodes.iterator().next()).guid(),
        "--priority",
        "5");
    return this;
  }

  /** Starts another OpenSM, and returns once it has the subnet up or stands by. */
  public OpenSm startOpenSm(Guid node, String... arguments) throws IOException {
    Path home = Files.createTempDirectory(folder, "opensm");
    Path settings = Files.writeString(home.resolve("opensm.conf"), OPENSM_SETTINGS);
    ProcessBuilder command =
        command(node, "opensm", "-F", settings.toString(), "-f", home + "/opensm.log");
    command.command().addAll(List.of(arguments));
    Map<String, String> variables = command.environment();
    variables.put("OSM_TMP_DIR", home.toString());
    variables.put("OSM_CACHE_DIR", home.toString());
    variables.put("LD_PRELOAD", Preload.library("pkey") + " " + variables.get("LD_PRELOAD"));
    OpenSm manager = new OpenSm(command, home);
    managers.add(manager);
    return manager;
  }

  /** The OpenSM that was started first. */
  public OpenSm openSm() {
    return managers.get(0);
  }

  /** The working directory for attached processes, in which each leaves a folder. */
  public Path folder() {
    return folder;
  }

  /** The variables that attach a process, such as the packaged daemon, to a node. */
  public Map<String, String> environment(Guid node) {
    Map<String, String> variables = new HashMap<>(packages.environment());
    variables.put("LD_PRELOAD", tables + packages.library("umad2sim/libumad2sim.so"));
    variables.put("TABLES_DIR", folder.toString());
    variables.put("IBSIM_SOCKNAME", socket);
    variables.put("SIM_HOST", idOf(node));
    return variables;
  }

  /** A command for one of the C tools, attached to a node. */
  public ProcessBuilder command(Guid node, String tool, String... arguments) {
    ProcessBuilder command = packages.command(tool, arguments).directory(folder.toFile());
    command.environment().putAll(environment(node));
    return command;
  }

  /** Runs one of the C tools on a node, and gives its two outputs together. It must succeed. */
  public String run(Guid node, String tool, String... arguments) throws IOException {
    try (Child child =
        new Child(command(node, tool, arguments), Files.createTempFile(folder, tool, ".out"))) {
      assertThat(child.awaitExit()).as(() -> tool + " said:\n" + child.output()).isZero();
      return child.output();
    }
  }

  /** Runs a console command to its end, and gives what it printed. */
  public synchronized String console(String line) {
    int before = process.output().length();
    process.typeLine(line);
    process.awaitThat("the end of " + line, () -> process.output().indexOf(PROMPT, before) >= 0);
    return process.output().substring(before);
  }

  public void unlink(PortId port) {
    console("Unlink " + nameOf(port));
  }

  public void relink(PortId port) {
    console("ReLink " + nameOf(port));
  }

  /** Sets a counter, such as {@code PortCounters.SymbolErrorCounter}, to an unsigned value. */
  public void setCounter(PortId port, String counter, long value) {
    console("PerformanceSet " + nameOf(port) + " " + counter + "=" + Long.toUnsignedString(value));
  }

  /** A node as the console names it, quotes included. */
  public String nameOf(Guid node) {
    return "\"" + idOf(node) + "\"";
  }

  public String nameOf(PortId port) {
    return nameOf(port.node()) + "[" + port.number() + "]";
  }

  private String idOf(Guid node) {
    return topology.node(node).kind().label().charAt(0) + "-" + node.digits();
  }

  /** Ends ibsim and its managers. Close attached processes first: they hang without it. */
  @Override
  public void close() throws IOException {
    managers.forEach(OpenSm::close);
    process.close();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
