package io.fabricbeans.cli;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "forget",
    description = {
      "Delete what the daemon has stored about a fabric that it no longer reaches.",
      "The monitor check is CRITICAL for such a fabric until you forget it. The "
          + "fabric's events are kept."
    })
final class ForgetCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "FABRIC",
      description = "The fabric's name as the monitor check shows it, such as fabric1.")
  private String fabric = "";

  @Mixin private DaemonOptions daemon = new DaemonOptions();

  @Override
  public Integer call() throws IOException {
    System.out.println(
        Text.oneLine(daemon.beans().invoke(BeanClient.MONITOR, "forgetFabric", fabric).asText()));
    return 0;
  }
}
