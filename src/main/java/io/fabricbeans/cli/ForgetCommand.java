package io.fabricbeans.cli;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "forget",
    description =
        "Drop what a running daemon has stored of a fabric that this host has left for good.")
final class ForgetCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FABRIC", description = "Its name, as the monitor check gives it.")
  private String fabric = "";

  @Mixin private DaemonOptions daemon = new DaemonOptions();

  @Override
  public Integer call() throws IOException {
    System.out.println(
        Text.oneLine(
            daemon.beans().invoke("fabricbeans:type=Monitor", "forgetFabric", fabric).asText()));
    return 0;
  }
}
