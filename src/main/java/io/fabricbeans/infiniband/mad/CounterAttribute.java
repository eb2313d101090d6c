package io.fabricbeans.infiniband.mad;

import io.fabricbeans.model.Counter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The two attributes that hold a port's counters, and where each counter lies in them. */
public final class CounterAttribute {
  /** Which port of the node is meant, in either attribute. */
  public static final Field PORT_SELECT = Field.bytes(1, 1);

  private static final Field SELECT = Field.bytes(2, 2);
  private static final Field NARROW_SELECT2 = Field.bytes(18, 1);
  private static final Field EXTENDED_SELECT2 = Field.bytes(4, 4);

  public static final CounterAttribute NARROW =
      new CounterAttribute(new Attribute("PortCounters", 0x0012, 44))
          .with(Counter.SYMBOL_ERRORS, Field.bytes(4, 2), SELECT, 0)
          .with(Counter.LINK_ERROR_RECOVERY, Field.bytes(6, 1), SELECT, 1)
          .with(Counter.LINK_DOWNED, Field.bytes(7, 1), SELECT, 2)
          .with(Counter.RCV_ERRORS, Field.bytes(8, 2), SELECT, 3)
          .with(Counter.RCV_REMOTE_PHYSICAL_ERRORS, Field.bytes(10, 2), SELECT, 4)
          .with(Counter.RCV_SWITCH_RELAY_ERRORS, Field.bytes(12, 2), SELECT, 5)
          .with(Counter.XMIT_DISCARDS, Field.bytes(14, 2), SELECT, 6)
          .with(Counter.XMIT_CONSTRAINT_ERRORS, Field.bytes(16, 1), SELECT, 7)
          .with(Counter.RCV_CONSTRAINT_ERRORS, Field.bytes(17, 1), SELECT, 8)
          .with(Counter.LOCAL_LINK_INTEGRITY_ERRORS, Field.masked(19, 0xF0), SELECT, 9)
          .with(Counter.EXCESSIVE_BUFFER_OVERRUNS, Field.masked(19, 0x0F), SELECT, 10)
          .with(Counter.QP1_DROPPED, Field.bytes(20, 2), NARROW_SELECT2, 1)
          .with(Counter.VL15_DROPPED, Field.bytes(22, 2), SELECT, 11)
          .with(Counter.XMIT_DATA, Field.bytes(24, 4), SELECT, 12)
          .with(Counter.RCV_DATA, Field.bytes(28, 4), SELECT, 13)
          .with(Counter.XMIT_PACKETS, Field.bytes(32, 4), SELECT, 14)
          .with(Counter.RCV_PACKETS, Field.bytes(36, 4), SELECT, 15)
          .with(Counter.XMIT_WAIT, Field.bytes(40, 4), NARROW_SELECT2, 0);

  public static final CounterAttribute EXTENDED =
      new CounterAttribute(new Attribute("PortCountersExtended", 0x001D, 184))
          .with(Counter.XMIT_DATA, Field.bytes(8, 8), SELECT, 0)
          .with(Counter.RCV_DATA, Field.bytes(16, 8), SELECT, 1)
          .with(Counter.XMIT_PACKETS, Field.bytes(24, 8), SELECT, 2)
          .with(Counter.RCV_PACKETS, Field.bytes(32, 8), SELECT, 3)
          .with(Counter.UNICAST_XMIT_PACKETS, Field.bytes(40, 8), SELECT, 4)
          .with(Counter.UNICAST_RCV_PACKETS, Field.bytes(48, 8), SELECT, 5)
          .with(Counter.MULTICAST_XMIT_PACKETS, Field.bytes(56, 8), SELECT, 6)
          .with(Counter.MULTICAST_RCV_PACKETS, Field.bytes(64, 8), SELECT, 7)
          .with(Counter.SYMBOL_ERRORS, Field.bytes(72, 8), EXTENDED_SELECT2, 0)
          .with(Counter.LINK_ERROR_RECOVERY, Field.bytes(80, 8), EXTENDED_SELECT2, 1)
          .with(Counter.LINK_DOWNED, Field.bytes(88, 8), EXTENDED_SELECT2, 2)
          .with(Counter.RCV_ERRORS, Field.bytes(96, 8), EXTENDED_SELECT2, 3)
          .with(Counter.RCV_REMOTE_PHYSICAL_ERRORS, Field.bytes(104, 8), EXTENDED_SELECT2, 4)
          .with(Counter.RCV_SWITCH_RELAY_ERRORS, Field.bytes(112, 8), EXTENDED_SELECT2, 5)
          .with(Counter.XMIT_DISCARDS, Field.bytes(120, 8), EXTENDED_SELECT2, 6)
          .with(Counter.XMIT_CONSTRAINT_ERRORS, Field.bytes(128, 8), EXTENDED_SELECT2, 7)
          .with(Counter.RCV_CONSTRAINT_ERRORS, Field.bytes(136, 8), EXTENDED_SELECT2, 8)
          .with(Counter.LOCAL_LINK_INTEGRITY_ERRORS, Field.bytes(144, 8), EXTENDED_SELECT2, 9)
          .with(Counter.EXCESSIVE_BUFFER_OVERRUNS, Field.bytes(152, 8), EXTENDED_SELECT2, 10)
          .with(Counter.VL15_DROPPED, Field.bytes(160, 8), EXTENDED_SELECT2, 11)
          .with(Counter.XMIT_WAIT, Field.bytes(168, 8), EXTENDED_SELECT2, 12)
          .with(Counter.QP1_DROPPED, Field.bytes(176, 8), EXTENDED_SELECT2, 13);

  /**
   * One counter's place.
   *
   * @param select the one bit that, in a Set, clears the counter
   */
  public record Slot(Counter counter, Field value, Field select) {}

  private final Attribute attribute;
  private final List<Slot> slots = new ArrayList<>();

  private CounterAttribute(Attribute attribute) {
    this.attribute = attribute;
  }

  private CounterAttribute with(Counter counter, Field value, Field selects, int bit) {
    slots.add(new Slot(counter, value, new Field(selects.offset() + selects.bits() - 1 - bit, 1)));
    return this;
  }

  public Attribute attribute() {
    return attribute;
  }

  /** Every counter that the attribute has room for; {@link ClassPortInfo} says which are real. */
  public List<Slot> slots() {
    return Collections.unmodifiableList(slots);
  }
}
