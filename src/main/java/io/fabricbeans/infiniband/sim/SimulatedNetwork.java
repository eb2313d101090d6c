package io.fabricbeans.infiniband.sim;

import io.fabricbeans.infiniband.mad.Mad;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** What happens to all MADs of the simulator on their way, and how many there have been. */
public final class SimulatedNetwork {
  /** When the sender hears that a request got no reply. */
  public enum Expiry {
    /** As under ibsim, which keeps tests quick. The simulator starts with this. */
    AT_ONCE,
    /** After the request's timeout, as from the kernel. */
    ON_TIME,
    /** Only the sender's own deadline ends the request. */
    NEVER
  }

  /**
   * Running counts.
   *
   * @param sets requests that would change a node; subscriptions are not among them
   * @param refused requests dropped for a wrong key or service level
   * @param queueDrops requests dropped by a full queue
   * @param mostQueued the most requests that ever waited at one node
   */
  public record Requests(
      long smps,
      long counters,
      long administration,
      long sets,
      long refused,
      long queueDrops,
      int mostQueued) {
    public long total() {
      return smps + counters + administration;
    }
  }

  /** Running counts of the Reports for subscribers. A resent one counts once in {@code sent}. */
  public record Reports(long sent, long answered, long resent) {}

  private final Subnet subnet;
  private final Conditions conditions;

  SimulatedNetwork(Subnet subnet) {
    this.subnet = subnet;
    this.conditions = subnet.conditions;
  }

  /** The time from a request to its reply. Requests overlap freely. */
  public SimulatedNetwork latency(Duration roundTrip) {
    return adjust(() -> conditions.latencyNanos = roundTrip.toNanos());
  }

  /** Leaves this share of requests, from 0 to 1, without a reply. */
  public SimulatedNetwork loss(double share, long seed) {
    return adjust(
        () -> {
          conditions.lossRate = share;
          conditions.lossDice = new Random(seed);
        });
  }

  public SimulatedNetwork expiry(Expiry expiry) {
    return adjust(() -> conditions.expiry = expiry);
  }

  /** Replaces each reply by what the function returns: none, several, cut or altered ones. */
  public SimulatedNetwork tamper(Function<Mad, List<Mad>> tampering) {
    return adjust(() -> conditions.tampering = tampering);
  }

  /** Injects a fault in the middle of a sweep: once, after so many more requests. */
  public SimulatedNetwork after(long requests, Runnable fault) {
    return adjust(
        () ->
            conditions.triggers.merge(
                conditions.requests() + requests,
                fault,
                (first, second) ->
                    () -> {
                      first.run();
                      second.run();
                    }));
  }

  /** Makes every node drop Sets, and optionally Gets, that lack this key, and raise trap 256. */
  public SimulatedNetwork mKey(long key, boolean protectGets) {
    return adjust(
        () -> {
          conditions.mKey = key;
          conditions.mKeyProtectsGets = protectGets;
        });
  }

  /** Sets the only partition that nodes answer in, and the P_Key table of the local ports. */
  public SimulatedNetwork partition(int pKey, List<Integer> localTable) {
    return adjust(
        () -> {
          conditions.pKey = pKey;
          conditions.localPKeys = List.copyOf(localTable);
        });
  }

  /** Sets the only service level on which the subnet administrator answers. */
  public SimulatedNetwork administratorServiceLevel(int level) {
    return adjust(() -> conditions.smServiceLevel = level);
  }

  /** How much later than any other agent the subnet administrator answers. */
  public SimulatedNetwork administratorDelay(Duration delay) {
    return adjust(() -> conditions.administratorNanos = delay.toNanos());
  }

  /** Makes the subnet administrator drop requests for NodeRecords, as NVIDIA's trust model does. */
  public SimulatedNetwork enhancedTrust() {
    return adjust(() -> conditions.enhancedTrust = true);
  }

  /** Makes the first switch drop an SMP while so many from the same local port are under way. */
  public SimulatedNetwork smpQueueLimit(int smps) {
    return adjust(() -> conditions.smpQueueLimit = smps);
  }

  /** How often a client has asked for the Reports. */
  public long reportClaims() {
    synchronized (subnet) {
      return conditions.reportClaims;
    }
  }

  /** Whether another process on this host has claimed the Reports. */
  public SimulatedNetwork reportsTaken(boolean taken) {
    return adjust(() -> conditions.reportsTaken = taken);
  }

  /** How soon an unanswered Report is sent again, up to three times. At first, a second. */
  public SimulatedNetwork resendReportsAfter(Duration interval) {
    return adjust(() -> conditions.resendNanos = interval.toNanos());
  }

  public Requests requests() {
    synchronized (subnet) {
      return new Requests(
          conditions.smps,
          conditions.counterRequests,
          conditions.saRequests,
          conditions.sets,
          conditions.refused,
          conditions.queueDrops,
          conditions.mostQueued);
    }
  }

  public Reports reports() {
    synchronized (subnet) {
      return new Reports(conditions.reports, conditions.reportsAnswered, conditions.reportsResent);
    }
  }

  private SimulatedNetwork adjust(Runnable adjustment) {
    synchronized (subnet) {
      adjustment.run();
      return this;
    }
  }
}
