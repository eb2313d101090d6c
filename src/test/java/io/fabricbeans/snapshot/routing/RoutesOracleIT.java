package io.fabricbeans.snapshot.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabricbeans.health.Status;
import io.fabricbeans.health.Thresholds;
import io.fabricbeans.health.audit.Blueprint;
import io.fabricbeans.health.checks.FabricCheck;
import io.fabricbeans.health.findings.Verdict;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import io.fabricbeans.product.Run;
import io.fabricbeans.sources.files.FabricFiles;
import io.fabricbeans.state.saved.SavedFabric;
import io.fabricbeans.testbed.Ibsim;
import io.fabricbeans.testbed.OpenSm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The check against OpenSM's engines under ibsim, and against ibdmchk. {@code -Droutes.all=true}
 * runs every engine on a ring and a torus, and ten times as many damaged tables.
 */
class RoutesOracleIT {
  private static final boolean ALL = Boolean.getBoolean("routes.all");

  /** Hosts 1-4, 5-8, 9-12 and 13-16 are on ports 1-4 of their leaves, and the spines on 5-8. */
  private static final FatTree TREE = FatTree.of(4, 4, 4);

  @TempDir private Path folder;

  private static SavedFabric open(Path dumps) throws Exception {
    return FabricFiles.open(dumps, Thresholds.DEFAULTS, Map.of());
  }

  private static List<String> kinds(Path dumps) throws Exception {
    Verdict verdict = open(dumps).verdicts().of(FabricCheck.ROUTES);
    assertThat(verdict.coverage().read()).isEqualTo(verdict.coverage().total()).isPositive();
    return verdict.groups().stream().map(group -> group.worst().kind().label()).toList();
  }

  /** Switches of no known make, which cannot route adaptively. */
  private static Topology plain(Topology topology) {
    return Topology.of(
        topology.nodes().values().stream()
            .map(
                node ->
                    new Node(
                        node.guid(),
                        node.description(),
                        new Hardware(node.kind(), node.guid(), 0, 0, node.hardware().portCount()),
                        node.ports()))
            .toList(),
        null);
  }

  /** Starts an OpenSM that routes so, and that dumps its tables into a folder of this name. */
  private OpenSm route(Ibsim ibsim, Guid node, String name, String... options) throws IOException {
    Path dumps = Files.createDirectories(folder.resolve(name));
    return ibsim.startOpenSm(
        node,
        Stream.concat(
                Stream.of("-D", "0x43", "--dump_files_dir", dumps.toString()), Stream.of(options))
            .toArray(String[]::new));
  }

  private Path dump(Ibsim ibsim, String name, String... options) throws IOException {
    try (OpenSm manager = route(ibsim, TREE.host(1), name, options)) {
      manager.sweep();
      assertThat(manager.logText()).contains(options[1] + " tables configured");
    }
    return folder.resolve(name);
  }

  @Test
  void eachPlantedFaultIsOneFinding() throws Exception {
    try (Ibsim ibsim = Ibsim.withoutManager(plain(TREE.topology()))) {
      for (String engine : List.of("minhop", "updn", "ftree")) {
        assertThat(kinds(dump(ibsim, engine, "-R", engine))).as(engine).isEmpty();
      }
      Map<String, BiFunction<String, String, String>> faults = new LinkedHashMap<>();
      faults.put("unreachable", (node, entry) -> entry.contains("node0007") ? "" : entry);
      faults.put(
          "loop",
          (node, entry) ->
              node.contains("spine") && entry.contains("node0007") ? to(entry, 1) : entry);
      faults.put(
          "imbalance",
          (node, entry) ->
              node.contains("leaf") && entry.matches("\\S+ 00[5-8] .*") ? to(entry, 5) : entry);
      for (Map.Entry<String, BiFunction<String, String, String>> fault : faults.entrySet()) {
        String planted = plant(fault.getValue()).toString();
        assertThat(kinds(dump(ibsim, fault.getKey(), "-R", "file", "-U", planted)))
            .containsExactly(fault.getKey());
      }
    }
  }

  private static String to(String entry, int port) {
    return entry.replaceFirst(" \\d{3} ", " 00" + port + " ");
  }

  /**
   * A copy of minhop's tables, in which each entry is changed as its switch's heading calls for.
   */
  private Path plant(BiFunction<String, String, String> change) throws IOException {
    List<String> lines = new ArrayList<>();
    String heading = "";
    for (String line : Files.readAllLines(folder.resolve("minhop/opensm-lfts.dump"))) {
      heading = line.startsWith("Unicast") ? line : heading;
      lines.add(line.startsWith("0x") ? change.apply(heading, line) : line);
    }
    return Files.write(folder.resolve("planted"), lines);
  }

  static Stream<Arguments> engines() {
    return ALL
        ? Stream.of("ring", "torus")
            .flatMap(
                shape ->
                    Stream.of(
                            "minhop", "updn", "dnup", "ftree", "dor", "sssp", "nue", "lash",
                            "dfsssp")
                        .map(engine -> Arguments.of(shape, engine)))
        : Stream.of(Arguments.of("ring", "minhop"), Arguments.of("ring", "lash"));
  }

  /** Here the product reads the tables, lanes and service levels from the fabric itself. */
  @ParameterizedTest
  @MethodSource("engines")
  void creditLoopsAgreeWithIbdmchk(String shape, String engine) throws Exception {
    Blueprint fabric = shape.equals("ring") ? Routed.ring(5) : Blueprint.torus(4, 1);
    Guid host = fabric.guid("node0001 mlx5_0");
    Path dumps = folder.resolve(engine);
    try (Ibsim ibsim = Ibsim.withoutManager(plain(fabric.topology()))) {
      route(ibsim, fabric.guid("sw1"), engine, "-R", engine, "-Q").sweep();
      Path saved = folder.resolve("saved");
      Run.fabricbeans("diagnose", "--soak", "0s", "--output", saved.toString())
          .with("--set", "mad.retries=10")
          .environment(ibsim.environment(host))
          .in(ibsim.folder())
          .finish();
      Files.write(
          dumps.resolve("levels"), serviceLevels(ibsim, host, open(dumps).snapshot().topology()));
      Ibdmchk theirs = Ibdmchk.of(dumps, "-d", "opensm-sl2vl.dump", "-c", "levels");

      assertThat(theirs.missingPaths()).isZero();
      assertThat(kinds(saved)).isEqualTo(theirs.creditLoop() ? List.of("credit-loop") : List.of());
      assertThat(open(saved).verdicts().of(FabricCheck.ROUTES).status())
          .isEqualTo(theirs.creditLoop() ? Status.WARNING : Status.OK);
    }
  }

  private static List<String> serviceLevels(Ibsim ibsim, Guid host, Topology topology)
      throws IOException {
    List<Node> adapters =
        topology.nodes().values().stream().filter(node -> !node.isSwitch()).toList();
    List<String> lines = new ArrayList<>();
    for (Node from : adapters) {
      for (Node to : adapters) {
        String record =
            ibsim.run(
                host, "saquery", "--src-to-dst", from.address().lid() + ":" + to.address().lid());
        int level = Integer.decode(record.replaceFirst("(?s).*\\ssl\\.+(0x\\w+).*", "$1"));
        lines.add(from.guid() + " " + to.address().lid() + " " + level);
      }
    }
    return lines;
  }

  @Test
  void randomDamageAgreesWithIbdmchk() throws Exception {
    Set<String> outcomes = new HashSet<>();
    for (int seed = 0; seed < (ALL ? 600 : 60); seed++) {
      Random random = new Random(seed);
      Topology topology =
          List.of(
                  FatTree.of(3, 4, 2).topology(),
                  Blueprint.torus(3, 1).topology(),
                  Routed.ring(4).topology())
              .get(seed % 3);
      Routed fabric = new Routed(topology);
      Map<Boolean, List<Node>> nodes =
          topology.nodes().values().stream().collect(Collectors.partitioningBy(Node::isSwitch));
      for (int left = 1 + random.nextInt(8); left > 0; left--) {
        Node at = pick(random, nodes.get(true));
        List<Port> cabled =
            at.ports().stream()
                .filter(
                    port ->
                        port.peer() != null
                            && (random.nextInt(8) == 0
                                || topology.node(port.peer().node()).isSwitch()))
                .toList();
        int port =
            random.nextInt(12) == 0
                ? pick(random, List.of(0, 9, FabricSource.NO_PORT))
                : pick(random, cabled).id().number();
        fabric.send(at.guid(), pick(random, nodes.get(false)).guid(), port);
      }
      Path dumps = Dumps.write(fabric.tables(), folder.resolve("damaged"));

      Ibdmchk theirs = Ibdmchk.of(dumps);

      assertThat(Ibdmchk.of(open(dumps).snapshot().routing().analysis()))
          .as("seed " + seed)
          .isEqualTo(theirs);
      outcomes.add(
          theirs.missingPaths() > 0 ? "missing" : theirs.creditLoop() ? "credit loop" : "clean");
    }
    assertThat(outcomes).hasSize(3);
  }

  private static <T> T pick(Random random, List<T> all) {
    return all.get(random.nextInt(all.size()));
  }
}
