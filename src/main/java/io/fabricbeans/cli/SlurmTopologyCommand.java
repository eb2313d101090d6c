package io.fabricbeans.cli;

import java.io.IOException;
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
      description = "Only these hosts, such as those that Slurm knows.")
  private String nodes = "";

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    Listing.write(String.join("\n", fabrics.one().invoke("slurmTopology", nodes)) + "\n");
    return 0;
  }
}
