package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "repaired",
    description =
        "Close a repair: clear the errors at both ends, forgive the drops and end the silence. It"
            + " refuses while the link is down or slow.")
final class RepairedCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TARGET", description = "A cable, a host or a switch.")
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
