package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.DirectedRoute;
import io.fabricbeans.infiniband.mad.NodeInfo;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nodes that lose packets. Retries only give suspects, since a packet may be lost
 * anywhere on its way. So a suspect is sent pairs of requests: one to a neighbour, and one a hop
 * further, to itself. What the second loses beyond the first is its own. The neighbours take turns,
 * so that one bad cable does not convict a switch.
 */
final class LossTrials {
  /** A node that loses no more than this share of requests is sound. */
  private static final double BEARABLE = 0.025;

  /** How many standard deviations above that it must be, to be named. */
  private static final double CERTAINTY = 4;

  private static final int LOSSES_OF_A_SUSPECT = 2;

  // In pairs.
  private static final int SHORTEST_TRIAL = 64;
  private static final int LONGEST_TRIAL = 512;
  private static final int RETRIAL = 256;
  private static final int MOST_PAIRS_A_SWEEP = 1024;

  /** So many retrials in a row must clear a node that was named. */
  private static final int ACQUITTALS = 2;

  // What trials may add to a sweep: about 3 s and 1 s, at two requests in flight.
  private static final int TIMEOUTS_FOR_SUSPECTS = 12;
  private static final int TIMEOUTS_FOR_RETRIALS = 4;

  /** After so many losses in a row the node may be dead, which is for the next sweep to find. */
  private static final int LONGEST_SILENCE = 8;

  /** Pairs sent, and the losses of each half. */
  private record Tally(int pairs, int lost, int lostByNeighbours) {
    static final Tally NONE = new Tally(0, 0, 0);

    Tally plus(Tally other) {
      return new Tally(
          pairs + other.pairs, lost + other.lost, lostByNeighbours + other.lostByNeighbours);
    }

    double excess() {
      return lost - lostByNeighbours - BEARABLE * pairs;
    }

    boolean convicts() {
      return excess() > CERTAINTY * Math.sqrt(lost + lostByNeighbours);
    }
  }

  private final LocalEnd local;
  private final FabricMap map;
  private final Map<MappedNode, Suspect> suspects = new LinkedHashMap<>();
  private int timeoutsLeft;
  private int pairsLeft;
  private long turns;

  LossTrials(LocalEnd local, FabricMap map) {
    this.local = local;
    this.map = map;
  }

  Set<Guid> lossy() {
    return suspects.keySet().stream()
        .filter(node -> node.lossy && node.reached())
        .map(node -> node.guid)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** Takes up the losses of this sweep, and goes on with the trials. The map must be settled. */
  void run() throws FabricException {
    boolean nodeLost = false;
    for (MappedNode node : map.nodes()) {
      nodeLost |= !node.reached();
      if (node.target.lost() > 0) {
        suspects.computeIfAbsent(node, Suspect::new);
      }
    }
    suspects.values().forEach(Suspect::takeUpSweep);
    suspects.values().removeIf(Suspect::isDismissed);
    // The news of a node that has gone must not wait for this.
    if (!nodeLost) {
      tryInTurn(true, Comparator.comparingLong(each -> each.lastTurn), TIMEOUTS_FOR_RETRIALS);
      // Heavy loss does harm at once, so its trial must not be spread over several sweeps.
      int timeouts =
          suspects.keySet().stream()
              .filter(node -> !node.lossy && node.isSwitch())
              .mapToInt(MappedNode::extraRetries)
              .reduce(TIMEOUTS_FOR_SUSPECTS, Math::max);
      tryInTurn(
          false,
          Comparator.comparing(Suspect::isBehindALikelierOne)
              .thenComparingDouble(each -> -each.retryRate()),
          timeouts);
    }
  }

  private void tryInTurn(boolean named, Comparator<Suspect> order, int timeouts)
      throws FabricException {
    timeoutsLeft = timeouts;
    pairsLeft = MOST_PAIRS_A_SWEEP;
    List<Suspect> due =
        suspects.values().stream()
            .filter(
                each -> each.node.lossy == named && (named || each.retries >= LOSSES_OF_A_SUSPECT))
            .sorted(order)
            .toList();
    for (Suspect suspect : due) {
      if (timeoutsLeft > 0 && pairsLeft > 0) {
        suspect.takeTurn();
        local.run();
      }
    }
  }

  private final class Suspect {
    final MappedNode node;
    long lastTurn;

    // Of the sweeps' own requests, since it came under suspicion.
    long retries;
    private long answers;

    private List<MappedPort> approaches = List.of();
    private int nextApproach;
    private Tally tally = Tally.NONE;

    /** The pairs since its last answer, which count only once it has given another. */
    private Tally sinceAnswer = Tally.NONE;

    private int acquittals;
    private boolean turnOver;

    Suspect(MappedNode node) {
      this.node = node;
    }

    void takeUpSweep() {
      retries += node.target.lost();
      answers += node.target.answered();
    }

    /** Damped, so that an adapter's one loss in two requests does not put it first. */
    double retryRate() {
      return retries / (retries + answers + 20.0);
    }

    /** Whether a suspect on the way to it loses enough to explain its retries. */
    boolean isBehindALikelierOne() {
      return node.endpoints
          .get(0)
          .routeMeets(
              step -> {
                Suspect other = suspects.get(step.node);
                return other != null
                    && other != this
                    && !other.node.lossy
                    && 2 * other.retryRate() >= retryRate();
              });
    }

    boolean isDismissed() {
      return node.forgotten || (!node.lossy && answers > SHORTEST_TRIAL && retryRate() < BEARABLE);
    }

    void takeTurn() {
      lastTurn = ++turns;
      List<MappedPort> all = approaches();
      approaches =
          all.stream().filter(port -> !port.endpoint.routeMeets(step -> step.node.lossy)).toList();
      if (approaches.isEmpty() && node.lossy) {
        approaches = all;
      }
      sinceAnswer = Tally.NONE;
      turnOver = approaches.isEmpty();
      if (turnOver && !node.lossy) {
        suspects.remove(node);
      }
      for (int chain = 0; chain < 2; chain++) {
        sendPair();
      }
    }

    /** The neighbours' ports that face it, and that can be reached without passing through it. */
    private List<MappedPort> approaches() {
      return node.endpoints.stream()
          .flatMap(endpoint -> endpoint.ports.stream())
          .flatMap(port -> Stream.ofNullable(port.peer))
          .filter(
              near ->
                  map.leadsOn(near) && !near.endpoint.routeMeets(step -> step.node.equals(node)))
          .toList();
    }

    private void sendPair() {
      boolean spent = sinceAnswer.lost() == 0 && (timeoutsLeft <= 0 || pairsLeft <= 0);
      if (turnOver
          || spent
          || sinceAnswer.lost() >= Math.max(LONGEST_SILENCE, node.extraRetries())) {
        return;
      }
      pairsLeft--;
      nextApproach = (nextApproach + 1) % approaches.size();
      MappedPort near = approaches.get(nextApproach);
      DirectedRoute route = near.endpoint.route;
      ask(
          near.node(),
          near.endpoint.portGuid,
          route,
          lostByNeighbour ->
              ask(
                  node,
                  local.keys().behind(near),
                  route.then(near.id.number()),
                  lost -> count(new Tally(1, lost, lostByNeighbour))));
    }

    /** Tells {@code then} 1 if the request was lost, else 0. */
    private void ask(MappedNode whom, @Nullable Guid port, DirectedRoute route, IntConsumer then) {
      local.submit(
          local
              .directed(whom.target, port, route, NodeInfo.ATTRIBUTE, 0)
              .retriedIf(false)
              .then(info -> then.accept(0))
              .otherwise(failure -> then.accept(failure == Failure.SILENT ? 1 : 0)));
    }

    private void count(Tally pair) {
      timeoutsLeft -= pair.lost() + pair.lostByNeighbours();
      sinceAnswer = sinceAnswer.plus(pair);
      if (pair.lost() == 0 && !turnOver) {
        tally = tally.plus(sinceAnswer);
        sinceAnswer = Tally.NONE;
        judge();
      }
      sendPair();
    }

    private void judge() {
      if (node.lossy && tally.pairs() >= RETRIAL) {
        acquittals = tally.excess() <= 0 ? acquittals + 1 : 0;
        conclude(acquittals < ACQUITTALS);
      } else if (!node.lossy && tally.convicts()) {
        conclude(true);
      } else if (!node.lossy
          && tally.pairs() >= (tally.excess() <= 0 ? SHORTEST_TRIAL : LONGEST_TRIAL)) {
        conclude(false);
      }
    }

    private void conclude(boolean lossy) {
      if (node.lossy != lossy) {
        map.reconsiderRoutes();
      }
      node.lossy = lossy;
      tally = Tally.NONE;
      turnOver = true;
      if (!lossy) {
        suspects.remove(node);
      }
    }
  }
}
