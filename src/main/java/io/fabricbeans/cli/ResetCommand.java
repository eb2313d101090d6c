package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reset",
    description = "Set a target's counters back to 0, in the daemon and in the hardware.")
final class ResetCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TARGET", description = FabricOptions.TARGET)
  private String target = "";

  @Option(
      names = "--errors",
      description = "Reset only the error counters, and keep those of traffic and waiting.")
  private boolean errorsOnly;

  @Mixin private FabricOptions fabric = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    fabric.one().invoke("resetCounters", target, errorsOnly).forEach(System.out::println);
    return 0;
  }
}
