package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Hardware;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Which requests read a node's ports, and what they hold: one plan for each kind of agent. */
final class CounterPlan {
  /** The counters that one request reads, and where each goes in a sample. */
  static final class Part {
    final CounterGroup group;
    private final CounterAttribute.Slot[] slots;
    private final int[] positions;

    private Part(
        CounterGroup group, List<CounterAttribute.Slot> slots, ToIntFunction<Counter> place) {
      this.group = group;
      this.slots = slots.toArray(CounterAttribute.Slot[]::new);
      this.positions = slots.stream().mapToInt(slot -> place.applyAsInt(slot.counter())).toArray();
    }

    void read(Block reply, long[] values) {
      for (int index = 0; index < slots.length; index++) {
        values[positions[index]] = reply.getLong(slots[index].value());
      }
    }
  }

  /** The bits to set in one request that clears counters. */
  record Clearing(CounterGroup group, List<Field> selects) {}

  private record Key(List<CounterGroup> groups, CounterGroup.Claims claims) {}

  private static final int DATA_UNIT_BYTES = 4;
  private static final Map<Key, CounterPlan> PLANS = new ConcurrentHashMap<>();

  private final Key key;
  private final Map<Counter, CounterGroup> sources = new EnumMap<>(Counter.class);
  private final CounterLayout layout;
  private final CounterLayout layoutWithReasons;
  private final List<Part> parts = new ArrayList<>();
  private final List<Part> partsWithTwins = new ArrayList<>();

  private CounterPlan(Key key) {
    this.key = key;
    Map<Counter, Integer> bits = new EnumMap<>(Counter.class);
    Map<Counter, Integer> narrowBits = new EnumMap<>(Counter.class);
    for (CounterGroup group : key.groups()) {
      for (CounterAttribute.Slot slot : offered(group).toList()) {
        Counter counter = slot.counter();
        CounterGroup earlier = sources.put(counter, group);
        Integer earlierBits = bits.put(counter, slot.value().bits());
        if (CounterGroup.NARROW.equals(earlier) && counter.kind() == Counter.Kind.ERROR) {
          narrowBits.put(counter, requireNonNull(earlierBits));
        }
      }
    }
    layout = new CounterLayout(bits, narrowBits, DATA_UNIT_BYTES);
    // This counter is only compared with the discards, so it must never show as full.
    bits.put(Counter.INACTIVE_DISCARDS, Long.SIZE);
    layoutWithReasons = new CounterLayout(bits, narrowBits, DATA_UNIT_BYTES);
    for (CounterGroup group : key.groups()) {
      List<CounterAttribute.Slot> slots =
          offered(group).filter(slot -> group.equals(sources.get(slot.counter()))).toList();
      if (!slots.isEmpty()) {
        parts.add(new Part(group, slots, layout::slot));
      }
    }
    List<CounterAttribute.Slot> twins =
        offered(CounterGroup.NARROW)
            .filter(slot -> narrowBits.containsKey(slot.counter()))
            .toList();
    if (!twins.isEmpty()) {
      partsWithTwins.add(new Part(CounterGroup.NARROW, twins, layout::narrowSlot));
    }
    partsWithTwins.addAll(parts);
  }

  static CounterPlan of(List<CounterGroup> groups, Hardware hardware, CounterGroup.Claims claims) {
    return of(groups.stream().filter(group -> group.appliesTo().test(hardware)), claims);
  }

  private static CounterPlan of(Stream<CounterGroup> groups, CounterGroup.Claims claims) {
    return PLANS.computeIfAbsent(new Key(groups.toList(), claims), CounterPlan::new);
  }

  /** For a node that turns out to lack an optional group. */
  CounterPlan without(CounterGroup lacking) {
    return of(key.groups().stream().filter(group -> !group.equals(lacking)), key.claims());
  }

  CounterLayout layout() {
    return layout;
  }

  /**
   * The requests that read a port. Twins come first, so that an error which both kinds count never
   * puts the narrow one ahead.
   */
  List<Part> parts(boolean withTwins) {
    return withTwins ? partsWithTwins : parts;
  }

  /**
   * A narrow twin that is not ahead of its wide counter is stored as 0, as if it had not been read.
   */
  CounterSample sample(long[] values, long takenAtMillis) {
    CounterSample sample = new CounterSample(layout, values, takenAtMillis);
    List<Counter> twinned = layout.twinned();
    for (int index = 0; index < twinned.size(); index++) {
      values[layout.narrowSlot(twinned.get(index))] = sample.narrow(twinned.get(index));
    }
    return sample;
  }

  /** One of this plan's samples, with what the port has told of the reasons for its discards. */
  CounterSample withReasons(CounterSample sample, long inactive, long others) {
    long[] values = new long[layoutWithReasons.size()];
    layout.counters().forEach(each -> values[layoutWithReasons.slot(each)] = sample.value(each));
    layout
        .twinned()
        .forEach(each -> values[layoutWithReasons.narrowSlot(each)] = sample.narrow(each));
    values[layoutWithReasons.slot(Counter.INACTIVE_DISCARDS)] = inactive;
    values[layoutWithReasons.otherDiscardsSlot()] = Math.min(others, CounterSample.MOST_BY_REASON);
    return new CounterSample(layoutWithReasons, values, sample.takenAtMillis());
  }

  private Stream<CounterAttribute.Slot> offered(CounterGroup group) {
    return group.slots().stream().filter(slot -> group.offers().test(key.claims(), slot.counter()));
  }

  /**
   * The requests that clear these counters, as far as the agent has them. An error counter's narrow
   * twin is cleared too, for the tools that read it. A traffic counter's is not, since on some
   * hardware that clears every wide one.
   */
  List<Clearing> clearing(Set<Counter> counters) {
    List<Clearing> requests = new ArrayList<>();
    for (CounterGroup group : key.groups()) {
      List<Field> selects =
          offered(group)
              .filter(slot -> counters.contains(slot.counter()))
              .filter(
                  slot ->
                      !CounterGroup.isTraffic(slot.counter())
                          || group.equals(sources.get(slot.counter())))
              .map(CounterAttribute.Slot::select)
              .toList();
      if (!selects.isEmpty()) {
        requests.add(new Clearing(group, selects));
      }
    }
    return requests;
  }
}
