package io.fabricbeans.snapshot.physical;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.ModelAndFirmware;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The diagnostics of a fabric's nodes and ports. Immutable. The nodes are spread over many small
 * maps, so that a change copies only those that it touches.
 */
public final class PhysicalTable {
  private static final int SHARD_BITS = 10;
  private static final Entry NO_ENTRY = new Entry(NodeDiagnostics.NONE, new PackedPort[0]);

  public static final PhysicalTable EMPTY =
      new PhysicalTable(
          Collections.nCopies(1 << SHARD_BITS, Map.of()),
          0,
          Set.of(),
          Map.of(),
          new Object(),
          null,
          false);

  /** What differs between two tables in the part that is stored. NONE stands for nothing. */
  public record Changes(Map<Guid, KnownDevice> devices, Map<PortId, KnownCable> cables) {}

  /** A node, and its ports by their numbers. */
  @SuppressWarnings("ArrayRecordComponent") // never compared or changed
  private record Entry(NodeDiagnostics node, @Nullable PackedPort[] ports) {
    @Nullable PackedPort packed(int number) {
      return number < ports.length ? ports[number] : null;
    }

    PortDiagnostics port(int number) {
      PackedPort packed = packed(number);
      return packed == null ? PortDiagnostics.NONE : packed.unpack();
    }

    int measuredPorts() {
      return (int) Arrays.stream(ports).filter(port -> port != null && port.measured()).count();
    }
  }

  private final List<Map<Guid, Entry>> shards;
  private final int measuredPorts;
  private final Set<Guid> measuredSwitches;
  private final Map<ModelAndFirmware, DeviceTrial> trials;
  private final Object knowledge;
  private final @Nullable Duration interval;
  private final boolean passEnded;

  private PhysicalTable(
      List<Map<Guid, Entry>> shards,
      int measuredPorts,
      Set<Guid> measuredSwitches,
      Map<ModelAndFirmware, DeviceTrial> trials,
      Object knowledge,
      @Nullable Duration interval,
      boolean passEnded) {
    this.shards = shards;
    this.measuredPorts = measuredPorts;
    this.measuredSwitches = measuredSwitches;
    this.trials = trials;
    this.knowledge = knowledge;
    this.interval = interval;
    this.passEnded = passEnded;
  }

  /** A table of what was stored, in which nothing has been read. */
  public static PhysicalTable restored(
      Map<Guid, KnownDevice> devices, Map<PortId, KnownCable> cables) {
    Draft draft = EMPTY.draft();
    devices.forEach((guid, device) -> draft.put(guid, NodeDiagnostics.of(Interner.shared(device))));
    cables.forEach((port, cable) -> draft.put(port, PortDiagnostics.of(cable)));
    return draft.table();
  }

  /** This table as a daemon finds it after a restart. */
  public PhysicalTable restarted() {
    if (interval == null && measuredPorts == 0 && measuredSwitches.isEmpty()) {
      return this;
    }
    Changes all = changesSince(EMPTY);
    return restored(all.devices(), all.cables()).withTrials(trials);
  }

  public NodeDiagnostics node(Guid guid) {
    return entry(guid).node();
  }

  public PortDiagnostics port(PortId id) {
    return entry(id.node()).port(id.number());
  }

  /** The nodes of which anything is known, if only of a port. */
  public Stream<Guid> knownNodes() {
    return shards.stream().flatMap(shard -> shard.keySet().stream());
  }

  public List<PortId> knownPorts() {
    return ports(port -> true);
  }

  /** How often everything is read, or null if nothing is. */
  public @Nullable Duration interval() {
    return interval;
  }

  /** Whether some nodes have yet to be asked for the first time. */
  public boolean inFirstPass() {
    return interval != null && !passEnded;
  }

  /** How many ports have told of their bit errors or their module's sensors. */
  public int measuredPorts() {
    return measuredPorts;
  }

  /** The switches that have told of their uptime, temperature, fans or supplies. */
  public Set<Guid> measuredSwitches() {
    return measuredSwitches;
  }

  public Map<ModelAndFirmware, DeviceTrial> trials() {
    return trials;
  }

  /** The nodes that are not read, because the trial of this model and firmware failed. */
  public List<Node> leftAlone(ModelAndFirmware model, Topology topology) {
    return topology.nodes().values().stream()
        .filter(each -> model.covers(each.hardware(), node(each.guid()).device().firmwareVersion()))
        .toList();
  }

  /** The models and firmware whose failed trials keep any of these nodes from being read. */
  public List<ModelAndFirmware> failuresOf(Set<Guid> nodes, Topology topology) {
    return trials.entrySet().stream()
        .filter(each -> each.getValue().failed())
        .map(Map.Entry::getKey)
        .filter(
            model -> leftAlone(model, topology).stream().map(Node::guid).anyMatch(nodes::contains))
        .toList();
  }

  /** Tells by a port's number whether its bit error rates are known. */
  IntPredicate portsWithRates(Guid guid) {
    Entry entry = entry(guid);
    return number -> {
      PackedPort port = entry.packed(number);
      return port != null && port.hasRates();
    };
  }

  /** Every port with a fault at these limits, and perhaps a few without. */
  public List<PortId> suspects(SignalLimits limits) {
    return ports(port -> port.suspect(limits));
  }

  public List<PortId> measuredBefore(long millis) {
    return ports(port -> port.measuredBefore(millis));
  }

  /** Whether it is certain, at no cost, that the two are alike in all that is stored. */
  public boolean knowsTheSameAs(PhysicalTable other) {
    return knowledge.equals(other.knowledge);
  }

  @SuppressWarnings("ReferenceEquality") // what did not change is the same object
  public Changes changesSince(PhysicalTable before) {
    Changes changes = new Changes(new HashMap<>(), new HashMap<>());
    for (int shard = 0; shard < shards.size() && !knowsTheSameAs(before); shard++) {
      Set<Guid> guids = new HashSet<>();
      if (shards.get(shard) != before.shards.get(shard)) {
        guids.addAll(shards.get(shard).keySet());
        guids.addAll(before.shards.get(shard).keySet());
      }
      for (Guid guid : guids) {
        Entry old = before.entry(guid);
        Entry now = entry(guid);
        if (!now.node().device().equals(old.node().device())) {
          changes.devices().put(guid, now.node().device());
        }
        for (int n = 0; n < Math.max(old.ports().length, now.ports().length); n++) {
          if (old.packed(n) != now.packed(n) && !old.port(n).known().equals(now.port(n).known())) {
            changes.cables().put(new PortId(guid, n), now.port(n).known());
          }
        }
      }
    }
    return changes;
  }

  public PhysicalTable readEvery(@Nullable Duration newInterval) {
    return new PhysicalTable(
        shards, measuredPorts, measuredSwitches, trials, knowledge, newInterval, passEnded);
  }

  public PhysicalTable withTrials(Map<ModelAndFirmware, DeviceTrial> all) {
    return all.equals(trials)
        ? this
        : new PhysicalTable(
            shards,
            measuredPorts,
            measuredSwitches,
            Map.copyOf(all),
            new Object(),
            interval,
            passEnded);
  }

  public PhysicalTable afterPass() {
    return new PhysicalTable(
        shards, measuredPorts, measuredSwitches, trials, knowledge, interval, true);
  }

  public PhysicalTable retain(Predicate<Guid> stays) {
    Draft draft = draft();
    shards.forEach(shard -> shard.keySet().stream().filter(stays.negate()).forEach(draft::remove));
    return draft.table();
  }

  /** With the empty bays of these switches no longer expected to hold a supply. */
  public PhysicalTable accept(Predicate<Guid> chosen) {
    Draft draft = draft();
    measuredSwitches.stream()
        .filter(chosen)
        .forEach(guid -> draft.put(guid, node(guid).accepted()));
    return draft.table();
  }

  public Draft draft() {
    return new Draft();
  }

  private Entry entry(Guid guid) {
    return shards.get(shardOf(guid)).getOrDefault(guid, NO_ENTRY);
  }

  private List<PortId> ports(Predicate<PackedPort> wanted) {
    List<PortId> found = new ArrayList<>();
    for (Map<Guid, Entry> shard : shards) {
      shard.forEach(
          (guid, entry) -> {
            for (int n = 0; n < entry.ports().length; n++) {
              PackedPort port = entry.ports()[n];
              if (port != null && wanted.test(port)) {
                found.add(new PortId(guid, n));
              }
            }
          });
    }
    return found;
  }

  /** GUIDs come in runs with an even step, which the multiplication spreads. */
  private static int shardOf(Guid guid) {
    return (guid.hashCode() * 0x9E3779B9) >>> (Integer.SIZE - SHARD_BITS);
  }

  /** Changes on their way into the next table. */
  public final class Draft {
    private final Map<Guid, Entry> changed = new HashMap<>();
    private boolean learnt;

    PortDiagnostics port(PortId id) {
      return current(id.node()).port(id.number());
    }

    public void put(Guid guid, NodeDiagnostics node) {
      Entry entry = current(guid);
      learnt |= !node.device().equals(entry.node().device());
      changed.put(guid, new Entry(node, entry.ports()));
    }

    public void put(PortId id, PortDiagnostics port) {
      Entry entry = current(id.node());
      learnt = learnt || !port.known().equals(entry.port(id.number()).known());
      @Nullable PackedPort[] ports =
          Arrays.copyOf(entry.ports(), Math.max(entry.ports().length, id.number() + 1));
      ports[id.number()] = new PackedPort(port);
      changed.put(id.node(), new Entry(entry.node(), ports));
    }

    @SuppressWarnings("ReferenceEquality") // NO_ENTRY marks a node that was removed
    public PhysicalTable table() {
      Map<Integer, Map<Guid, Entry>> copies = new HashMap<>();
      Set<Guid> switches = new HashSet<>(measuredSwitches);
      int ports = measuredPorts;
      for (Map.Entry<Guid, Entry> each : changed.entrySet()) {
        Guid guid = each.getKey();
        Entry entry = each.getValue();
        ports += entry.measuredPorts() - entry(guid).measuredPorts();
        if (entry.node().measured()) {
          switches.add(guid);
        } else {
          switches.remove(guid);
        }
        copies
            .computeIfAbsent(shardOf(guid), shard -> new HashMap<>(shards.get(shard)))
            .compute(guid, (unused, old) -> entry == NO_ENTRY ? null : entry);
      }
      List<Map<Guid, Entry>> next = new ArrayList<>(shards);
      copies.forEach(next::set);
      return new PhysicalTable(
          next,
          ports,
          Collections.unmodifiableSet(switches),
          trials,
          learnt ? new Object() : knowledge,
          interval,
          passEnded);
    }

    private void remove(Guid guid) {
      learnt = true;
      changed.put(guid, NO_ENTRY);
    }

    private Entry current(Guid guid) {
      return changed.getOrDefault(guid, entry(guid));
    }
  }
}
