package io.fabricbeans.infiniband.physical;

import io.fabricbeans.infiniband.transport.MadLimits;
import io.fabricbeans.infiniband.transport.MadScheduler;
import io.fabricbeans.infiniband.transport.Request;
import io.fabricbeans.infiniband.transport.Target;
import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.PortReading;
import io.fabricbeans.model.Readings;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Reads the physical layer through a scheduler that sweeps use too. It never waits, and takes only
 * a part of each window. Like the scheduler, it is used by one thread at a time.
 */
public final class Inspector {
  private final MadScheduler scheduler;
  private final InstantSource clock;
  private final MadLimits limits;
  private final Map<Target, NodeMemory> memories = new WeakHashMap<>();
  private final ModulePage.Shared shared = new ModulePage.Shared();
  private int mostVisits;
  private int mostSmps;
  private boolean inHaste;
  private int others;
  private int smps;

  public Inspector(MadScheduler scheduler, MadLimits limits, InstantSource clock) {
    this.scheduler = scheduler;
    this.clock = clock;
    this.limits = limits;
    this.mostVisits = Math.max(1, limits.counterWindow() / 2);
    this.mostSmps = Math.max(1, limits.smpWindow() / 4);
  }

  /** Takes the whole of each window from now on, and asks for no details of errors that are 0. */
  public void hurry() {
    inHaste = true;
    mostVisits = limits.counterWindow();
    mostSmps = limits.smpWindow();
  }

  boolean inHaste() {
    return inHaste;
  }

  /**
   * Prepares to read the given ports of each device, where 0 stands for the node.
   *
   * @param insist whether to ask even for what has lately been withheld
   * @param allowed the devices that may be asked more than who they are
   */
  public Round begin(
      Map<InspectedDevice, List<Integer>> wanted,
      boolean insist,
      Predicate<ModelAndFirmware> allowed) {
    return new Round(wanted, insist, allowed);
  }

  /** One reading of some devices. Several may be under way, and each must be taken to its end. */
  public final class Round {
    private final Deque<Map.Entry<InspectedDevice, List<Integer>>> waiting;
    private final boolean insist;
    private final Predicate<ModelAndFirmware> allowed;
    private final Set<Guid> reached = new HashSet<>();
    private final List<Visit> visits = new ArrayList<>();
    private final Map<Guid, NodeReading> nodes = new HashMap<>();
    private final Map<PortId, PortReading> ports = new HashMap<>();
    private long mads;

    private Round(
        Map<InspectedDevice, List<Integer>> wanted,
        boolean insist,
        Predicate<ModelAndFirmware> allowed) {
      // The longest visits begin first, so that the short ones run beside them.
      this.waiting =
          wanted.entrySet().stream()
              .sorted(Comparator.comparing(entry -> -entry.getValue().size()))
              .collect(Collectors.toCollection(ArrayDeque::new));
      this.insist = insist;
      this.allowed = allowed;
    }

    /** Does what can be done without waiting, and tells whether there was anything. */
    public boolean advance() throws FabricException {
      for (int left = waiting.size(); left > 0 && visits.size() < mostVisits; left--) {
        admit(waiting.remove());
      }
      boolean moved = false;
      for (Iterator<Visit> each = visits.iterator(); each.hasNext(); ) {
        Visit visit = each.next();
        moved |= visit.advance();
        if (visit.over()) {
          each.remove();
          visit.memory.visited = false;
          mads += visit.sent();
        }
      }
      return scheduler.pump() || moved;
    }

    private void admit(Map.Entry<InspectedDevice, List<Integer>> next) {
      InspectedDevice device = next.getKey();
      NodeMemory memory = memories.computeIfAbsent(device.target(), unused -> new NodeMemory());
      if (memory.visited) {
        waiting.add(next);
        return;
      }
      memory.visited = true;
      Visit visit = new Visit(Inspector.this, device, memory, insist);
      DeviceReader reader = new DeviceReader(visit, shared);
      visit.confirm();
      visit.next(() -> reached.add(device.guid()));
      if (allowed.test(ModelAndFirmware.anyOf(device.hardware()))) {
        reader.read(next.getValue(), allowed);
        visit.confirm();
        visit.next(() -> reader.deliver(nodes, ports));
      }
      visits.add(visit);
    }

    public boolean over() {
      return waiting.isEmpty() && visits.isEmpty();
    }

    public Readings readings() {
      return new Readings(nodes, ports, mads, reached);
    }
  }

  long nowMillis() {
    return clock.millis();
  }

  boolean hasRoomFor(Question question) {
    return question.madClass.smp() ? smps < mostSmps : others < mostVisits;
  }

  void submit(Request request) {
    count(request, 1);
    scheduler.submit(request);
  }

  void ended(Request request) {
    count(request, -1);
  }

  private void count(Request request, int change) {
    if (request.madClass().smp()) {
      smps += change;
    } else {
      others += change;
    }
  }
}
