package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "port",
    description = {
      "Disable or enable a link at its switch port.",
      "The daemon refuses to disable a link if that would cut off a switch, a subnet "
          + "manager or the daemon's own host."
    })
final class PortCommand implements Callable<Integer> {
  private enum Action {
    DISABLE,
    ENABLE
  }

  @Parameters(index = "0", paramLabel = "disable|enable", description = "What to do.")
  private Action action = Action.ENABLE;

  @Parameters(
      index = "1",
      paramLabel = "TARGET",
      description =
          "A port at either end of the link (leaf02:21), or a host that has only one " + "link.")
  private String target = "";

  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "Why you do this. The reason is stored with the event.")
  private String reason = "";

  @Mixin private FabricOptions fabrics = new FabricOptions();

  @Override
  public Integer call() throws IOException {
    fabrics
        .one()
        .invoke(action == Action.DISABLE ? "disablePort" : "enablePort", target, reason)
        .forEach(System.out::println);
    return 0;
  }
}
