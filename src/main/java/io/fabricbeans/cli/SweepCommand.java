package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "sweep",
    description = "Make the daemon discover its fabrics again now, and wait until it has.")
final class SweepCommand implements Callable<Integer> {
  @Option(names = "--poll", description = "Only read the counters, without a discovery.")
  private boolean poll;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    fabrics.printForEach(fabric -> fabric.invoke(poll ? "poll" : "sweep"));
    return 0;
  }
}
