package io.fabricbeans.sources.omnipath.records;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One port's counters in one image. */
public final class CountersRecord {
  public static final int ATTRIBUTE = 0xA3;
  public static final int SIZE = 248;

  /** A request to clear the manager's running totals. It starts with a LID and a port too. */
  public static final int CLEAR = 0xA4;

  public static final int CLEAR_SIZE = 20;
  public static final StructField CLEAR_MASK = StructField.at(16, 4);

  public static final StructField LID = StructField.at(0, 4);
  public static final StructField PORT = StructField.at(4, 1);

  /** Asks for the manager's running totals instead of the hardware's values. */
  public static final StructField RUNNING_TOTALS = StructField.at(8, 4).bits(3, 3);

  public static final StructField IMAGE = StructField.at(24, 8);

  /** From 1 to 5, or 0 if the link was down. */
  public static final StructField LINK_QUALITY = StructField.at(241, 1).bits(0, 2);

  private static final int FLIT_BYTES = 8;

  private record Place(Counter counter, StructField field, int clearBit) {}

  private static final Map<Counter, Place> PLACES =
      Stream.of(
              wide(Counter.XMIT_DATA, 0, 31),
              wide(Counter.RCV_DATA, 1, 30),
              wide(Counter.XMIT_PACKETS, 2, 29),
              wide(Counter.RCV_PACKETS, 3, 28),
              wide(Counter.MULTICAST_XMIT_PACKETS, 4, 27),
              wide(Counter.MULTICAST_RCV_PACKETS, 5, 26),
              wide(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 6, 11),
              wide(Counter.FM_CONFIG_ERRORS, 7, 8),
              wide(Counter.RCV_ERRORS, 8, 10),
              wide(Counter.EXCESSIVE_BUFFER_OVERRUNS, 9, 9),
              wide(Counter.RCV_CONSTRAINT_ERRORS, 10, 16),
              wide(Counter.RCV_SWITCH_RELAY_ERRORS, 11, 15),
              wide(Counter.XMIT_DISCARDS, 12, 14),
              wide(Counter.XMIT_CONSTRAINT_ERRORS, 13, 13),
              wide(Counter.RCV_REMOTE_PHYSICAL_ERRORS, 14, 12),
              wide(Counter.CONGESTION_DISCARDS, 15, 24),
              wide(Counter.XMIT_WAIT, 16, 25),
              wide(Counter.RCV_FECN, 17, 23),
              wide(Counter.RCV_BECN, 18, 22),
              wide(Counter.XMIT_TIME_CONGESTED, 19, 21),
              wide(Counter.XMIT_WASTED_BANDWIDTH, 20, 20),
              wide(Counter.XMIT_WAIT_DATA, 21, 19),
              wide(Counter.RCV_BUBBLE, 22, 18),
              wide(Counter.MARK_FECN, 23, 17),
              new Place(Counter.LINK_ERROR_RECOVERY, StructField.at(232, 4), 7),
              new Place(Counter.LINK_DOWNED, StructField.at(236, 4), 6),
              new Place(Counter.UNCORRECTABLE_ERRORS, StructField.at(240, 1), 5))
          .collect(Collectors.toUnmodifiableMap(Place::counter, place -> place));

  public static final CounterLayout LAYOUT =
      new CounterLayout(
          PLACES.values().stream()
              .collect(Collectors.toMap(Place::counter, place -> place.field().bits())),
          FLIT_BYTES);

  private CountersRecord() {}

  /** Where a counter of the {@link #LAYOUT} lies. */
  public static StructField field(Counter counter) {
    return requireNonNull(PLACES.get(counter)).field();
  }

  /** The mask that selects those of the counters that Omni-Path has. */
  public static int clearMask(Set<Counter> counters) {
    return PLACES.values().stream()
        .filter(place -> counters.contains(place.counter()))
        .mapToInt(place -> 1 << place.clearBit())
        .reduce(0, (mask, bit) -> mask | bit);
  }

  public static CounterSample sample(Struct counters, Instant takenAt) {
    long[] values =
        LAYOUT.counters().stream().mapToLong(counter -> counters.getLong(field(counter))).toArray();
    return new CounterSample(LAYOUT, values, takenAt.toEpochMilli());
  }

  private static Place wide(Counter counter, int index, int clearBit) {
    return new Place(counter, StructField.at(40 + index * Long.BYTES, Long.BYTES), clearBit);
  }
}
