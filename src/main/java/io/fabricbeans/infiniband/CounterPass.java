package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterSample;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the counters at both ends of every link in one sweep, and notes what they put in doubt. */
final class CounterPass {
  private final LocalEnd local;
  private final FabricMap map;
  private final CounterClient client;
  private final PendingRereads doubts;
  private final RetryBudget retryBudget;
  private final boolean polling;
  private final boolean discovering;

  private final Deque<Endpoint> toRead = new ArrayDeque<>();
  private boolean paused;
  private boolean spreading;
  private boolean lastPass;

  /** In a poll, the map is older than the counters, and they may show it to be wrong. */
  CounterPass(
      LocalEnd local,
      FabricMap map,
      CounterClient client,
      PendingRereads doubts,
      RetryBudget retryBudget,
      Sweep.Kind kind) {
    this.local = local;
    this.map = map;
    this.client = client;
    this.doubts = doubts;
    this.retryBudget = retryBudget;
    this.polling = kind == Sweep.Kind.POLL;
    this.discovering = kind == Sweep.Kind.DISCOVERY;
  }

  /**
   * Reads outwards from our own port, and goes on past a switch only once it has answered. So what
   * lies behind a dead one is never asked, and costs no timeouts.
   */
  void spread() {
    spreading = true;
    enqueue(map.origin());
  }

  /** Lines up whatever is still unread, now that the map has settled. */
  void finish() {
    spreading = false;
    lastPass = true;
    for (Endpoint endpoint : map.endpoints()) {
      endpoint.visited = false;
      if (hasUnread(endpoint)) {
        enqueue(endpoint);
      }
    }
  }

  /** While paused, an endpoint whose requests are skipped goes back in line. */
  void pause(boolean pause) {
    paused = pause;
  }

  /** Drops a port's sample, which may be older than a drop of its link, and has it read again. */
  void repeat(MappedPort port) {
    port.sampled = false;
    if (lastPass && isUnread(port) && !port.endpoint.equals(toRead.peekLast())) {
      toRead.add(port.endpoint);
    }
  }

  /** Reads the next endpoint in line, and says whether there was one. */
  boolean readNext() {
    Endpoint next = toRead.poll();
    if (next != null && next.reached) {
      visit(next);
    }
    return next != null;
  }

  private void enqueue(Endpoint endpoint) {
    if (!endpoint.visited) {
      endpoint.visited = true;
      toRead.add(endpoint);
    }
  }

  private static boolean hasUnread(Endpoint endpoint) {
    for (MappedPort port : endpoint.ports) {
      if (isUnread(port)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isUnread(MappedPort port) {
    return !port.sampled && port.link.up();
  }

  /** Reads one endpoint, unless this pass already has. */
  void read(Endpoint endpoint) {
    if (!endpoint.visited) {
      endpoint.visited = true;
      visit(endpoint);
    }
  }

  private void visit(Endpoint endpoint) {
    if (client.isPutOff(endpoint)) {
      return;
    }
    Visit visit = new Visit(endpoint);
    if (CounterClient.isAddressable(endpoint)) {
      client.prepare(endpoint, visit::begin, visit::failed);
    } else if (spreading) {
      // A master is at work, so by now it may have given this one an address.
      doubts.add(endpoint);
    }
    if (!CounterClient.isAddressable(endpoint) || !endpoint.node.isSwitch()) {
      visit.passOn();
    }
  }

  private void keep(MappedPort port, @Nullable CounterSample before, CounterSample sample) {
    map.samples().put(port, sample);
    port.endpoint.answeredAtLid = true;
    port.endpoint.counterBackoff = null;
    port.endpoint.lidInDoubt |= before == null ? polling : isSurprising(before, sample);
    boolean dropped =
        before != null && before.count(Counter.LINK_DOWNED) != sample.count(Counter.LINK_DOWNED);
    port.relinked |= dropped;
    // A discovery has just read the port, and probes it unless it was unresponsive before.
    if (!polling && !port.unresponsive) {
      return;
    }
    if (dropped) {
      doubts.add(port);
      if (polling) {
        doubts.add(port.endpoint);
      }
    } else if (polling && sample.saturated(Counter.LINK_DOWNED)) {
      doubts.add(port);
    }
  }

  /** Whether a counter fell or an error counter rose, as happens when another node answers. */
  private static boolean isSurprising(CounterSample before, CounterSample now) {
    if (!before.layout().equals(now.layout())) {
      return true;
    }
    List<Counter> counters = now.layout().counters();
    for (int index = 0; index < counters.size(); index++) {
      Counter counter = counters.get(index);
      int change = Long.compareUnsigned(now.value(counter), before.value(counter));
      if (change < 0
          || now.narrow(counter) != before.narrow(counter)
          || (change > 0 && counter.kind() == Counter.Kind.ERROR)) {
        return true;
      }
    }
    return false;
  }

  /** The reading of one endpoint. It queues a port at a time, so a poll holds little memory. */
  private final class Visit {
    private final Endpoint endpoint;
    private int nextPort;
    private boolean answered;
    private boolean passedOn;
    private boolean over;

    Visit(Endpoint endpoint) {
      this.endpoint = endpoint;
    }

    /** One request at first, so that a silent node holds just one place in the window. */
    void begin(CounterClient.Agent agent) {
      readNext(agent);
    }

    private void readNext(CounterClient.Agent agent) {
      while (!over && nextPort < endpoint.ports.size()) {
        MappedPort port = endpoint.ports.get(nextPort++);
        if (isUnread(port)) {
          CounterSample before = map.samples().trusted(port);
          agent.read(
              port,
              before,
              discovering,
              sample -> sampled(agent, port, before, sample),
              why -> portFailed(agent, why));
          return;
        }
      }
    }

    private void sampled(
        CounterClient.Agent agent,
        MappedPort port,
        @Nullable CounterSample before,
        CounterSample sample) {
      if (agent.lid.equals(endpoint.lid())) {
        keep(port, before, sample);
      }
      int more =
          answered ? 1 : Math.min(local.settings().limits().perNode(), endpoint.ports.size());
      if (!answered) {
        agent.learnTick();
      }
      answered = true;
      passOn();
      for (int chain = 0; chain < more; chain++) {
        readNext(agent);
      }
    }

    private void portFailed(CounterClient.Agent agent, Failure failure) {

      if (failure == Failure.REFUSED) {
        // Another node may have the LID now, and lack this port.
        endpoint.lidInDoubt = true;
        endpoint.refusedPort = true;
        passOn();
        readNext(agent);
      } else {
        failed(failure);
      }
    }

    void failed(Failure failure) {
      if (paused && failure == Failure.SKIPPED && !over) {
        putBack();
      } else if (failure == Failure.SILENT && endpoint.node.aggregationNode) {
        endpoint.lidInDoubt = true;
        client.putOff(endpoint);
      } else if (failure == Failure.SILENT && !over) {
        fellSilent();
      } else if (!over) {
        passOn();
      }
      over = true;
    }

    /** Pause after pause must not keep a silent node from running out of retries. */
    private void putBack() {
      if (endpoint.cutShort > 1) {
        fellSilent();
        return;
      }
      if (endpoint.cutShort == 1 && !answered && endpoint.node.isSwitch()) {
        retryBudget.missedOnce(endpoint);
      }
      toRead.addFirst(endpoint);
    }

    private void fellSilent() {
      endpoint.counterAddress = null;
      endpoint.lidInDoubt = true;
      if (endpoint.mute) {
        doubts.add(endpoint);
      } else {
        retryBudget.fellSilent(endpoint);
      }
      endpoint.mute |= lastPass;
    }

    void passOn() {
      if (passedOn || !spreading) {
        return;
      }
      passedOn = true;
      for (MappedPort port : endpoint.ports) {
        if (port.peer != null && map.leadsOn(port)) {
          enqueue(port.peer.endpoint);
        }
      }
    }
  }
}
