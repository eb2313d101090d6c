package io.fabricbeans.cli;

import io.fabricbeans.jmx.FabricMXBean;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "reset",
    description = "Take counters back to 0, in a running daemon and in the hardware.")
final class ResetCommand implements Callable<Integer> {
  @Parameters(paramLabel = "TARGET", description = FabricMXBean.TARGET)
  private String target = "";

  @Option(names = "--errors", description = "Only the error counters.")
  private boolean errorsOnly;

  @Mixin private FabricOptions fabric = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    fabric.one().invoke("resetCounters", target, errorsOnly).forEach(System.out::println);
    return 0;
  }
}
