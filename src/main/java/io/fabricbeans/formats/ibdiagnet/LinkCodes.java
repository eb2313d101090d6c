package io.fabricbeans.formats.ibdiagnet;

import io.fabricbeans.formats.FormatException;
import io.fabricbeans.model.FecMode;
import io.fabricbeans.model.LinkModes;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.LinkStatus;
import io.fabricbeans.model.PhysicalState;
import io.fabricbeans.model.PortSettings;
import io.fabricbeans.model.PortState;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Width;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The states, widths, speeds, settings and error corrections of the table PORTS. */
final class LinkCodes {
  private static final Map<Integer, Width> WIDTHS =
      Map.of(1, Width.X1, 2, Width.X4, 4, Width.X8, 8, Width.X12, 16, Width.X2);

  /** Each byte holds one of the port's speed fields. */
  private static final Map<Integer, Speed> SPEEDS =
      Map.of(
          1,
          Speed.SDR,
          2,
          Speed.DDR,
          4,
          Speed.QDR,
          0x100,
          Speed.FDR,
          0x200,
          Speed.EDR,
          0x400,
          Speed.HDR,
          0x800,
          Speed.NDR,
          0x10000,
          Speed.FDR10,
          0x1000000,
          Speed.XDR);

  private static final int EXTENDED_SPEEDS = 0xFF00;
  private static final int NO_EXTENDED_SPEED_ENABLED = 30 << 8;
  private static final int LINK_ERROR_RECOVERY = 6;

  private static final Map<Long, FecMode> FEC =
      Map.of(
          0L,
          new FecMode(FecMode.NONE, null),
          1L,
          new FecMode("Fire code", null),
          2L,
          new FecMode("RS(528,514)", null),
          3L,
          new FecMode(FecMode.RS_271, false),
          4L,
          new FecMode(FecMode.RS_544, false),
          13L,
          new FecMode(FecMode.RS_544, true),
          14L,
          new FecMode(FecMode.RS_271, true));

  private LinkCodes() {}

  static LinkStatus status(Cells port) throws FormatException {
    port.required("portstate");
    port.required("portphystate");
    PortState state = new PortState(port.upTo(15, "portstate"));
    PhysicalState physical = new PhysicalState(port.upTo(15, "portphystate"));
    boolean recovering =
        physical.code() == LINK_ERROR_RECOVERY && state.code() > PortState.DOWN.code();
    if (!physical.equals(PhysicalState.LINK_UP) && !recovering) {
      return LinkStatus.down(physical);
    }
    int widths = code(port, "linkwidthsup");
    int speeds = code(port, "linkspeedsup");
    int enabled = code(port, "linkspeeden");
    if ((enabled & EXTENDED_SPEEDS) == NO_EXTENDED_SPEED_ENABLED) {
      enabled &= ~EXTENDED_SPEEDS;
    }
    int width = code(port, "linkwidthactv");
    return new LinkStatus(
        state,
        physical,
        new LinkRate(
            WIDTHS.getOrDefault(width, Width.unknown(width)), speed(code(port, "linkspeedactv"))),
        new LinkModes(
            selected(WIDTHS, code(port, "linkwidthen") & widths),
            selected(SPEEDS, enabled & speeds)),
        new LinkModes(selected(WIDTHS, widths), selected(SPEEDS, speeds)),
        null,
        PortSettings.ofCodes(
            port.upTo(15, "nmtu"),
            port.upTo(15, "opvls"),
            port.upTo(1, "partenfinb") + port.upTo(1, "partenfoutb") > 0));
  }

  static @Nullable FecMode fec(Cells port) throws FormatException {
    Long code = port.number("fecactv");
    return code == null ? null : FEC.getOrDefault(code, new FecMode(code.toString(), null));
  }

  /** The code holds several speed fields, and the one of the newest generation counts. */
  private static Speed speed(int code) {
    return SPEEDS.getOrDefault(Integer.highestOneBit(code), Speed.unknown(code));
  }

  private static int code(Cells port, String key) throws FormatException {
    return port.upTo(Integer.MAX_VALUE, key);
  }

  private static <T> Set<T> selected(Map<Integer, T> byBit, int mask) {
    return byBit.entrySet().stream()
        .filter(each -> (each.getKey() & mask) != 0)
        .map(Map.Entry::getValue)
        .collect(Collectors.toSet());
  }
}
