package io.fabricbeans.formats;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.MulticastTable;
import io.fabricbeans.model.Node;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Topology;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code .mcfdbs} file of OpenSM and ibdiagnet. OpenSM leaves out switches with no group. */
final class MulticastDump implements Line.Handler {
  private static final Pattern HEADING =
      Pattern.compile("Switch\\s++0x(\\p{XDigit}{16})", Pattern.CASE_INSENSITIVE);
  private static final Pattern ENTRY =
      Pattern.compile(
          "0x([C-F]\\p{XDigit}{3})\\s*+:((?:\\s*+0x0\\p{XDigit}{2}\\b)*+)",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern PORT = Pattern.compile("0[xX](\\p{XDigit}++)");

  private static final int MOST_MILLION_ENTRIES = 2;

  private final String source;
  private final Map<Guid, Map<Integer, BitSet>> groups = new HashMap<>();
  private @Nullable Map<Integer, BitSet> current;
  private int entries;

  MulticastDump(String source) {
    this.source = source;
  }

  @Override
  public void accept(Line line) throws FormatException {
    Matcher matcher = HEADING.matcher(line.text());
    if (matcher.matches()) {
      Guid node = Guid.ofDigits(matcher.group(1));
      current = groups.computeIfAbsent(node, unused -> new HashMap<>());
    } else if (current != null && matcher.usePattern(ENTRY).matches()) {
      if (++entries > MOST_MILLION_ENTRIES * 1_000_000) {
        throw line.error(
            "the tables have more than the limit of " + MOST_MILLION_ENTRIES + " million entries");
      }
      BitSet ports = new BitSet();
      PORT.matcher(matcher.group(2))
          .results()
          .forEach(port -> ports.set(HexFormat.fromHexDigits(port.group(1))));
      current.put(HexFormat.fromHexDigits(matcher.group(1)), ports);
    } else if (line.text().regionMatches(true, 0, "0x", 0, 2)) {
      throw line.expected("a group and its ports below their switch, as in 0xC000 : 0x001 0x003");
    }
  }

  /**
   * A table for every switch. The file has no closing line, so a cut is known only by a group that
   * leads to a switch which the file does not list.
   */
  Map<Guid, MulticastTable> tables(Topology topology) throws FormatException {
    Map<Guid, MulticastTable> tables = new HashMap<>();
    for (Node node : topology.nodes().values().stream().filter(Node::isSwitch).toList()) {
      Map<Integer, BitSet> own = groups.getOrDefault(node.guid(), Map.of());
      tables.put(node.guid(), new MulticastTable(own));
      BitSet used = new BitSet();
      own.values().forEach(used::or);
      for (Port port : node.ports()) {
        Node far = port.peer() == null ? null : topology.node(port.peer().node());
        if (used.get(port.id().number())
            && far != null
            && far.isSwitch()
            && !groups.containsKey(far.guid())) {
          throw new FormatException(
              source,
              "the file is cut: a group leads to switch " + far.guid() + ", which it lacks");
        }
      }
    }
    return tables;
  }
}
