package io.fabricbeans.formats;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.NodeKind;
import io.fabricbeans.model.Topology;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the lines of a topology file into node entries. */
final class TopologyParser {
  private static final int MAX_PORTS = 1_000_000;
  private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
  private static final Pattern NODE =
      Pattern.compile("(switch|ca|hca|rt)\\s*+(\\d++)\\s*+\"([^\"]++)\"\\s*+(?:#(.*))?", FLAGS);
  private static final Pattern IDENTITY =
      Pattern.compile(
          "(vendid|devid|sysimgguid|switchguid|caguid|hcaguids|rtguid)\\s*+=\\s*+"
              + "(?:0x(\\p{XDigit}{1,16})|0)\\s*+(?:\\((\\p{XDigit}{1,16})\\))?\\s*+(?:#.*)?",
          FLAGS);
  private static final Pattern GUID_ID = Pattern.compile("[SHR]-(\\p{XDigit}{16})", FLAGS);
  private static final Pattern ORIGIN =
      Pattern.compile(
          "#\\s*+Initiated\\s++from\\s++node\\s++\\p{XDigit}++\\s++port\\s++(\\p{XDigit}{1,16})",
          FLAGS);
  // The headings of --grouping, and the warnings of a run whose two outputs went to one file.
  private static final Pattern NOISE =
      Pattern.compile(
          "(?:Chassis\\s++\\d|Non-Chassis\\s++Nodes|Hostname:|ibwarn:|\\S*\\.c:\\d++;).*", FLAGS);

  /**
   * A line that begins with a port, such as [3]. A shell's prompt or "[1]+ Done" does not match.
   */
  private static final Pattern CABLE_START =
      Pattern.compile("\\[\\s*+\\d++\\s*+(?:$|](?![+-]|[^\"]*[$#%>]$).*)", FLAGS);

  /** A line with a name in quotes, unless a prompt's $, #, % or > comes before the name. */
  private static final Pattern QUOTED = Pattern.compile("[^\"$#%>\\P{ASCII}]*+\".*", FLAGS);

  private static final Pattern DIRECTIVE =
      Pattern.compile("(include|do|module|width|speed|extspeed)(?:\\s*+[=\"]|(?<=do)\\s).*");
  private static final Pattern ENTRY_START =
      Pattern.compile("(?:(?:switch|ca|hca|rt)\\s++\\d|\\w++=).*", FLAGS);

  private final Map<String, NodeEntry> nodes = new LinkedHashMap<>();
  private final Map<Guid, NodeEntry> byGuid = new HashMap<>();
  private final Map<String, Long> identity = new HashMap<>();
  private final PortsReport report = new PortsReport();
  private @Nullable NodeEntry current;
  private @Nullable Guid originPort;
  private int ports;

  /**
   * The first line after a node that does not belong to the format. It is damage if more entries
   * follow, and otherwise the end of a terminal's log, such as a prompt.
   */
  private @Nullable Line foreign;

  void accept(Line typed) throws FormatException {
    Line line = typed.withoutEscapes();
    String text = line.text();
    if (line.isComment()) {
      Matcher origin = ORIGIN.matcher(text);
      if (origin.matches()) {
        originPort = Guid.ofDigits(origin.group(1));
      }
    } else if (!text.isEmpty()
        && !NOISE.matcher(text).matches()
        && !acceptEntry(line)
        && foreign == null) {
      acceptForeign(line);
    }
  }

  /** Returns false if the line does not belong to the format. */
  private boolean acceptEntry(Line line) throws FormatException {
    Matcher matcher = IDENTITY.matcher(line.text());
    if (matcher.matches()) {
      requireNoDamage();
      addIdentity(matcher);
    } else if (matcher.usePattern(NODE).matches()) {
      requireNoDamage();
      addNode(line, matcher);
    } else if (matcher.usePattern(CABLE_START).matches()
        && (line.text().contains("\"") || (current != null && foreign == null))) {
      requireNoDamage();
      addCable(line);
    } else if (report.accept(line)) {
      requireNoDamage();
    } else {
      return false;
    }
    return true;
  }

  /**
   * Any text may stand before the first node and after the last, unless it looks like a damaged
   * entry.
   */
  private void acceptForeign(Line line) throws FormatException {
    Matcher matcher = DIRECTIVE.matcher(line.text());
    if (matcher.matches()) {
      throw line.error("ibsim's \"" + matcher.group(1) + "\" is not supported");
    }
    boolean begun = current != null || !report.nodes().isEmpty();
    if (matcher.usePattern(ENTRY_START).matches()
        || (begun && matcher.usePattern(QUOTED).matches())) {
      throw damaged(line);
    }
    foreign = begun ? line : null;
  }

  private void requireNoDamage() throws FormatException {
    if (foreign != null) {
      throw damaged(foreign);
    }
  }

  private static FormatException damaged(Line line) {
    return line.expected("a node, as in Switch 36 \"leaf01\", a cable or a GUID");
  }

  private void addIdentity(Matcher matcher) {
    String key = matcher.group(1).toLowerCase(Locale.ROOT);
    identity.put(
        Set.of("vendid", "devid", "sysimgguid").contains(key) ? key : "guid",
        HexFormat.fromHexDigitsToLong(Objects.requireNonNullElse(matcher.group(2), "0")));
    if (matcher.group(3) != null) {
      identity.put("portguid", HexFormat.fromHexDigitsToLong(matcher.group(3)));
    }
  }

  private void addNode(Line line, Matcher header) throws FormatException {
    NodeKind kind =
        switch (header.group(1).toLowerCase(Locale.ROOT)) {
          case "switch" -> NodeKind.SWITCH;
          case "rt" -> NodeKind.ROUTER;
          default -> NodeKind.HCA;
        };
    int portCount = line.integer("the number of ports", header.group(2), 1, CableEntry.MAX_PORT);
    ports += portCount;
    requireWithinLimit(line, ports);
    String id = header.group(3);
    String comment = Objects.requireNonNullElse(header.group(4), "");
    int open = comment.indexOf('"');
    int close = comment.lastIndexOf('"');
    Guid guid = guidOf(kind, id);
    CableEntry.End self = CableEntry.End.of(line, 0, null, comment.substring(close + 1));
    NodeEntry node =
        new NodeEntry(
            line,
            id,
            guid,
            open < close ? comment.substring(open + 1, close) : id,
            new Hardware(
                kind,
                new Guid(identity.getOrDefault("sysimgguid", guid.value())),
                identity.getOrDefault("vendid", 0L).intValue() & 0xFFFFFF,
                identity.getOrDefault("devid", 0L).intValue() & 0xFFFF,
                portCount),
            new Address(
                new Guid(identity.getOrDefault("portguid", guid.value())),
                self.lid(),
                self.lmc(),
                false),
            new TreeMap<>());
    NodeEntry earlier = nodes.putIfAbsent(id, node);
    if (earlier != null) {
      throw line.error("\"" + id + "\" is already declared on line " + earlier.line().number());
    }
    earlier = byGuid.putIfAbsent(guid, node);
    if (earlier != null) {
      throw line.error(guid + " is already the GUID on line " + earlier.line().number());
    }
    // As in ibsim, a vendor and a device hold until the next ones are named.
    identity.keySet().retainAll(Set.of("vendid", "devid"));
    current = node;
  }

  static void requireWithinLimit(Line line, int ports) throws FormatException {
    if (ports > MAX_PORTS) {
      throw line.error("more than the limit of " + MAX_PORTS + " ports");
    }
  }

  /** For a director's chip, ibdiagnet declares the chassis's GUID, and only the name is right. */
  private Guid guidOf(NodeKind kind, String id) {
    Long declared = identity.get("guid");
    Matcher name = GUID_ID.matcher(id);
    if (!name.matches()) {
      return declared == null ? madeUp(id) : new Guid(declared);
    }
    Long named = HexFormat.fromHexDigitsToLong(name.group(1));
    boolean ofChassis =
        kind == NodeKind.SWITCH
            && (named.equals(identity.get("portguid"))
                || Objects.equals(declared, identity.get("sysimgguid")));
    return new Guid(declared == null || ofChassis ? named : declared);
  }

  /**
   * A locally administered GUID that follows from the name alone, so that editing a plan renumbers
   * nothing. Its low byte is left free for the ports.
   */
  private static Guid madeUp(String id) {
    long hash =
        UUID.nameUUIDFromBytes(id.getBytes(StandardCharsets.UTF_8)).getLeastSignificantBits();
    return new Guid(0x02L << 56 | (hash & 0xFFFF_FFFF_FFFFL) << 8);
  }

  private void addCable(Line line) throws FormatException {
    if (current == null) {
      throw line.error("a cable must follow its node's line, as in Switch 36 \"leaf01\"");
    }
    CableEntry cable = CableEntry.parse(line);
    int port = cable.near().port();
    if (port > current.hardware().portCount()) {
      throw line.error("\"" + current.id() + "\" has no port " + port);
    }
    CableEntry earlier = current.cables().putIfAbsent(port, cable);
    if (earlier != null) {
      throw line.error(
          current.nameOf(port) + " already has a cable on line " + earlier.line().number());
    }
  }

  Topology finish(String source) throws FormatException {
    if (!report.nodes().isEmpty()) {
      if (!nodes.isEmpty()) {
        throw new FormatException(
            source, "holds the output of both ibnetdiscover and ibnetdiscover -p: keep one");
      }
      nodes.putAll(report.nodes());
    }
    if (nodes.isEmpty()) {
      throw new FormatException(
          source, "no Switch, Ca or Rt line: expected ibnetdiscover's output");
    }
    if (nodes.values().stream()
        .noneMatch(node -> node.isSwitch() || node.guid().madeUp() || !node.cables().isEmpty())) {
      throw new FormatException(
          source, "has no cable: make the capture on a port that is linked to the fabric");
    }
    return new CableJoiner(nodes).toTopology(originPort);
  }
}
