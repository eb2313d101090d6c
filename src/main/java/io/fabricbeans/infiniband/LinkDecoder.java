package io.fabricbeans.infiniband;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.infiniband.mad.Block;
import io.fabricbeans.infiniband.mad.Field;
import io.fabricbeans.infiniband.mad.MellanoxPortInfo;
import io.fabricbeans.infiniband.mad.PortInfo;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Turns PortInfo's state, width and speed codes into a {@link LinkStatus}, one per distinct value.
 */
final class LinkDecoder {
  /** Which of the later speed fields a node has. A switch says so on its port 0. */
  enum SpeedFields {
    BASIC,
    EXTENDED,
    EXTENDED2;

    static SpeedFields of(Block portInfo) {
      int mask = portInfo.get(PortInfo.CAPABILITY_MASK);
      if ((mask & PortInfo.HAS_EXTENDED_SPEEDS) == 0) {
        return BASIC;
      }
      boolean second =
          (mask & PortInfo.HAS_CAPABILITY_MASK2) != 0
              && (portInfo.get(PortInfo.CAPABILITY_MASK2) & PortInfo.HAS_EXTENDED_SPEEDS2) != 0;
      return second ? EXTENDED2 : EXTENDED;
    }
  }

  /** One field of each generation: the active, the enabled or the supported. */
  private record Codes(int width, int speed, int extended, int extended2) {}

  private record Raw(
      int state,
      int physicalState,
      Codes active,
      Codes enabled,
      Codes supported,
      PortSettings settings) {}

  // In each list, an element's index is its bit.
  private static final List<Width> WIDTHS =
      List.of(Width.X1, Width.X4, Width.X8, Width.X12, Width.X2);
  private static final List<Speed> SPEEDS = List.of(Speed.SDR, Speed.DDR, Speed.QDR);
  private static final List<Speed> EXTENDED = List.of(Speed.FDR, Speed.EDR, Speed.HDR, Speed.NDR);
  private static final List<Speed> EXTENDED2 = List.of(Speed.XDR);

  private static final int NO_EXTENDED_SPEED_ENABLED = 30;
  private static final int LINK_ERROR_RECOVERY = 6;

  /** A fabric has a few dozen. The bound is against an agent that answers at random. */
  private static final int MOST_REMEMBERED = 4096;

  private final Map<Raw, LinkStatus> decoded = new HashMap<>();
  private final Map<LinkStatus, LinkStatus> shared = new HashMap<>();

  LinkStatus decode(Block info, SpeedFields fields) {
    int extended = fields == SpeedFields.BASIC ? 0 : -1;
    int extended2 = fields == SpeedFields.EXTENDED2 ? -1 : 0;
    Raw raw =
        new Raw(
            info.get(PortInfo.STATE),
            info.get(PortInfo.PHYSICAL_STATE),
            new Codes(
                info.get(PortInfo.WIDTH_ACTIVE),
                info.get(PortInfo.SPEED_ACTIVE),
                info.get(PortInfo.SPEED_EXT_ACTIVE) & extended,
                info.get(PortInfo.SPEED_EXT2_ACTIVE) & extended2),
            new Codes(
                info.get(PortInfo.WIDTH_ENABLED),
                info.get(PortInfo.SPEED_ENABLED),
                info.get(PortInfo.SPEED_EXT_ENABLED) & extended,
                info.get(PortInfo.SPEED_EXT2_ENABLED) & extended2),
            new Codes(
                info.get(PortInfo.WIDTH_SUPPORTED),
                info.get(PortInfo.SPEED_SUPPORTED),
                info.get(PortInfo.SPEED_EXT_SUPPORTED) & extended,
                info.get(PortInfo.SPEED_EXT2_SUPPORTED) & extended2),
            PortSettings.ofCodes(
                info.get(PortInfo.NEIGHBOR_MTU),
                info.get(PortInfo.OPERATIONAL_VLS),
                info.get(PortInfo.PARTITION_ENFORCEMENT) != 0));
    LinkStatus status = decoded.get(raw);
    if (status == null) {
      status = share(statusOf(raw));
      decoded.put(raw, status);
    }
    return status;
  }

  /** Whether PortInfo alone cannot tell this link from one that runs at FDR10. */
  static boolean looksLikeQdr(LinkStatus link) {
    return link.rate() != null && link.rate().speed().equals(Speed.QDR);
  }

  /** Adds what the vendor's attribute says to a link that {@link #looksLikeQdr}. */
  LinkStatus withFdr10(LinkStatus link, Block vendorInfo) {
    LinkRate rate = requireNonNull(link.rate());
    boolean active = hasFdr10(vendorInfo, MellanoxPortInfo.SPEED_ACTIVE);
    return share(
        link.at(
            active ? new LinkRate(rate.width(), Speed.FDR10) : rate,
            plusFdr10(link.enabled(), hasFdr10(vendorInfo, MellanoxPortInfo.SPEED_ENABLED)),
            plusFdr10(link.supported(), hasFdr10(vendorInfo, MellanoxPortInfo.SPEED_SUPPORTED))));
  }

  private static boolean hasFdr10(Block vendorInfo, Field field) {
    return (vendorInfo.get(field) & MellanoxPortInfo.FDR10) != 0;
  }

  private static LinkModes plusFdr10(LinkModes modes, boolean add) {
    Set<Speed> speeds = new HashSet<>(modes.speeds());
    if (add) {
      speeds.add(Speed.FDR10);
    }
    return new LinkModes(modes.widths(), speeds);
  }

  private LinkStatus share(LinkStatus status) {
    if (decoded.size() + shared.size() > MOST_REMEMBERED) {
      decoded.clear();
      shared.clear();
    }
    return shared.computeIfAbsent(status, first -> first);
  }

  private static LinkStatus statusOf(Raw raw) {
    PhysicalState physical = new PhysicalState(raw.physicalState());
    // Recovery lasts a moment, and the link keeps its logical state through it.
    boolean recovering =
        raw.physicalState() == LINK_ERROR_RECOVERY && raw.state() > PortState.DOWN.code();
    if (!physical.equals(PhysicalState.LINK_UP) && !recovering) {
      return LinkStatus.down(physical);
    }
    return new LinkStatus(
        new PortState(raw.state()),
        physical,
        rateOf(raw.active()),
        modesOf(enabledOf(raw.enabled(), raw.supported())),
        modesOf(raw.supported()),
        null,
        raw.settings());
  }

  private static LinkRate rateOf(Codes active) {
    Speed speed;
    if (active.extended2() != 0) {
      speed = named(EXTENDED2, active.extended2(), Speed::unknown);
    } else if (active.extended() != 0) {
      speed = named(EXTENDED, active.extended(), Speed::unknown);
    } else {
      speed = named(SPEEDS, active.speed(), Speed::unknown);
    }
    return new LinkRate(named(WIDTHS, active.width(), Width::unknown), speed);
  }

  /** In each enabled field, all ones stands for whatever is supported. */
  private static Codes enabledOf(Codes enabled, Codes supported) {
    int extended = enabled.extended() == NO_EXTENDED_SPEED_ENABLED ? 0 : enabled.extended();
    return new Codes(
        enabled.width() == PortInfo.WIDTH_ENABLED.maximum() ? supported.width() : enabled.width(),
        enabled.speed() == PortInfo.SPEED_ENABLED.maximum() ? supported.speed() : enabled.speed(),
        extended == PortInfo.SPEED_EXT_ENABLED.maximum() ? supported.extended() : extended,
        enabled.extended2() & supported.extended2());
  }

  private static LinkModes modesOf(Codes codes) {
    Set<Speed> speeds = selected(SPEEDS, codes.speed());
    speeds.addAll(selected(EXTENDED, codes.extended()));
    speeds.addAll(selected(EXTENDED2, codes.extended2()));
    return new LinkModes(selected(WIDTHS, codes.width()), speeds);
  }

  private static <T> T named(List<T> byBit, int code, IntFunction<T> unknown) {
    int bit = Integer.numberOfTrailingZeros(code);
    return Integer.bitCount(code) == 1 && bit < byBit.size() ? byBit.get(bit) : unknown.apply(code);
  }

  private static <T> Set<T> selected(List<T> byBit, int mask) {
    Set<T> selected = new HashSet<>();
    for (int bit = 0; bit < byBit.size(); bit++) {
      if ((mask >> bit & 1) != 0) {
        selected.add(byBit.get(bit));
      }
    }
    return selected;
  }
}
