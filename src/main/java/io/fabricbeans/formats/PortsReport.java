package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The output of {@code ibnetdiscover -p}: a line for each port. It gives an adapter's port GUID
 * alone, so each port of an adapter becomes a node of its own.
 */
final class PortsReport {
  private static final String END =
      "(CA|SW|RT)\\s*+(\\d++)\\s++(\\d++)\\s++0x(\\p{XDigit}{16})\\s++";
  private static final Pattern PORT =
      Pattern.compile(
          END
              + "(\\S++)\\s++(\\S++)[^'-]*+(?:-\\s++"
              + END
              + "\\(\\s*+'(.*?)'\\s++-\\s++'(.*)'\\s*+\\)|'(.*)')",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private final Map<String, NodeEntry> nodes = new LinkedHashMap<>();
  private int ports;

  Map<String, NodeEntry> nodes() {
    return nodes;
  }

  /** Takes the line in, if it is of this form. */
  boolean accept(Line line) throws FormatException {
    Matcher port = PORT.matcher(line.text());
    if (!port.matches()) {
      return false;
    }
    boolean linked = port.group(7) != null;
    CableEntry.End near = end(line, port, 1, port.group(linked ? 11 : 13));
    if (linked) {
      CableEntry.End far = end(line, port, 7, port.group(12));
      CableEntry cable =
          new CableEntry(
              line,
              near,
              String.valueOf(far.portGuid()),
              far,
              CableEntry.rate(line, port.group(5) + port.group(6), ""));
      CableEntry earlier =
          requireNonNull(nodes.get(String.valueOf(near.portGuid())))
              .cables()
              .putIfAbsent(near.port(), cable);
      if (earlier != null) {
        throw line.error("this port already has a cable on line " + earlier.line().number());
      }
    }
    return true;
  }

  /** The end whose four fields start at group {@code first}. Its node grows to have that port. */
  private CableEntry.End end(Line line, Matcher port, int first, String description)
      throws FormatException {
    NodeKind kind = kind(port.group(first));
    Guid guid = Guid.ofDigits(port.group(first + 3));
    CableEntry.End end =
        CableEntry.End.of(
            line,
            line.integer("a port number", port.group(first + 2), 1, CableEntry.MAX_PORT),
            guid,
            "lid " + port.group(first + 1));
    NodeEntry known = nodes.get(guid.toString());
    if (known == null || known.hardware().portCount() < end.port()) {
      ports += end.port() - (known == null ? 0 : known.hardware().portCount());
      TopologyParser.requireWithinLimit(line, ports);
      nodes.put(
          guid.toString(),
          new NodeEntry(
              line,
              guid.toString(),
              guid,
              description,
              new Hardware(kind, guid, 0, 0, end.port()),
              new Address(guid, end.lid(), 0, false),
              known == null ? new TreeMap<>() : known.cables()));
    }
    return end;
  }

  /** The kind of node that the letters SW, RT or CA stand for. */
  static NodeKind kind(String letters) {
    return switch (letters.toUpperCase(Locale.ROOT)) {
      case "SW" -> NodeKind.SWITCH;
      case "RT" -> NodeKind.ROUTER;
      default -> NodeKind.HCA;
    };
  }
}
