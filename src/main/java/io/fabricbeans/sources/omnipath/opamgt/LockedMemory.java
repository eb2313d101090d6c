package io.fabricbeans.sources.omnipath.opamgt;

import io.fabricbeans.model.FabricException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How much memory this process may pin. libopamgt crashes when it runs out of that. */
final class LockedMemory {
  /** A trap subscription pins 512 buffers, each of which may straddle two pages. */
  static final long BYTES_A_SUBSCRIPTION = 4L << 20;

  private static final Pattern LIMIT = Pattern.compile("(?m)^Max locked memory +(\\d{1,18}) ");
  private static final Pattern CAPABILITIES =
      Pattern.compile("(?m)^CapEff:\\s*(\\p{XDigit}{1,16})$");
  private static final long CAP_IPC_LOCK = 1L << 14;

  private LockedMemory() {}

  /** Throws unless the process whose folder in /proc this is has room for so many subscriptions. */
  static void require(Path process, int subscriptions) throws FabricException {
    try {
      Matcher limit = LIMIT.matcher(Files.readString(process.resolve("limits")));
      Matcher capabilities = CAPABILITIES.matcher(Files.readString(process.resolve("status")));
      boolean exempt =
          capabilities.find()
              && (HexFormat.fromHexDigitsToLong(capabilities.group(1)) & CAP_IPC_LOCK) != 0;
      if (!exempt
          && limit.find()
          && Long.parseLong(limit.group(1)) < subscriptions * BYTES_A_SUBSCRIPTION) {
        throw new FabricException(
            "traps need 4 MiB of locked memory for each port, and the limit is "
                + Long.parseLong(limit.group(1)) / 1024
                + " KiB: raise it with LimitMEMLOCK or ulimit -l");
      }
    } catch (IOException e) {
      throw new FabricException(
          "cannot tell the limit on locked memory, which traps need: " + e.getMessage(), e);
    }
  }
}
