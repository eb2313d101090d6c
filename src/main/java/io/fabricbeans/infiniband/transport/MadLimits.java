package io.fabricbeans.infiniband.transport;

import java.time.Duration;

/**
 * How hard we may press the fabric.
 *
 * @param smpWindow most SMPs in flight
 * @param counterWindow most counter and subnet administration requests in flight
 * @param perNode most requests of any kind in flight to one node
 * @param retries how often a request is sent again after its first timeout
 */
public record MadLimits(
    int smpWindow, int counterWindow, int perNode, Duration timeout, int retries) {
  public static final MadLimits DEFAULT = new MadLimits(8, 64, 2, Duration.ofMillis(500), 2);

  public MadLimits {
    if (smpWindow < 1 || counterWindow < 1 || perNode < 1) {
      throw new IllegalArgumentException("windows and the per-node limit must be at least 1");
    }
    if (timeout.toMillis() < 1 || timeout.toMillis() > Integer.MAX_VALUE || retries < 0) {
      throw new IllegalArgumentException("need a timeout of 1 ms or more, and 0 or more retries");
    }
  }
}
