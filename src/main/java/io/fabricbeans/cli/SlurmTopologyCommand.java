package io.fabricbeans.cli;

import io.fabricbeans.cli.output.Listing;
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
      description = "Slurm's nodes. Each is in the file, and no other host is.")
  private String nodes = "";

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    List<String> lines = fabrics.one().invoke("slurmTopology", nodes);
    Listing.write(String.join("\n", lines) + "\n");
    for (String line : lines) {
      if (line.startsWith(SlurmTopology.UNPLACED_LINE)) {
        System.err.println(
            "fabricbeans: warning: no single host of the fabric has the name of "
                + line.substring(SlurmTopology.UNPLACED_LINE.length())
                + ". They are on a switch of their own, so that they can run jobs."
                + " The node-name-map can name their adapters.");
      }
    }
    return 0;
  }
}
