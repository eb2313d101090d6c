package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "repaired",
    description = {
      "Tell the daemon that a cable has been repaired.",
      "The daemon clears the error counters at both ends, stops counting the link's "
          + "earlier drops against it, and ends its silence. The daemon refuses while the "
          + "link is down or slow."
    })
final class RepairedCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "TARGET",
      description = "The cable (leaf02:21). A host or a switch stands for all of its cables.")
  private String target = "";

  @Option(names = "--dry-run", description = "Say what would change, and change nothing.")
  private boolean dryRun;

  @Mixin private LocalOption local = new LocalOption();
  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    local
        .invoke(fabrics, dryRun ? "previewRepaired" : "repaired", target)
        .forEach(System.out::println);
    return 0;
  }
}
