package io.fabricbeans.infiniband;

import io.fabricbeans.model.FabricException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Resolves doubts in rounds, until the map tells one story. Each doubt is approached cable by cable
 * from our own port, so that no request is sent into a link that is down. A cable that fails is
 * removed, and the next round finds another route to what was behind it.
 */
final class Settler {
  /** Far more than any one fault needs; a fabric that keeps changing is left for the next sweep. */
  private static final int MOST_ROUNDS = 64;

  private final LocalEnd local;
  private final FabricMap map;
  private final Explorer explorer;
  private final PendingRereads doubts;
  private final RetryBudget retryBudget;

  /** For each port being checked in this round, who waits to go on through it. */
  private final Map<MappedPort, List<Runnable>> waiting = new HashMap<>();

  private final Set<MappedPort> intact = new HashSet<>();

  Settler(
      LocalEnd local,
      FabricMap map,
      Explorer explorer,
      PendingRereads doubts,
      RetryBudget retryBudget) {
    this.local = local;
    this.map = map;
    this.explorer = explorer;
    this.doubts = doubts;
    this.retryBudget = retryBudget;
  }

  /** Lets what is under way finish, then settles. Afterwards every route is up to date. */
  void settle() throws FabricException {
    settle(() -> {});
  }

  /** The same, with a chance to add doubts after each round. */
  void settle(Runnable afterRound) throws FabricException {
    local.run();
    for (int round = 0; round < MOST_ROUNDS && beginRound(); round++) {
      local.run();
      afterRound.run();
    }
    map.reroute();
    for (Endpoint endpoint : map.endpoints()) {
      endpoint.aside = false;
      for (MappedPort port : endpoint.ports) {
        if (port.peer != null && !(endpoint.complete && port.link.up())) {
          map.cut(port);
        }
      }
    }
    map.reroute();
  }

  /** Queues the requests for every doubt there is now, and says whether there was any. */
  boolean beginRound() {
    waiting.clear();
    intact.clear();
    List.copyOf(doubts.endpoints).stream()
        .filter(RetryBudget::hasGivenUpOn)
        .forEach(endpoint -> endpoint.ports.forEach(map::cut));
    doubts.shakeTheUnheard();
    map.reroute();
    for (Endpoint endpoint : map.endpoints()) {
      endpoint.aside = false;
      if (!endpoint.complete) {
        doubts.add(endpoint);
      }
    }
    // What is met again later is read in full then.
    doubts.endpoints.removeIf(endpoint -> !isWorthAsking(endpoint));
    doubts.ports.removeIf(port -> !isWorthAsking(port.endpoint));
    List<Endpoint> endpoints = List.copyOf(doubts.endpoints);
    List<MappedPort> ports =
        endpoints.isEmpty() && doubts.ports.isEmpty() ? lastChances() : List.copyOf(doubts.ports);
    endpoints.forEach(endpoint -> approach(endpoint, () -> explorer.read(endpoint)));
    ports.forEach(port -> cross(port, () -> {}));
    return !endpoints.isEmpty() || !ports.isEmpty();
  }

  private static boolean isWorthAsking(Endpoint endpoint) {
    return endpoint.reached && !RetryBudget.hasGivenUpOn(endpoint);
  }

  /** The ports that show link with nobody known behind them, and still have a probe left. */
  private List<MappedPort> lastChances() {
    List<MappedPort> loose =
        map.ports(
            port ->
                port.loose()
                    && !port.unresponsive
                    && isWorthAsking(port.endpoint)
                    && map.leadsOn(port));
    retryBudget.reprieve(loose);
    return loose.stream().filter(retryBudget::allowsProbe).toList();
  }

  /** Runs {@code action} once every cable on an endpoint's route has proved to be intact. */
  private void approach(Endpoint endpoint, Runnable action) {
    if (endpoint.via == null) {
      action.run();
    } else {
      cross(endpoint.via, action);
    }
  }

  private void cross(MappedPort port, Runnable action) {
    if (intact.contains(port)) {
      action.run();
      return;
    }
    List<Runnable> actions = waiting.computeIfAbsent(port, first -> new ArrayList<>());
    actions.add(action);
    if (actions.size() == 1) {
      approach(port.endpoint, () -> explorer.check(port, () -> open(port, actions)));
    }
  }

  private void open(MappedPort port, List<Runnable> actions) {
    intact.add(port);
    actions.forEach(Runnable::run);
  }
}
