package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.ResetOutcome;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Clears counters. For each port it confirms who answers, reads, clears and reads again. */
final class CounterReset {
  /** Few endpoints at a time, so that the four steps for a port follow each other closely. */
  private static final int AT_ONCE = 16;

  private final LocalEnd local;
  private final FabricMap map;
  private final CounterClient client;
  private final LidCheck lids;
  private final Map<PortId, Set<Counter>> wanted;
  private final Map<PortId, ResetOutcome> outcomes = new HashMap<>();

  /** Ports that a Set has gone to. A second would lose what was counted before the first. */
  private final Set<PortId> written = new HashSet<>();

  private final Deque<Deque<MappedPort>> byEndpoint = new ArrayDeque<>();
  private final List<Endpoint> unconfirmed = new ArrayList<>();

  CounterReset(
      LocalEnd local,
      FabricMap map,
      CounterClient client,
      LidCheck lids,
      Map<PortId, Set<Counter>> wanted) {
    this.local = local;
    this.map = map;
    this.client = client;
    this.lids = lids;
    this.wanted = wanted;
  }

  Map<PortId, ResetOutcome> outcomes() {
    return outcomes;
  }

  /** Tries each port not yet written to, and returns the endpoints that were not at their LID. */
  List<Endpoint> clearRemaining() throws FabricException {
    Map<Endpoint, Deque<MappedPort>> grouped = new LinkedHashMap<>();
    for (PortId id : wanted.keySet()) {
      MappedPort port = map.port(id);
      if (written.contains(id)) {
        continue;
      }
      if (port == null) {
        fail(id, "the port cannot be reached");
      } else if (!local.facts().active() || !CounterClient.isAddressable(port.endpoint)) {
        fail(id, "no subnet manager has given the port a working address");
      } else {
        grouped.computeIfAbsent(port.endpoint, first -> new ArrayDeque<>()).add(port);
      }
    }
    unconfirmed.clear();
    byEndpoint.addAll(grouped.values());
    // Endpoints can fail with no request sent, so a loop takes the next ones and not a callback.
    while (!byEndpoint.isEmpty()) {
      for (int slot = 0; slot < AT_ONCE; slot++) {
        nextEndpoint();
      }
      local.run();
    }
    return List.copyOf(unconfirmed);
  }

  private void nextEndpoint() {
    Deque<MappedPort> ports = byEndpoint.poll();
    if (ports != null) {
      Endpoint endpoint = ports.element().endpoint;
      client.prepare(
          endpoint, agent -> nextPort(agent, ports), failure -> abandon(ports, reason(failure)));
    }
  }

  private void nextPort(CounterClient.Agent agent, Deque<MappedPort> ports) {
    if (ports.isEmpty()) {
      nextEndpoint();
      return;
    }
    lids.confirm(
        agent.endpoint,
        agent.lid,
        answer -> {
          if (answer == LidCheck.Answer.ITSELF) {
            clear(agent, ports);
          } else {
            agent.endpoint.disownLid();
            boolean nobody = answer == LidCheck.Answer.NOBODY;
            abandon(ports, (nobody ? "nothing" : "another node") + " answers at LID " + agent.lid);
          }
        });
  }

  private void clear(CounterClient.Agent agent, Deque<MappedPort> ports) {
    MappedPort port = ports.element();
    Consumer<Failure> failed =
        failure -> {
          if (failure == Failure.REFUSED) {
            fail(ports.remove().id, reason(failure));
            nextPort(agent, ports);
          } else {
            abandon(ports, reason(failure));
          }
        };
    BiConsumer<CounterSample, CounterSample> cleared =
        (before, after) -> {
          map.samples().put(port, after);
          outcomes.put(ports.remove().id, new ResetOutcome.Cleared(before, after));
          nextPort(agent, ports);
        };
    agent.read(
        port,
        map.samples().trusted(port),
        true,
        before -> {
          written.add(port.id);
          agent.clear(
              port,
              requireNonNull(wanted.get(port.id)),
              () -> agent.read(port, before, true, after -> cleared.accept(before, after), failed),
              failure -> {
                if (failure == Failure.SILENT) {
                  verify(agent, ports, before, cleared);
                } else {
                  failed.accept(failure);
                }
              });
        },
        failed);
  }

  /** A Set that got no reply was lost, or was carried out and its replies were lost. */
  private void verify(
      CounterClient.Agent agent,
      Deque<MappedPort> ports,
      CounterSample before,
      BiConsumer<CounterSample, CounterSample> cleared) {
    MappedPort port = ports.element();
    List<Counter> counted =
        requireNonNull(wanted.get(port.id)).stream()
            .filter(counter -> counter != Counter.INACTIVE_DISCARDS) // it is never cleared
            .filter(counter -> before.has(counter) && before.exact(counter).signum() != 0)
            .toList();
    agent.read(
        port,
        before,
        true,
        after -> {
          long fell =
              counted.stream()
                  .filter(
                      counter ->
                          after.has(counter)
                              && after.exact(counter).compareTo(before.exact(counter)) < 0)
                  .count();
          if (fell == counted.size()) {
            cleared.accept(before, after);
            return;
          }
          outcomes.put(
              ports.remove().id,
              new ResetOutcome.Failed(
                  fell == 0
                      ? "the node ignored the request"
                      : "only some of the counters were cleared"));
          nextPort(agent, ports);
        },
        failure -> abandon(ports, reason(Failure.SILENT)));
  }

  private void abandon(Deque<MappedPort> ports, String reason) {
    unconfirmed.add(ports.element().endpoint);
    ports.forEach(port -> fail(port.id, reason));
    nextEndpoint();
  }

  private void fail(PortId id, String reason) {
    outcomes.put(
        id, new ResetOutcome.Failed(written.contains(id) ? "outcome unknown: " + reason : reason));
  }

  private static String reason(Failure failure) {
    return switch (failure) {
      case SILENT -> "the node does not answer counter requests";
      case BUSY -> "the node stayed busy";
      case REFUSED, UNSUPPORTED -> "the node refused the request";
      case SKIPPED -> "the subnet administrator gave no path to the node";
    };
  }
}
