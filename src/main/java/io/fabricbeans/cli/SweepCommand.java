package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "sweep",
    description = "Have a running daemon rediscover its fabrics now, and wait for it.")
final class SweepCommand implements Callable<Integer> {
  @Option(names = "--poll", description = "Only read the counters.")
  private boolean poll;

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    fabrics.printForEach(fabric -> fabric.invoke(poll ? "poll" : "sweep"));
    return 0;
  }
}
