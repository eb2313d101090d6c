package io.fabricbeans.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "port",
    description =
        "Switch a cable off or on at its switch port. It refuses to cut off a switch, a subnet manager or the daemon.")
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
      description = "A port or cable, or a host that has just one.")
  private String target = "";

  @Option(
      names = "--reason",
      required = true,
      paramLabel = "TEXT",
      description = "Why, for the audit record.")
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
