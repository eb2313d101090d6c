package io.fabricbeans.snapshot.counters;

import io.fabricbeans.model.PortId;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each port a row. Immutable, and shared by tables until a port comes or goes. */
final class PortIndex extends AbstractSet<PortId> {
  static final PortIndex EMPTY = new PortIndex(new PortId[0]);

  private final PortId[] ports;

  /** An open hash table of row + 1, at most half full: a fifth of the size of a HashMap. */
  private final int[] slots;

  private PortIndex(PortId[] ports) {
    this.ports = ports;
    this.slots = new int[4 * Integer.highestOneBit(Math.max(1, ports.length))];
    for (int row = 0; row < ports.length; row++) {
      slots[slotOf(ports[row])] = row + 1;
    }
  }

  /** With rows for these too, which must be new. Rows that exist keep their numbers. */
  PortIndex plus(Collection<PortId> added) {
    return added.isEmpty()
        ? this
        : new PortIndex(
            Stream.concat(Stream.of(ports), added.stream().sorted()).toArray(PortId[]::new));
  }

  /** The port's row, or -1. */
  int row(PortId port) {
    return slots[slotOf(port)] - 1;
  }

  PortId port(int row) {
    return ports[row];
  }

  @Override
  public int size() {
    return ports.length;
  }

  @Override
  public boolean contains(@Nullable Object other) {
    return other instanceof PortId port && row(port) >= 0;
  }

  @Override
  public Iterator<PortId> iterator() {
    return Arrays.asList(ports).iterator();
  }

  private int slotOf(PortId port) {
    int mask = slots.length - 1;
    int slot = (port.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (slots[slot] != 0 && !ports[slots[slot] - 1].equals(port)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
