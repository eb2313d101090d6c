package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Mad;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What holds for all MADs of a simulated subnet, and their counts. The subnet's lock guards it. */
final class Conditions {
  long latencyNanos;
  double lossRate;
  Random lossDice = new Random(0);
  SimulatedNetwork.Expiry expiry = SimulatedNetwork.Expiry.AT_ONCE;
  @Nullable Function<Mad, List<Mad>> tampering;
  final NavigableMap<Long, Runnable> triggers = new TreeMap<>();

  int smpQueueLimit = Integer.MAX_VALUE;
  long administratorNanos;
  boolean enhancedTrust;

  long mKey;
  boolean mKeyProtectsGets;
  List<Integer> localPKeys = List.of(0xFFFF);
  int pKey = 0xFFFF;
  int smServiceLevel;

  /** The code of the rate of IPoIB's broadcast group: OpenSM's 10 Gb/s. */
  int ipoibRateCode = 3;

  boolean reportsTaken;
  long resendNanos = Duration.ofSeconds(1).toNanos();

  long smps;
  long counterRequests;
  long saRequests;
  long sets;
  long refused;
  long queueDrops;
  int mostQueued;
  long reports;
  long reportsAnswered;
  long reportsResent;
  long reportClaims;

  long requests() {
    return smps + counterRequests + saRequests;
  }

  /** Whether a node drops a request that it is passed, or the reply on its way back. */
  boolean lostAt(Device device) {
    return device.lossRate > 0 && lossDice.nextDouble() < 1 - Math.pow(1 - device.lossRate, 2);
  }

  boolean limitedLocally() {
    return !localPKeys.contains(pKey | 0x8000);
  }

  /** Half the losses strike the request and half the reply, after the request took effect. */
  boolean loses() {
    return lossRate > 0 && lossDice.nextDouble() < 1 - Math.sqrt(1 - lossRate);
  }
}
