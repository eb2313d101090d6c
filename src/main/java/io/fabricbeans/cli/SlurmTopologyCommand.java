package io.fabricbeans.cli;

import io.fabricbeans.cli.output.Stderr;
import io.fabricbeans.cli.output.Stdout;
import io.fabricbeans.queries.slurm.SlurmTopology;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "slurm-topology",
    description = "Print Slurm's topology.conf for a running daemon's fabric.")
final class SlurmTopologyCommand implements Callable<Integer> {
  @Option(
      names = "--nodes",
      paramLabel = "HOSTLIST",
      description =
          "The nodes that Slurm has, such as 'node[001-064]'. The file then lists exactly"
              + " these. By default it lists every host on the fabric.")
  private String nodes = "";

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<String> lines = fabrics.one().invoke("slurmTopology", nodes);
    Stdout.write(String.join("\n", lines) + "\n");
    for (String line : lines) {
      if (line.startsWith(SlurmTopology.UNPLACED_LINE)) {
        Stderr.say(
            "warning: these names match no host on the fabric, or several: "
                + line.substring(SlurmTopology.UNPLACED_LINE.length())
                + ". The file puts those nodes on a made-up switch, so that they can still run "
                + "jobs. To place them, name their adapters in the node-name-map.");
      }
    }
    return 0;
  }
}
