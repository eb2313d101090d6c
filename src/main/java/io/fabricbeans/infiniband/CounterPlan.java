package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Which requests read a node's ports, and what they hold: one plan for each kind of agent. */
final class CounterPlan {
  /** The counters that one request reads, and where each goes in a sample. */
  static final class Part {
    final CounterAttribute source;
    private final CounterAttribute.Slot[] slots;
    private final int[] positions;

    private Part(CounterAttribute source, List<CounterAttribute.Slot> slots, CounterLayout layout) {
      this.source = source;
      this.slots = slots.toArray(CounterAttribute.Slot[]::new);
      this.positions = slots.stream().mapToInt(slot -> layout.slot(slot.counter())).toArray();
    }

    void read(Block reply, long[] values) {
      for (int index = 0; index < slots.length; index++) {
        values[positions[index]] = reply.getLong(slots[index].value());
      }
    }
  }

  /** The bits to set in one request that clears counters. */
  record Clearing(CounterAttribute source, List<Field> selects) {}

  private record Abilities(
      boolean extended, boolean casts, boolean extendedErrors, boolean xmitWait, boolean qp1) {}

  private static final int DATA_UNIT_BYTES = 4;
  private static final Set<Counter> CASTS =
      EnumSet.range(Counter.UNICAST_XMIT_PACKETS, Counter.MULTICAST_RCV_PACKETS);
  private static final Map<Abilities, CounterPlan> PLANS = new ConcurrentHashMap<>();

  /** For an agent that offers, or tells of, nothing beyond what every agent has. */
  static final CounterPlan BASIC =
      new CounterPlan(new Abilities(false, false, false, false, false));

  private final Abilities abilities;
  private final CounterLayout layout;
  private final List<Part> parts = new ArrayList<>();

  private CounterPlan(Abilities abilities) {
    this.abilities = abilities;
    Map<CounterAttribute, List<CounterAttribute.Slot>> chosen = new LinkedHashMap<>();
    Map<Counter, Integer> bits = new EnumMap<>(Counter.class);
    for (CounterAttribute source : List.of(CounterAttribute.NARROW, CounterAttribute.EXTENDED)) {
      for (CounterAttribute.Slot slot : source.slots()) {
        if (has(slot.counter()) && sourceOf(slot.counter()) == source) {
          chosen.computeIfAbsent(source, first -> new ArrayList<>()).add(slot);
          bits.put(slot.counter(), slot.value().bits());
        }
      }
    }
    layout = new CounterLayout(bits, DATA_UNIT_BYTES);
    chosen.forEach((source, slots) -> parts.add(new Part(source, slots, layout)));
  }

  static CounterPlan of(Block classPortInfo) {
    int mask = classPortInfo.get(ClassPortInfo.CAPABILITY_MASK);
    int mask2 = classPortInfo.get(ClassPortInfo.CAPABILITY_MASK2);
    boolean extended =
        (mask & (ClassPortInfo.HAS_EXTENDED | ClassPortInfo.HAS_EXTENDED_NO_CASTS)) != 0;
    return PLANS.computeIfAbsent(
        new Abilities(
            extended,
            (mask & ClassPortInfo.HAS_EXTENDED) != 0,
            extended && (mask2 & ClassPortInfo.HAS_EXTENDED_ERRORS) != 0,
            (mask & ClassPortInfo.HAS_XMIT_WAIT) != 0,
            (mask & ClassPortInfo.HAS_QP1_DROPPED) != 0),
        CounterPlan::new);
  }

  /** For an agent that claims extended counters and then refuses them. */
  CounterPlan withoutExtended() {
    return PLANS.computeIfAbsent(
        new Abilities(false, false, false, abilities.xmitWait(), abilities.qp1()),
        CounterPlan::new);
  }

  CounterLayout layout() {
    return layout;
  }

  List<Part> parts() {
    return parts;
  }

  private boolean has(Counter counter) {
    return switch (counter) {
      case XMIT_WAIT -> abilities.xmitWait();
      case QP1_DROPPED -> abilities.qp1();
      default -> abilities.casts() || !CASTS.contains(counter);
    };
  }

  private CounterAttribute sourceOf(Counter counter) {
    boolean extended = isTraffic(counter) ? abilities.extended() : abilities.extendedErrors();
    return extended ? CounterAttribute.EXTENDED : CounterAttribute.NARROW;
  }

  private static boolean isTraffic(Counter counter) {
    return counter.kind() == Counter.Kind.DATA || counter.kind() == Counter.Kind.PACKETS;
  }

  /**
   * The requests that clear these counters, as far as the agent has them. An error counter's narrow
   * twin is cleared too, for the tools that read it. A traffic counter's is not, since on some
   * hardware that clears every wide one.
   */
  List<Clearing> clearing(Set<Counter> counters) {
    List<Clearing> requests = new ArrayList<>();
    for (CounterAttribute source : List.of(CounterAttribute.NARROW, CounterAttribute.EXTENDED)) {
      List<Field> selects = new ArrayList<>();
      for (CounterAttribute.Slot slot : source.slots()) {
        Counter counter = slot.counter();
        boolean twin = source == CounterAttribute.NARROW && !isTraffic(counter);
        if (counters.contains(counter) && has(counter) && (twin || sourceOf(counter) == source)) {
          selects.add(slot.select());
        }
      }
      if (!selects.isEmpty()) {
        requests.add(new Clearing(source, selects));
      }
    }
    return requests;
  }
}
