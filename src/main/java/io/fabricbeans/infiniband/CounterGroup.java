package io.fabricbeans.infiniband;

import io.fabricbeans.infiniband.mad.Attribute;
import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.ClassPortInfo;
import io.fabricbeans.infiniband.mad.CounterAttribute;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.MadClass;
import io.fabricbeans.infiniband.transport.Failure;
import io.fabricbeans.model.Counter;
import io.fabricbeans.model.Hardware;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * Counters that one request reads.
 *
 * @param portSelect where the request names the port
 * @param optional whether a node may turn out to lack it, and is then read without it
 * @param appliesTo the devices that may be asked
 * @param offers which of the slots are real, going by what the performance agent claims
 */
record CounterGroup(
    MadClass madClass,
    Attribute attribute,
    Field portSelect,
    List<CounterAttribute.Slot> slots,
    boolean optional,
    Predicate<Hardware> appliesTo,
    BiPredicate<Claims, Counter> offers) {

  /** What a performance agent says of itself. */
  record Claims(
      boolean extended, boolean casts, boolean extendedErrors, boolean xmitWait, boolean qp1) {
    /** Of an agent that tells of nothing beyond what every agent has. */
    static final Claims NONE = new Claims(false, false, false, false, false);

    static Claims of(Block classPortInfo) {
      int mask = classPortInfo.get(ClassPortInfo.CAPABILITY_MASK);
      int mask2 = classPortInfo.get(ClassPortInfo.CAPABILITY_MASK2);
      boolean extended =
          (mask & (ClassPortInfo.HAS_EXTENDED | ClassPortInfo.HAS_EXTENDED_NO_CASTS)) != 0;
      return new Claims(
          extended,
          (mask & ClassPortInfo.HAS_EXTENDED) != 0,
          extended && (mask2 & ClassPortInfo.HAS_EXTENDED_ERRORS) != 0,
          (mask & ClassPortInfo.HAS_XMIT_WAIT) != 0,
          (mask & ClassPortInfo.HAS_QP1_DROPPED) != 0);
    }

    private boolean has(Counter counter) {
      return switch (counter) {
        case XMIT_WAIT -> xmitWait;
        case QP1_DROPPED -> qp1;
        case UNICAST_XMIT_PACKETS,
            UNICAST_RCV_PACKETS,
            MULTICAST_XMIT_PACKETS,
            MULTICAST_RCV_PACKETS ->
            casts;
        default -> true;
      };
    }

    private boolean hasWide(Counter counter) {
      return has(counter) && (isTraffic(counter) ? extended : extendedErrors);
    }
  }

  /** What every agent has. */
  static final CounterGroup NARROW = standard(CounterAttribute.NARROW, false, Claims::has);

  /** Every group that is read. Of two that offer a counter, the later gives it. */
  static final List<CounterGroup> ALL =
      List.of(NARROW, standard(CounterAttribute.EXTENDED, true, Claims::hasWide));

  private static CounterGroup standard(
      CounterAttribute source, boolean optional, BiPredicate<Claims, Counter> offers) {
    return new CounterGroup(
        MadClass.PERFORMANCE,
        source.attribute(),
        CounterAttribute.PORT_SELECT,
        source.slots(),
        optional,
        hardware -> true,
        offers);
  }

  static boolean isTraffic(Counter counter) {
    return counter.kind() == Counter.Kind.DATA || counter.kind() == Counter.Kind.PACKETS;
  }

  /** Whether this failure shows that the node lacks the group, and nothing worse. */
  boolean isLacking(Failure failure) {
    // The performance agent's silence is the node's, whichever attribute it was asked for.
    return optional
        && (failure == Failure.UNSUPPORTED
            || (madClass != MadClass.PERFORMANCE && failure != Failure.SKIPPED));
  }
}
