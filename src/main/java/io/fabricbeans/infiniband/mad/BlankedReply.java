package io.fabricbeans.infiniband.mad;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Blanks the keys, GUIDs, names and serial numbers in a reply, so that it can be shown outside the
 * site.
 */
public final class BlankedReply {
  /** Bytes of an attribute, from {@code start} up to {@code end}. */
  private record Span(int start, int end) {}

  /** After its data, an SMP has only its route. */
  private static final int SMP_DATA_END = 128;

  /** Keys, GUIDs and subnet prefixes, by the name of the request. They become zeros. */
  private static final Map<String, Span> NUMBERS =
      Map.of(
          NodeInfo.ATTRIBUTE.name(), new Span(4, 28),
          PortInfo.ATTRIBUTE.name(), new Span(0, 16),
          SmInfo.ATTRIBUTE.name(), new Span(0, 16),
          ClassPortInfo.ATTRIBUTE.name(), new Span(8, 72));

  /** Names and serial numbers. They keep their length and padding, which a decoder has to meet. */
  private static final Map<String, List<Span>> TEXTS =
      Map.of(
          NodeDescription.ATTRIBUTE.name(),
          List.of(new Span(0, 64)),
          "MSGI",
          List.of(inRegister(0x00, 0x20)),
          "MSPS",
          List.of(inRegister(0x10, 0x50), inRegister(0x60, 0xA0)),
          "PDDR_MODULE",
          List.of(inRegister(0x44, 0x54)),
          "PDDR_MODULE_MICROWATTS",
          List.of(inRegister(0x44, 0x54)));

  private BlankedReply() {}

  /** A register follows the number of its block. */
  private static Span inRegister(int start, int end) {
    return new Span(Integer.BYTES + start, Integer.BYTES + end);
  }

  /** In hexadecimal, for a reply of this class to the request of this name. */
  public static String of(MadClass madClass, String request, Mad reply) {
    byte[] bytes = reply.bytes().clone();
    int data = madClass.dataOffset();
    // Every class has its key between the common header and its data.
    Arrays.fill(bytes, Mad.HEADER_SIZE, data, (byte) 0);
    Arrays.fill(bytes, madClass.smp() ? SMP_DATA_END : Mad.SIZE, Mad.SIZE, (byte) 0);
    Span numbers = NUMBERS.getOrDefault(request, new Span(0, 0));
    Arrays.fill(bytes, data + numbers.start(), data + numbers.end(), (byte) 0);
    for (Span text : TEXTS.getOrDefault(request, List.of())) {
      for (int at = data + text.start(); at < data + text.end(); at++) {
        if (bytes[at] != 0 && bytes[at] != ' ') {
          bytes[at] = '?';
        }
      }
    }
    return HexFormat.of().formatHex(bytes, 0, reply.length());
  }
}
