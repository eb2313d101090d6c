package io.fabricbeans.formats;

import io.fabricbeans.model.FabricSource;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.LinearTable;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Unicast tables as OpenSM dumps them, as {@code ibroute} and {@code dump_fts} print them, and as
 * {@code .fdbs} files hold them. Lines that belong to no table are passed over.
 */
final class UnicastDump implements Line.Handler {
  private static final int LIDS = Lid.LAST_UNICAST + 1;
  private static final String NONE = "UNREACHABLE";
  private static final int MOST_MILLION_ENTRIES = 250;
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;

  /** The first line of a table, in either form. */
  static final Pattern HEADING =
      Pattern.compile(
          "^[\\h\\uFEFF]*+(?:Unicast\\h++lids\\h++\\[(\\w{1,6})-(\\w{1,6})]\\h++of\\h++switch\\h"
              + ".{0,400}?\\bguid\\h++0x(\\p{XDigit}{16})"
              + "|(?:osm_ucast_mgr_)?dump_ucast_routes:\\h++Switch\\h++0x(\\p{XDigit}{16}))",
          Pattern.CASE_INSENSITIVE | Pattern.MULTILINE);

  private static final Pattern OTHER_HEADING = Pattern.compile("Multicast\\s++mlids.*", FLAGS);
  private static final Pattern FOOTER =
      Pattern.compile("\\d++\\s++(?:valid\\s++)?lids\\s++dumped.*", FLAGS);

  private static final Pattern PORT_GUID =
      Pattern.compile("portguid\\s++0x(\\p{XDigit}{16})", FLAGS);

  private final Map<Guid, LinearTable> tables = new LinkedHashMap<>();
  private final Map<Guid, BitSet> lidsByPort = new HashMap<>();
  private final BitSet seen = new BitSet();
  private final byte[] ports = new byte[LIDS];

  private long entries;

  /** The heading of the table that is being read. */
  private @Nullable Line heading;

  private Guid node = new Guid(0);

  /** The LID up to which the heading says that the table goes; negative in a {@code .fdbs}. */
  private int promised;

  private int last;
  private boolean lastLineWhole;

  /**
   * The heading of the last table of a {@code .fdbs}. No line ends such a table, so a cut shows
   * only in a top LID that is too low.
   */
  private @Nullable Line unframed;

  private int unframedTop;
  private int topBefore = -1;

  @Override
  public void accept(Line line) throws FormatException {
    String text = line.text();
    if (text.regionMatches(true, 0, "0x", 0, 2)) {
      if (heading != null) {
        addEntry(line);
      }
      return;
    }
    Matcher matcher = HEADING.matcher(text);
    if (matcher.lookingAt()) {
      endOfFile();
      begin(line, matcher);
    } else if (matcher.usePattern(FOOTER).matches()) {
      end();
    } else if (matcher.usePattern(OTHER_HEADING).matches()) {
      endOfFile();
    }
  }

  private void begin(Line line, Matcher matcher) throws FormatException {
    boolean framed = matcher.group(3) != null;
    if (framed && lid(line, matcher.group(1)) > 1) {
      throw line.error("this is only a part of the table, from LID " + matcher.group(1) + " on");
    }
    heading = line;
    node = Guid.ofDigits(matcher.group(framed ? 3 : 4));
    promised = framed ? lid(line, matcher.group(2)) : -1;
    last = 0;
    ports[0] = (byte) FabricSource.NO_PORT;
  }

  private static int lid(Line line, String text) throws FormatException {
    try {
      return Integer.decode(text);
    } catch (NumberFormatException e) {
      throw line.error(text + " is not a LID");
    }
  }

  /** Reads {@code 0x0012 003} or {@code 0x0012 : 003 :} by hand, since there are millions. */
  private void addEntry(Line line) throws FormatException {
    String text = line.text();
    int lidEnd = pastDigits(text, 2, 16);
    int start = pastSpaces(text, lidEnd);
    boolean colons = text.startsWith(":", start);
    start = colons ? pastSpaces(text, start + 1) : start;
    int end = pastDigits(text, start, 10);
    int rest = pastSpaces(text, end);
    boolean none = colons && text.regionMatches(true, start, NONE, 0, NONE.length());
    boolean ended = text.startsWith(":", rest) || (!colons && (rest > end || end == text.length()));
    if (lidEnd == 2 || lidEnd > 6 || !(none || (end > start && end <= start + 3 && ended))) {
      throw line.expected("a LID and its port, as in 0x0012 003");
    }
    int lid = Integer.parseInt(text, 2, lidEnd, 16);
    put(line, lid, none ? FabricSource.NO_PORT : Integer.parseInt(text, start, end, 10));
    lastLineWhole = end < text.length();
  }

  private void put(Line line, int lid, int port) throws FormatException {
    if (lid >= LIDS || port > FabricSource.NO_PORT) {
      throw line.error(lid >= LIDS ? "this is not a unicast LID" : "no switch has a port " + port);
    }
    if (lid > last) {
      Arrays.fill(ports, last + 1, lid, (byte) FabricSource.NO_PORT);
      last = lid;
    }
    ports[lid] = (byte) port;
    if (!seen.get(lid)) {
      Matcher owner = PORT_GUID.matcher(line.text());
      if (owner.find()) {
        Guid guid = Guid.ofDigits(owner.group(1));
        lidsByPort.computeIfAbsent(guid, unused -> new BitSet()).set(lid);
      }
      seen.set(lid);
    }
  }

  private static int pastDigits(String text, int from, int radix) {
    int end = from;
    while (end < text.length() && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    return end;
  }

  private static int pastSpaces(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) <= ' ') {
      end++;
    }
    return end;
  }

  /**
   * Old versions of {@code ibroute} fail just after the last entry, which leaves the table whole.
   */
  void endOfFile() throws FormatException {
    if (heading != null && promised >= 0 && !(last == promised && lastLineWhole)) {
      throw heading.error("this table is cut: its last line, 'lids dumped', is missing");
    }
    end();
  }

  private void end() throws FormatException {
    Line line = heading;
    if (line == null) {
      return;
    }
    entries += last;
    if (entries > MOST_MILLION_ENTRIES * 1_000_000L) {
      throw line.error(
          "the tables have more than the limit of " + MOST_MILLION_ENTRIES + " million entries");
    }
    LinearTable table = new LinearTable(Arrays.copyOf(ports, last + 1));
    LinearTable earlier = tables.put(node, table);
    if (earlier != null && !earlier.equals(table)) {
      throw line.error("this is a second table of switch " + node + ", and differs from the first");
    }
    topBefore = unframed == null ? -1 : unframedTop;
    unframed = promised < 0 ? line : null;
    unframedTop = last;
    heading = null;
  }

  /** The LMC of a port, as far as the remarks beside the entries show it. */
  int lmc(Guid portGuid) {
    BitSet lids = lidsByPort.get(portGuid);
    return lids == null ? 0 : Math.min(7, 31 - Integer.numberOfLeadingZeros(lids.cardinality()));
  }

  /** The tables, unless they are cut or were made while the ports had other LIDs. */
  Map<Guid, LinearTable> tables(String source, Topology topology) throws FormatException {
    int top = 0;
    for (Port port : topology.ports().toList()) {
      Lid lid = port.address().lid();
      BitSet listed = lidsByPort.get(port.address().portGuid());
      if (lid != null && listed != null && listed.stream().noneMatch(port.address()::owns)) {
        throw new FormatException(
            source,
            "the tables and the topology are not of one time: they give port %s the LIDs %d and %s"
                .formatted(port.address().portGuid(), listed.nextSetBit(0), lid));
      }
      top = lid == null ? top : Math.max(top, lid.value());
    }
    if (unframed != null && unframedTop < (topBefore < 0 ? top : Math.min(top, topBefore))) {
      throw unframed.error("this table is cut: it ends at LID " + unframedTop + " of " + top);
    }
    if (top == 0 && !tables.isEmpty()) {
      throw new FormatException(
          source, "the topology has no LIDs, so the tables cannot be matched to it");
    }
    return tables;
  }
}
