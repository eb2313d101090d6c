package io.fabricbeans.monitor.diagnostics;

import io.fabricbeans.model.FabricException;
import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.NodeReading;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Readings;
import io.fabricbeans.model.Topology;
import io.fabricbeans.monitor.live.SnapshotHolder;
import io.fabricbeans.snapshot.physical.DeviceTrial;
import io.fabricbeans.snapshot.physical.DeviceTrial.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the physical layer cautiously, since some firmware restarts or hangs when it is read. Each
 * model is first asked for its firmware on one device only, and each firmware is first read whole
 * on one device only. If that trial fails, no other such device is read.
 */
final class DeviceTrials {
  /** How often a device is looked for, a second apart, before it counts as silent. */
  private static final int LOOKS = 5;

  /** How many of a fabric's devices are considered for a trial, besides those being read. */
  private static final int CANDIDATES = 8;

  /** Who wants a reading. */
  enum Occasion {
    /** The daemon, which may try any device of the fabric. */
    PASS,
    /** An operator, who waits, and for whom only the target is touched. */
    INSPECTION,
    /** The same, to have what has failed tried again. */
    RETRY
  }

  /** Lets a second go by. It throws if the daemon stops, and the trial is then judged later. */
  interface Pause {
    void second() throws FabricException;
  }

  private final SnapshotHolder holder;
  private final FabricSource source;
  private final Lock oneAtATime;
  private final Pause pause;
  private final Occasion occasion;

  /** Trials share the lock, since a switch that fails one would hide the device of another. */
  DeviceTrials(
      SnapshotHolder holder, FabricSource source, Lock oneAtATime, Pause pause, Occasion occasion) {
    this.holder = holder;
    this.source = source;
    this.oneAtATime = oneAtATime;
    this.pause = pause;
    this.occasion = occasion;
  }

  /** Reads what may be read of the targets, after the trials that they need. */
  Readings read(Set<PortId> targets) throws FabricException {
    Set<ModelAndFirmware> passed = passed();
    Readings all = source.inspect(targets, occasion != Occasion.PASS, passed::contains);
    Readings last = all;
    // The first round makes the firmware of a model known, and the second tries each.
    for (int round = 0; round < 2; round++) {
      Set<Guid> again = new HashSet<>();
      for (Map.Entry<ModelAndFirmware, List<Node>> kind : heldBack(last, passed).entrySet()) {
        if (settle(kind.getKey(), kind.getValue())) {
          kind.getValue().forEach(node -> again.add(node.guid()));
        }
      }
      if (again.isEmpty()) {
        break;
      }
      passed = passed();
      Set<PortId> rest =
          targets.stream().filter(id -> again.contains(id.node())).collect(Collectors.toSet());
      last = source.inspect(rest, occasion != Occasion.PASS, passed::contains);
      all = all.plus(last);
    }
    return all;
  }

  private Set<ModelAndFirmware> passed() {
    return trials().entrySet().stream()
        .filter(each -> each.getValue().outcome() == Outcome.PASSED)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** The nodes that were there and were not read, by the trial that they lacked. */
  private Map<ModelAndFirmware, List<Node>> heldBack(
      Readings readings, Set<ModelAndFirmware> passed) {
    Map<ModelAndFirmware, List<Node>> kinds = new HashMap<>();
    for (Node node : reached(readings)) {
      ModelAndFirmware model = ModelAndFirmware.anyOf(node.hardware());
      ModelAndFirmware kind =
          passed.contains(model)
              ? ModelAndFirmware.of(node.hardware(), readings.firmwareOf(node.guid()))
              : model;
      if (!passed.contains(kind)) {
        kinds.computeIfAbsent(kind, unused -> new ArrayList<>()).add(node);
      }
    }
    return kinds;
  }

  /** Tries one of the nodes if their kind has no outcome yet, and tells whether it has passed. */
  private boolean settle(ModelAndFirmware kind, List<Node> nodes) throws FabricException {
    oneAtATime.lock();
    try {
      DeviceTrial known = trials().get(kind);
      if (known != null && known.outcome() == Outcome.BEGUN) {
        // It was cut short. That proves nothing good, but the device may show harm.
        Duration since = Duration.between(known.begunAt(), holder.clock().wall());
        Outcome outcome = look(known.device(), null, holder.now().minus(since));
        record(kind, outcome == Outcome.PASSED ? null : known.ended(outcome));
      }
      if (!trials().containsKey(kind)) {
        tryFirst(choose(kind, nodes));
      }
      return passed().contains(kind);
    } finally {
      oneAtATime.unlock();
    }
  }

  private Node choose(ModelAndFirmware kind, List<Node> nodes) throws FabricException {
    Topology topology = holder.snapshot().topology();
    List<Node> candidates = new ArrayList<>(nodes);
    if (occasion == Occasion.PASS && kind.anyFirmware()) {
      candidates.addAll(
          there(
              topology.nodes().values().stream()
                  .filter(node -> kind.equals(ModelAndFirmware.anyOf(node.hardware())))
                  .sorted(leastMissed(topology))
                  .limit(CANDIDATES)
                  .map(Node::guid)));
    }
    return Collections.min(candidates, leastMissed(topology));
  }

  /** The order in which devices are risked: spines before leaves, our own and a manager's last. */
  private static Comparator<Node> leastMissed(Topology topology) {
    PortId origin = topology.origin();
    Map<Guid, Long> hosts = new HashMap<>();
    return Comparator.comparing(
            (Node node) ->
                node.address().subnetManager()
                    || (origin != null && origin.node().equals(node.guid())))
        .thenComparingLong(
            node -> hosts.computeIfAbsent(node.guid(), first -> hostsOn(node, topology)))
        .thenComparing(Node::guid, Comparator.reverseOrder());
  }

  private static long hostsOn(Node node, Topology topology) {
    return neighbours(node)
        .map(topology::node)
        .filter(peer -> peer != null && !peer.isSwitch())
        .count();
  }

  private void tryFirst(Node node) throws FabricException {
    ModelAndFirmware model = ModelAndFirmware.anyOf(node.hardware());
    if (!trials().containsKey(model)) {
      attempt(node, model, null);
    }
    if (passed().contains(model)) {
      Readings before = askFirmware(node.guid());
      ModelAndFirmware kind = ModelAndFirmware.of(node.hardware(), before.firmwareOf(node.guid()));
      if (before.reached().contains(node.guid()) && !trials().containsKey(kind)) {
        attempt(node, kind, before.nodes().get(node.guid()));
      }
    }
  }

  private void attempt(Node node, ModelAndFirmware kind, @Nullable NodeReading before)
      throws FabricException {
    Instant begunAt = holder.now();
    DeviceTrial trial = new DeviceTrial(node.guid(), holder.clock().wall(), Outcome.BEGUN);
    record(kind, trial);
    holder.commit();
    ModelAndFirmware model = ModelAndFirmware.anyOf(node.hardware());
    Readings read =
        source.inspect(
            Set.copyOf(DiagnosticsSchedule.whole(node)),
            true,
            each -> each.equals(model) || each.equals(kind));
    // Harm may take a moment to show, in a device that has acted on one of the vendor's requests.
    if (occasion != Occasion.INSPECTION && !read.nodes().isEmpty()) {
      pause.second();
    }
    Outcome outcome =
        look(node.guid(), before != null ? before : read.nodes().get(node.guid()), begunAt);
    boolean cutOff =
        outcome == Outcome.FELL_SILENT && !node.isSwitch() && there(neighbours(node)).isEmpty();
    record(kind, read.reached().isEmpty() || cutOff ? null : trial.ended(outcome));
  }

  /** Whether the device still tells what it told before, and has run since the trial began. */
  private Outcome look(Guid device, @Nullable NodeReading before, Instant begunAt)
      throws FabricException {
    for (int n = 0; n < LOOKS; n++) {
      Readings now = askFirmware(device);
      NodeReading after = now.nodes().get(device);
      if (after != null || (before == null && now.reached().contains(device))) {
        Long earlier = before == null ? null : before.uptimeSeconds();
        long least =
            earlier != null ? earlier : Duration.between(begunAt, holder.now()).toSeconds();
        Long uptime = after == null ? null : after.uptimeSeconds();
        return uptime != null && uptime < least ? Outcome.RESTARTED : Outcome.PASSED;
      }
      pause.second();
    }
    return Outcome.FELL_SILENT;
  }

  private Readings askFirmware(Guid device) throws FabricException {
    return source.inspect(Set.of(PortId.ofNode(device)), true, ModelAndFirmware::anyFirmware);
  }

  /** Those of the nodes that answer when asked who they are. */
  private List<Node> there(Stream<Guid> nodes) throws FabricException {
    return reached(
        source.inspect(nodes.map(PortId::ofNode).collect(Collectors.toSet()), true, any -> false));
  }

  private List<Node> reached(Readings readings) {
    Topology topology = holder.snapshot().topology();
    return readings.reached().stream()
        .flatMap(guid -> Stream.ofNullable(topology.node(guid)))
        .toList();
  }

  private static Stream<Guid> neighbours(Node node) {
    return node.ports().stream().flatMap(port -> Stream.ofNullable(port.peer())).map(PortId::node);
  }

  private Map<ModelAndFirmware, DeviceTrial> trials() {
    return holder.snapshot().physical().trials();
  }

  private void record(ModelAndFirmware kind, @Nullable DeviceTrial trial) {
    new DiagnosticsRecorder(holder).tried(kind, trial);
  }
}
