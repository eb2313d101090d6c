package io.fabricbeans.sources.local;

import io.fabricbeans.model.Counter;
import io.fabricbeans.model.CounterLayout;
import io.fabricbeans.model.CounterSample;
import io.fabricbeans.model.Technology;
import io.fabricbeans.model.Text;
import java.math.BigInteger;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a port's {@code counters} and {@code hw_counters}. */
final class SysfsCounters {
  /** What older kernels say for a virtual function, which has no such counters. */
  private static final String NO_AGENT = "N/A (no PMA)";

  /** A setting that lies among the driver's counters. */
  private static final String LIFESPAN = "lifespan";

  private static final long FULL_AT_32_BITS = 0xFFFF_FFFFL;
  private static final int WORD_BYTES = 4;
  private static final int FLIT_BYTES = 8;

  private record File(String name, Counter counter, int bits) {}

  private static final List<File> FILES =
      List.of(
          new File("symbol_error", Counter.SYMBOL_ERRORS, 16),
          new File("link_error_recovery", Counter.LINK_ERROR_RECOVERY, 8),
          new File("link_downed", Counter.LINK_DOWNED, 8),
          new File("port_rcv_errors", Counter.RCV_ERRORS, 16),
          new File("port_rcv_remote_physical_errors", Counter.RCV_REMOTE_PHYSICAL_ERRORS, 16),
          new File("port_rcv_switch_relay_errors", Counter.RCV_SWITCH_RELAY_ERRORS, 16),
          new File("port_xmit_discards", Counter.XMIT_DISCARDS, 16),
          new File("port_xmit_constraint_errors", Counter.XMIT_CONSTRAINT_ERRORS, 8),
          new File("port_rcv_constraint_errors", Counter.RCV_CONSTRAINT_ERRORS, 8),
          new File("local_link_integrity_errors", Counter.LOCAL_LINK_INTEGRITY_ERRORS, 4),
          new File("excessive_buffer_overrun_errors", Counter.EXCESSIVE_BUFFER_OVERRUNS, 4),
          new File("VL15_dropped", Counter.VL15_DROPPED, 16),
          new File("port_xmit_wait", Counter.XMIT_WAIT, 32),
          new File("port_xmit_data", Counter.XMIT_DATA, 64),
          new File("port_rcv_data", Counter.RCV_DATA, 64),
          new File("port_xmit_packets", Counter.XMIT_PACKETS, 64),
          new File("port_rcv_packets", Counter.RCV_PACKETS, 64),
          new File("unicast_xmit_packets", Counter.UNICAST_XMIT_PACKETS, 64),
          new File("unicast_rcv_packets", Counter.UNICAST_RCV_PACKETS, 64),
          new File("multicast_xmit_packets", Counter.MULTICAST_XMIT_PACKETS, 64),
          new File("multicast_rcv_packets", Counter.MULTICAST_RCV_PACKETS, 64));

  private final Map<Counter, Long> values = new EnumMap<>(Counter.class);
  private final Map<Counter, Integer> bits = new EnumMap<>(Counter.class);
  private final Set<Counter> unreadable = EnumSet.noneOf(Counter.class);

  SysfsCounters(SysfsFolder port) {
    SysfsFolder folder = port.folder("counters");
    List<String> listed = folder.names();
    for (File file : FILES) {
      String text = folder.text(file.name()).orElse("");
      BigInteger value = SysfsFolder.unsigned(text).orElse(null);
      if (value != null) {
        values.put(file.counter(), value.longValue());
        bits.put(file.counter(), width(file, value));
      } else if (listed.isEmpty()
          ? Files.exists(folder.path()) && !Files.isReadable(folder.path())
          : listed.contains(file.name()) && !text.equals(NO_AGENT)) {
        unreadable.add(file.counter());
      }
    }
  }

  static Map<String, @Nullable BigInteger> ofDriver(SysfsFolder port) {
    SysfsFolder folder = port.folder("hw_counters");
    Map<String, @Nullable BigInteger> counters = new TreeMap<>();
    for (String name : folder.names()) {
      if (!name.equals(LIFESPAN)) {
        counters.put(
            Text.oneLine(name), folder.text(name).flatMap(SysfsFolder::unsigned).orElse(null));
      }
    }
    return Collections.unmodifiableMap(counters);
  }

  /** Omni-Path's driver puts flits where InfiniBand has words. */
  @Nullable CounterSample sample(Technology technology, Instant now) {
    CounterLayout layout =
        new CounterLayout(bits, technology == Technology.OMNI_PATH ? FLIT_BYTES : WORD_BYTES);
    return values.isEmpty()
        ? null
        : new CounterSample(
            layout,
            values.values().stream().mapToLong(Long::longValue).toArray(),
            now.toEpochMilli());
  }

  Set<Counter> unreadable() {
    return Set.copyOf(unreadable);
  }

  /**
   * Sysfs does not tell when an old adapter counts traffic in just 32 bits. It shows once the
   * counter stops there, at a value that a wide one all but never has when it is read.
   */
  private static int width(File file, BigInteger value) {
    if (value.longValue() == FULL_AT_32_BITS) {
      return Integer.SIZE;
    }
    return value.bitLength() > file.bits() ? Long.SIZE : file.bits();
  }
}
