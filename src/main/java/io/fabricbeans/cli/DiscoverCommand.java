package io.fabricbeans.cli;

import io.fabricbeans.app.settings.Configuration;
import io.fabricbeans.app.settings.SetupException;
import io.fabricbeans.app.wiring.HostWiring;
import io.fabricbeans.app.wiring.InfinibandWiring;
import io.fabricbeans.app.wiring.NodeNames;
import io.fabricbeans.cli.output.Progress;
import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.formats.FormatException;
import io.fabricbeans.formats.TopologyFile;
import io.fabricbeans.formats.TopologyJson;
import io.fabricbeans.infiniband.InfinibandFinder;
import io.fabricbeans.infiniband.sim.Simulator;
import io.fabricbeans.model.AttachmentFinder;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Survey;
import io.fabricbeans.snapshot.baseline.Baseline;
import io.fabricbeans.snapshot.baseline.Inventory;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "discover",
    description = {
      "List the fabric's cables and error counters, without a daemon.",
      "The command discovers the fabric once and changes nothing on it. The exit "
          + "status is 3 if a node did not answer or a port of this host could not be used,"
          + " so that the list is incomplete."
    })
final class DiscoverCommand implements Callable<Integer> {
  private static final int PARTIAL = 3;

  enum Format {
    TABLE,
    JSON,
    IBNETDISCOVER
  }

  @Option(
      names = "--format",
      paramLabel = "table|json|ibnetdiscover",
      description = "How to print the fabric. The default is table.")
  private Format format = Format.TABLE;

  @Option(
      names = "--topology",
      paramLabel = "FILE",
      description =
          "Simulate the fabric that is described in this output of ibnetdiscover, instead"
              + " of using a real one.")
  private @Nullable Path topologyFile;

  @Mixin private SettingsOptions settings = new SettingsOptions();

  @Override
  public Integer call() throws FabricException, FormatException, IOException {
    Configuration configuration = settings.load();
    Map<Guid, String> nameMap = NodeNames.read(configuration);
    List<AttachmentFinder> finders = finders(configuration, topologyFile);
    Discoveries discoveries =
        Discoveries.run(finders, new Progress(System.err, Progress.onTerminal()));
    List<Discovery> found = discoveries.found();
    if (format == Format.IBNETDISCOVER && found.size() > 1) {
      throw new SetupException(
          "a topology file holds one subnet, and this host is on %s: choose with --set ports=%s"
              .formatted(
                  found.size(),
                  found.stream()
                      .map(each -> each.way().label())
                      .collect(Collectors.joining(" or "))));
    }
    PrintWriter out = new PrintWriter(new OutputStreamWriter(System.out, StandardCharsets.UTF_8));
    for (Discovery discovery : found) {
      print(discovery, nameMap, out);
    }
    out.flush();
    Stdout.confirm();
    Stream.concat(
            discoveries.problems().stream(), found.stream().flatMap(each -> each.warnings(nameMap)))
        .forEach(warning -> Stderr.say(warning));
    return discoveries.problems().isEmpty() && found.stream().allMatch(Discovery::complete)
        ? 0
        : PARTIAL;
  }

  /** The ways into this host's fabrics, or into a simulation of the topology in a file. */
  static List<AttachmentFinder> finders(Configuration configuration, @Nullable Path topologyFile)
      throws FormatException {
    return topologyFile == null
        ? HostWiring.finders(configuration)
        : List.of(
            new InfinibandFinder(
                new Simulator(TopologyFile.read(topologyFile)),
                InfinibandWiring.settings(configuration)));
  }

  private void print(Discovery discovery, Map<Guid, String> nameMap, Writer out)
      throws IOException {
    Survey survey = discovery.survey();
    boolean simulated = discovery.way().simulated();
    switch (format) {
      case TABLE ->
          new DiscoveryTable(
                  discovery,
                  Inventory.of(survey.topology(), Baseline.EMPTY, nameMap).names()::shortName)
              .write(out);
      case JSON ->
          new TopologyJson(survey.topology(), discovery.names(nameMap), simulated, survey.samples())
              .write(out);
      case IBNETDISCOVER -> {
        out.write(simulated ? "# SIMULATED\n" : "");
        TopologyFile.write(survey.topology(), out);
      }
    }
  }
}
