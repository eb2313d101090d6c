package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.model.Guid;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How long one sweep goes on asking what is silent. A dead switch shows link on dozens of ports, so
 * the attempts are counted for the node that is expected behind a port as well as for the port.
 */
final class RetryBudget {
  /** A cable that has come and gone this often within one sweep is left for the next. */
  private static final int MOST_CUTS = 3;

  private static final int MOST_FAILED_READINGS = 3;

  /**
   * How many attempts a silent switch is presumed to have lost. With the retries that this earns, a
   * loss of 40% each way is taken for death about once in a thousand times.
   */
  private static final int PRESUMED_LOSS = 2;

  private final LocalEnd local;
  private final FabricMap map;
  private final PendingRereads doubts;
  private final boolean everyChange;
  private final int retries;
  private final Map<Guid, Integer> triesByNode = new HashMap<>();
  private final Set<MappedPort> insisted = new HashSet<>();

  /**
   * With {@code everyChange}, a port whose link has changed gets a probe, whoever was behind it.
   */
  RetryBudget(LocalEnd local, FabricMap map, PendingRereads doubts, boolean everyChange) {
    this.local = local;
    this.map = map;
    this.doubts = doubts;
    this.everyChange = everyChange;
    this.retries = local.settings().limits().retries();
  }

  /** Whether a port may be probed: a request with its retries, and once more at the end. */
  boolean allowsProbe(MappedPort port) {
    int extra = extraRetries(port);
    int allowed = extra + (port.unresponsive ? 1 : retries + 2);
    boolean owed =
        port.tries == 0
            && (port.unresponsive ? insisted.contains(port) : everyChange && port.relinked);
    return port.tries < allowed
        && port.cuts < MOST_CUTS + extra
        && (owed || triesBehind(port) < extra + retries + 2);
  }

  /** How many more probes a port gets, because packets are being lost on the way through it. */
  int extraRetries(MappedPort port) {
    MappedNode far = map.node(port.lastPeer);
    int own = far == null ? 0 : far.extraRetries();
    // A stray loss nearby must not slow the search for a dead switch.
    boolean exempt =
        far != null && far.isSwitch() && !port.endpoint.routeMeets(step -> step.node.losesMany());
    return exempt ? own : Math.max(own, port.endpoint.extraRetries());
  }

  /**
   * Gives a switch the retries of one that loses packets, if it alone has just fallen silent behind
   * these ports. Heavy loss often begins so, whereas switches that go together have died.
   */
  void reprieve(List<MappedPort> loose) {
    List<MappedNode> silent =
        loose.stream()
            .flatMap(port -> Stream.ofNullable(map.node(port.lastPeer)))
            .filter(node -> node.isSwitch() && !node.reached())
            .distinct()
            .toList();
    if (silent.size() == 1) {
      silent.get(0).target.presumeLoss(PRESUMED_LOSS);
    }
  }

  /** Grants an unresponsive port its one probe, however often its node was tried elsewhere. */
  void insistOn(MappedPort port) {
    insisted.add(port);
  }

  /** Whether a probe that timed out is sent again at once, rather than at the end of the sweep. */
  boolean allowsRetry(MappedPort port) {
    int most = retries + extraRetries(port);
    return allowsProbe(port) && port.tries <= most && triesBehind(port) <= most;
  }

  /** Counts a probe as it goes out, if it may. */
  boolean spendProbe(MappedPort port) {
    if (!allowsProbe(port)) {
      return false;
    }
    port.tries++;
    if (port.lastPeer != null && !isHeard(port.lastPeer)) {
      triesByNode.merge(port.lastPeer, 1, Integer::sum);
    }
    return true;
  }

  /** A probe that another node has answered says nothing about the one that was expected. */
  void answered(MappedPort port, Guid who) {
    // What was silent behind a link that stayed up, and now answers, may only be losing packets.
    if (port.unresponsive && !port.relinked && who.equals(port.lastPeer) && port.miss == null) {
      port.lostProbes += retries + 1;
    }
    if (port.lastPeer != null) {
      triesByNode.computeIfPresent(port.lastPeer, (guid, tries) -> tries - 1);
    }
    port.tries = 0;
  }

  private int triesBehind(MappedPort port) {
    return isHeard(port.lastPeer) ? 0 : triesByNode.getOrDefault(port.lastPeer, 0);
  }

  private boolean isHeard(@Nullable Guid guid) {
    MappedNode node = map.node(guid);
    return node != null && node.heard;
  }

  void heard(MappedNode node) {
    if (!node.heard) {
      node.heard = true;
      triesByNode.remove(node.guid);
    }
  }

  /** Whether an endpoint that says who it is, but then no more, has had all its chances. */
  static boolean hasGivenUpOn(Endpoint endpoint) {
    return endpoint.failedReadings >= MOST_FAILED_READINGS;
  }

  static void giveUpOn(MappedPort port) {
    port.cuts = MOST_CUTS + MappedNode.MOST_EXTRA_RETRIES;
  }

  /** An SMP went unanswered through all its retries. */
  void setAside(Endpoint endpoint) {
    if (!endpoint.aside) {
      endpoint.aside = true;
      fellSilent(endpoint);
    }
  }

  /** A switch has left its first request unanswered, and probes take the place of the retries. */
  void missedOnce(Endpoint endpoint) {
    triesByNode.merge(endpoint.node.guid, 1, Math::max);
    doubts.shake(endpoint);
    doubts.noteSwitchSilent();
  }

  /** A request of any kind went unanswered through all its retries. */
  void fellSilent(Endpoint endpoint) {
    endpoint.node.heard = false;
    // Its probes keep their extra retries: the manager may have dropped the routes to a lossy node.
    triesByNode.merge(endpoint.node.guid, retries, Math::max);
    doubts.add(endpoint);
    doubts.shake(endpoint);
    ping(endpoint.upstream());
  }

  /**
   * Asks whether the fault lies nearer to us. If it does, thousands of requests may be queued for
   * nodes behind it, and would each wait for their own timeouts.
   */
  void ping(@Nullable Endpoint endpoint) {
    if (endpoint == null || endpoint.beingPinged || endpoint.cutOff()) {
      return;
    }
    endpoint.beingPinged = true;
    local.submit(
        local
            .directed(endpoint, NodeInfo.ATTRIBUTE, 0)
            .ranked(0)
            .onlyIf(() -> firstSuspect(endpoint) == null)
            .then(info -> endpoint.beingPinged = false)
            .otherwise(
                failure -> {
                  endpoint.beingPinged = false;
                  setAside(Objects.requireNonNullElse(firstSuspect(endpoint), endpoint));
                }));
  }

  /** The nearest switch on an endpoint's route that is thought to have died, if there is one. */
  private static @Nullable Endpoint firstSuspect(Endpoint endpoint) {
    Endpoint first = null;
    for (Endpoint step = endpoint; step != null; step = step.upstream()) {
      if (step.shaky && !step.node.heard) {
        first = step;
      }
    }
    return first;
  }
}
