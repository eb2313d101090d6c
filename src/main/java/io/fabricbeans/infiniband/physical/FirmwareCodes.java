package io.fabricbeans.infiniband.physical;

import io.fabricbeans.model.FecMode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Words for the numbers that devices give. One that we do not know is shown as a number. */
final class FirmwareCodes {
  private static final int UNKNOWN_REASON = 1;

  /** Added to a reason that is the peer's. */
  private static final int PEERS = 100;

  private static final List<String> STANDARD_FEC =
      List.of(FecMode.NONE, "Fire code", "RS(528,514)", FecMode.RS_271, FecMode.RS_544);

  private static final Map<Integer, String> REASONS =
      Map.ofEntries(
          Map.entry(2, "high bit error rate"),
          Map.entry(3, "block lock lost"),
          Map.entry(4, "alignment lost"),
          Map.entry(5, "FEC synchronization lost"),
          Map.entry(6, "PLL lock lost"),
          Map.entry(7, "FIFO overflow"),
          Map.entry(8, "false SKIP"),
          Map.entry(9, "too many minor errors"),
          Map.entry(10, "retransmission timeout"),
          Map.entry(11, "heartbeat errors"),
          Map.entry(12, "credit watchdog"),
          Map.entry(13, "link integrity errors"),
          Map.entry(14, "buffer overrun"),
          Map.entry(15, "out-of-band command, on a healthy link"),
          Map.entry(16, "out-of-band command, at a high bit error rate"),
          Map.entry(17, "in-band command, on a healthy link"),
          Map.entry(18, "in-band command, at a high bit error rate"),
          Map.entry(20, "remote fault received"),
          Map.entry(21, "training sequence received"),
          Map.entry(22, "management command"),
          Map.entry(23, "cable pulled"),
          Map.entry(24, "cable not readable"),
          Map.entry(25, "cable too hot"),
          Map.entry(26, "cable's current out of range"),
          Map.entry(27, "power budget exceeded"),
          Map.entry(28, "fast recovery on the raw bit error rate"),
          Map.entry(29, "fast recovery on the effective bit error rate"),
          Map.entry(30, "fast recovery on the symbol error rate"),
          Map.entry(31, "fast recovery on the credit watchdog"),
          Map.entry(32, "peer went to sleep"),
          Map.entry(33, "peer was disabled"),
          Map.entry(34, "peer was locked"),
          Map.entry(35, "peer overheated"),
          Map.entry(36, "peer was forced down"),
          Map.entry(37, "peer was reset"),
          Map.entry(38, "reset"),
          Map.entry(43, "too many recoveries"),
          Map.entry(45, "bandwidth lost"),
          Map.entry(47, "high symbol error rate"),
          Map.entry(60, "module reset itself"));

  private FirmwareCodes() {}

  /** By PortInfoExtended's numbers; null for one that the standard does not have. */
  static @Nullable FecMode standardFec(int mode) {
    return mode < STANDARD_FEC.size() ? new FecMode(STANDARD_FEC.get(mode), null) : null;
  }

  /** By PDDR's numbers, which also tell of retransmission. */
  static FecMode fecInUse(int mode) {
    return switch (mode) {
      case 0, 1, 2, 3, 4 -> new FecMode(STANDARD_FEC.get(mode), false);
      case 6, 7 -> new FecMode(FecMode.RS_544, false);
      case 9, 10 -> new FecMode("RS(272,258)", false);
      case 5, 8 -> new FecMode("RS(546,516)", true);
      case 11, 12 -> new FecMode(FecMode.RS_544, true);
      case 13 -> new FecMode(FecMode.RS_271, true);
      case 14, 15 -> new FecMode("RS(272,258)", true);
      case 16, 17, 18 -> new FecMode("RS(288,258)", true);
      default -> new FecMode(Integer.toString(mode), null);
    };
  }

  /** From page 6 of PDDR: the overall reason, else ours, else the peer's. Null if none is known. */
  static @Nullable String downReason(Words page) {
    for (int code :
        new int[] {page.bits(0x0C, 7, 0), page.bits(0x04, 7, 0), PEERS + page.bits(0x08, 7, 0)}) {
      int reason = code >= PEERS ? code - PEERS : code;
      if (reason > UNKNOWN_REASON) {
        String words = REASONS.getOrDefault(reason, "reason " + reason);
        return code >= PEERS ? words + ", at the other end" : words;
      }
    }
    return null;
  }
}
