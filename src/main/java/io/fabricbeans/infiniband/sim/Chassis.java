package io.fabricbeans.infiniband.sim;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** The supplies, fans and temperature of a simulated node. The subnet's lock guards it. */
final class Chassis {
  static final int FANS = 6;
  static final int LOWEST_RPM = 4000;
  static final int HIGHEST_RPM = 25_000;
  static final double WARNING_CELSIUS = 105;

  private static final int USUAL_RPM = 9000;
  private static final long FIRST_UPTIME_SECONDS = 30L * 24 * 3600;

  final boolean[] supplyPresent = {true, true};
  final boolean[] supplyGood = {true, true};

  /** Tachometer n is at n - 1. */
  int[] rpm = new int[FANS];

  double celsius = 55;
  long startedAt;

  /** The last number of the firmware's version, or 0 for the usual. */
  int firmwareBuild;

  /** Is told of each register that is read, and of GeneralInfo as 0. */
  IntConsumer onVendorRequest = register -> {};

  Chassis(long bornAt) {
    startedAt = bornAt - FIRST_UPTIME_SECONDS * 1_000_000_000;
    Arrays.fill(rpm, USUAL_RPM);
  }

  long uptimeSeconds() {
    return (System.nanoTime() - startedAt) / 1_000_000_000;
  }
}
