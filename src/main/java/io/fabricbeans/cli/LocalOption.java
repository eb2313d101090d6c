package io.fabricbeans.cli;

import io.fabricbeans.model.Text;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Option;

/** Whether a command is for the ports of the daemon's own host, or for a fabric. */
final class LocalOption {
  static final String MBEAN = "fabricbeans:type=Host";

  @Option(
      names = "--local",
      description =
          "TARGET is a device or port of the daemon's own host, such as mlx5_0:1, as the "
              + "local check names it. This is the default if the daemon watches no fabric.")
  private boolean local;

  boolean given() {
    return local;
  }

  boolean applies(FabricOptions fabrics) throws IOException {
    return local || fabrics.daemon().read(BeanClient.MONITOR, "Fabrics").isEmpty();
  }

  /** Invokes an operation that both the host and a fabric have, and gives its answer as lines. */
  List<String> invoke(FabricOptions fabrics, String operation, Object... arguments)
      throws IOException {
    return applies(fabrics)
        ? List.of(Text.oneLine(fabrics.daemon().invoke(MBEAN, operation, arguments).asText()))
        : fabrics.one().invoke(operation, arguments);
  }
}
