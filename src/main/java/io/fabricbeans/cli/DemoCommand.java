package io.fabricbeans.cli;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.access.Account;
import io.fabricbeans.access.PasswordHash;
import io.fabricbeans.access.Role;
import io.fabricbeans.app.Daemon;
import io.fabricbeans.app.DaemonPlan;
import io.fabricbeans.app.Listening;
import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.wiring.InfinibandWiring;
import io.fabricbeans.app.wiring.OmniPathWiring;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.sim.Demo;
import io.fabricbeans.infiniband.sim.DemoScenario;
import io.fabricbeans.infiniband.sim.FatTree;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.Text;
import io.fabricbeans.monitor.FabricMonitor;
import io.fabricbeans.monitor.Fabrics;
import io.fabricbeans.sources.omnipath.sim.OmniPathDemo;
import io.fabricbeans.sources.omnipath.sim.SimulatedFrontEnd;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Run the daemon on a simulated fabric, with a few faults to find.")
final class DemoCommand implements Callable<Integer> {
  private static final Logger LOG = System.getLogger(DemoCommand.class.getName());
  private static final Duration PAUSE = Duration.ofMillis(20);
  private static final Duration TRAP_PATIENCE = Duration.ofSeconds(10);
  private static final String OPERATOR = "demo";
  private static final FatTree OMNI_PATH_TREE = FatTree.of(4, 6, 8);

  @Option(
      names = "--topology",
      paramLabel = "FILE",
      description =
          "Simulate the fabric that is described in this output of ibnetdiscover, instead"
              + " of the built-in one.")
  private @Nullable Path topology;

  @Option(
      names = "--omni-path",
      description =
          "Simulate an Omni-Path fabric, with a fabric executive (FE) that opasaquery can"
              + " also ask.")
  private boolean omniPath;

  @Option(
      names = "--scenario",
      paramLabel = "NAME",
      description =
          "Plant other faults than the usual ones: incidents, commissioning, xdr or q3200.")
  private DemoScenario scenario = DemoScenario.DEFAULT;

  @Spec private @Nullable CommandSpec spec;
  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws IOException, FormatException {
    if (scenario != DemoScenario.DEFAULT && (topology != null || omniPath)) {
      throw new ParameterException(
          requireNonNull(spec).commandLine(),
          "--scenario has a fabric of its own, so leave out --topology and --omni-path");
    }
    Configuration loaded = settings.loadForDemo();
    // Without a state directory the history is in memory.
    Configuration given =
        loaded.isSet("state-dir") ? loaded : loaded.withDefault("history.max-size", "128MiB");
    // A newcomer should not have to wait half a minute for the first rates and errors.
    Configuration configuration =
        topology == null
            ? given
                .withDefault("poll-interval", "5s")
                .withDefault("history.step", "10s")
                .withDefault("checks.congestion-grace", "10s")
                .withDefault("routes.adaptive", "false")
            : given;
    if (omniPath) {
      try (OmniPathDemo demo =
          OmniPathDemo.start(
              topology == null ? OMNI_PATH_TREE.topology() : TopologyFile.read(topology))) {
        SimulatedFrontEnd frontEnd = demo.frontEnd();
        return run(
            configuration,
            OmniPathWiring.finder(configuration, frontEnd),
            Map.of("Front end", frontEnd.host() + ":" + frontEnd.port()),
            demo.faults(),
            fabrics -> demo.burst());
      }
    }
    try (Demo demo =
        topology == null ? Demo.start(scenario) : Demo.start(TopologyFile.read(topology))) {
      DemoSite site = DemoSite.of(configuration, demo.files());
      return run(
          site.configuration(),
          new InfinibandFinder(demo.hostPorts(), InfinibandWiring.settings(site.configuration())),
          Map.of(),
          demo.faults(),
          fabrics -> {
            demo.burst();
            if (!site.sheet().isEmpty()) {
              fabrics.all().forEach(fabric -> fabric.baseline().lay(site.sheet(), OPERATOR));
            }
          });
    }
  }

  private int run(
      Configuration configuration,
      AttachmentFinder finder,
      Map<String, String> addresses,
      List<String> faults,
      Consumer<Fabrics> burst)
      throws IOException {

    String password = PasswordHash.randomSecret();
    return Daemon.run(
        configuration,
        new DaemonPlan(
            DaemonPlan.trialDirectory(configuration),
            configuration.isSet("state-dir"),
            unused -> List.of(finder),
            List.of(new Account(OPERATOR, Role.OPERATOR, PasswordHash.ofRandomSecret(password))),
            (listening, fabrics) -> {
              showFaults(fabrics, burst);
              System.out.print(welcome(listening, password, addresses, faults));
            }));
  }

  /** Some faults show only as a change, so the fabric is read before the burst and after it. */
  private void showFaults(Fabrics fabrics, Consumer<Fabrics> burst) {
    boolean builtIn = topology == null && !omniPath;
    long limit = System.nanoTime() + TRAP_PATIENCE.toNanos();
    while (fabrics.starting()
        || (builtIn
            && System.nanoTime() - limit < 0
            && !fabrics.all().stream().allMatch(fabric -> fabric.traps().seesPortTraps()))) {
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    try {
      if (builtIn) {
        fabrics.all().forEach(FabricMonitor::poll);
      }
      if (scenario == DemoScenario.INCIDENTS) {
        fabrics.all().forEach(fabric -> fabric.tables().readNow(Duration.ZERO));
      }
      burst.accept(fabrics);
      fabrics.all().forEach(FabricMonitor::poll);
      if (builtIn) {
        fabrics.all().forEach(fabric -> fabric.inspect("all"));
        fabrics.all().forEach(fabric -> fabric.tables().readNow(Duration.ZERO));
      }
    } catch (IllegalStateException e) {
      LOG.log(Level.WARNING, "the demo's faults may be slow to show: " + e.getMessage());
    }
  }

  private static String welcome(
      Listening listening, String password, Map<String, String> addresses, List<String> faults) {
    StringBuilder text = new StringBuilder("\nThis fabric is SIMULATED. Ctrl-C stops it.\n\n");
    BiConsumer<String, String> line =
        (label, value) -> text.append("  %-16s%s\n".formatted(label, value));
    String url = listening.httpUrl();
    line.accept("Status page", url + "/");
    line.accept("Metrics", url + "/metrics");
    line.accept("Jolokia", url + "/jolokia/read/fabricbeans:type=Fabric,fabric=fabric0");
    line.accept("Topology", url + "/fabrics/fabric0/topology.json");
    String jmx = listening.jmxAddress();
    if (jmx != null) {
      line.accept("JConsole", "jconsole " + jmx);
    }
    line.accept(
        "A check",
        "%s --check links -H %s -p %d%s"
            .formatted(
                checkFabric(),
                listening.host(),
                listening.httpPort(),
                listening.tls() ? " --tls" : ""));
    addresses.forEach(line);
    line.accept("Operator login", OPERATOR + ":" + password + " (for this run only)");
    if (!faults.isEmpty()) {
      text.append("\nFaults to find:\n");
      faults.forEach(fault -> text.append("  ").append(Text.oneLine(fault)).append('\n'));
    }
    return text.append('\n').toString();
  }

  /** As it can be typed in the directory that the demo was started from. */
  private static Path checkFabric() {
    Path script =
        Path.of(
            System.getenv().getOrDefault("FABRICBEANS_HOME", ""), "nagios-checks", "check_fabric");
    Path here = Path.of("").toAbsolutePath();
    return script.startsWith(here) ? here.relativize(script) : script;
  }
}
