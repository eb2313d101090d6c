package io.fabricbeans.sources.omnipath;

import io.fabricbeans.model.LinkDetail;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import io.fabricbeans.sources.omnipath.records.PortRecord;
import io.fabricbeans.sources.omnipath.records.Struct;
import io.fabricbeans.sources.omnipath.records.StructField;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a port record into what the port says about its link. */
final class PortDecoder {
  private PortDecoder() {}

  /** The manager keeps no record of a port that is down. */
  static LinkStatus status(@Nullable Struct port, @Nullable Integer quality) {
    if (port == null) {
      return LinkStatus.down(PhysicalState.UNTOLD);
    }
    PortState state = new PortState(port.get(PortRecord.STATE));
    PhysicalState physical = new PhysicalState(port.get(PortRecord.PHYSICAL_STATE));
    if (state.code() <= PortState.DOWN.code()) {
      return LinkStatus.down(physical);
    }
    Width trained = one(PortRecord.WIDTHS, port.get(PortRecord.WIDTH_ACTIVE), Width::unknown);
    Width xmit = direction(port.get(PortRecord.XMIT_WIDTH), trained);
    Width rcv = direction(port.get(PortRecord.RCV_WIDTH), trained);
    Struct lastDown =
        Collections.max(
            PortRecord.linkDowns(port),
            Comparator.comparingLong(entry -> entry.getLong(PortRecord.DOWN_TIME)));
    return new LinkStatus(
        state,
        physical,
        new LinkRate(
            xmit.compareTo(rcv) < 0 ? xmit : rcv,
            one(PortRecord.SPEEDS, port.get(PortRecord.SPEED_ACTIVE), Speed::unknown)),
        modes(port, PortRecord.WIDTH_ENABLED, PortRecord.SPEED_ENABLED),
        modes(port, PortRecord.WIDTH_SUPPORTED, PortRecord.SPEED_SUPPORTED),
        new LinkDetail(
            trained,
            xmit,
            rcv,
            quality,
            LinkDownReasons.name(lastDown.get(PortRecord.DOWN_REASON)),
            LinkDownReasons.name(lastDown.get(PortRecord.PEER_DOWN_REASON))),
        null);
  }

  /** A port that cannot drop lanes leaves the field empty. */
  private static Width direction(int mask, Width trained) {
    return mask == 0 ? trained : one(PortRecord.WIDTHS, mask, Width::unknown);
  }

  private static LinkModes modes(Struct port, StructField widths, StructField speeds) {
    return new LinkModes(
        all(PortRecord.WIDTHS, port.get(widths)), all(PortRecord.SPEEDS, port.get(speeds)));
  }

  private static <T> T one(List<T> byBit, int mask, IntFunction<T> unknown) {
    int bit = Integer.numberOfTrailingZeros(mask);
    return Integer.bitCount(mask) == 1 && bit < byBit.size() ? byBit.get(bit) : unknown.apply(mask);
  }

  private static <T> Set<T> all(List<T> byBit, int mask) {
    return IntStream.range(0, byBit.size())
        .filter(bit -> (mask >> bit & 1) != 0)
        .mapToObj(byBit::get)
        .collect(Collectors.toUnmodifiableSet());
  }
}
