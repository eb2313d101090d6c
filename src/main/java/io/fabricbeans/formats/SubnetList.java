package io.fabricbeans.formats;

import static java.util.Objects.requireNonNull;

import io.fabricbeans.model.Address;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Hardware;
import io.fabricbeans.model.LinkRate;
import io.fabricbeans.model.Speed;
import io.fabricbeans.model.Text;
import io.fabricbeans.model.Topology;
import io.fabricbeans.model.Width;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The {@code .lst} file of OpenSM and ibdiagnet: a line for each cable, or for each of its ends.
 */
final class SubnetList implements Line.Handler {
  private static final String END =
      "\\{\\s*+(SW|CA|RTR?)(?:-SM)?\\s++Ports:(\\p{XDigit}{1,2})\\s++SystemGUID:(\\p{XDigit}{16})"
          + "\\s++NodeGUID:(\\p{XDigit}{16})\\s++PortGUID:(\\p{XDigit}{16})"
          + "\\s++VenID:(\\p{XDigit}{1,8})\\s++DevID:(\\p{XDigit}{1,4})\\p{XDigit}*+\\s++Rev:\\S++"
          + "\\s++\\{(.*?)}\\s++LID:(\\p{XDigit}{1,4})\\s++PN:(\\p{XDigit}{1,2})\\s*+}\\s*+";
  private static final int END_GROUPS = 10;
  private static final Pattern CABLE =
      Pattern.compile(
          END + END + "PHY=(\\S++)\\s++LOG=(\\S++)\\s++SPD=(\\S++)",
          Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

  private final ToIntFunction<Guid> lmcOfPort;
  private final Map<String, NodeEntry> nodes = new LinkedHashMap<>();
  private final Set<Set<String>> inactive = new HashSet<>();
  private final Set<Set<String>> listedOnce = new HashSet<>();
  private boolean awaitsLastLine;
  private int ports;

  /** The file tells no LMC, so the caller does. */
  SubnetList(ToIntFunction<Guid> lmcOfPort) {
    this.lmcOfPort = lmcOfPort;
  }

  @Override
  public void accept(Line line) throws FormatException {
    if (!line.text().startsWith("{")) {
      awaitsLastLine |= line.text().contains("File created at");
      awaitsLastLine &= !line.text().contains("File closed at");
      return;
    }
    Matcher cable = CABLE.matcher(line.text());
    if (!cable.matches()) {
      throw line.expected(
          "a whole cable, as in { SW Ports:24 ... } { CA ... } PHY=4x LOG=ACT SPD=10");
    }
    Set<String> ends = Set.copyOf(List.of(portName(cable, 0), portName(cable, END_GROUPS)));
    if (!listedOnce.add(ends)) {
      listedOnce.remove(ends);
    }
    int rest = 2 * END_GROUPS;
    if (!cable.group(rest + 2).equalsIgnoreCase("ACT")) {
      inactive.add(ends);
      return;
    }
    CableEntry entry =
        new CableEntry(
            line,
            end(line, cable, 0),
            id(cable, END_GROUPS),
            end(line, cable, END_GROUPS),
            new LinkRate(
                Width.parse(cable.group(rest + 1)).orElse(Width.unknown(0)),
                speed(cable.group(rest + 3))));
    NodeEntry near = requireNonNull(nodes.get(id(cable, 0)));
    CableEntry earlier = near.cables().putIfAbsent(entry.near().port(), entry);
    if (earlier != null) {
      throw line.error("this port already has a cable on line " + earlier.line().number());
    }
  }

  private static String id(Matcher cable, int at) {
    return "0x" + cable.group(at + 4).toLowerCase(Locale.ROOT);
  }

  private static String portName(Matcher cable, int at) {
    return id(cable, at) + ":" + cable.group(at + 10);
  }

  /** The end whose fields follow group {@code at}. Its node is made if it is new. */
  private CableEntry.End end(Line line, Matcher cable, int at) throws FormatException {
    int portCount = HexFormat.fromHexDigits(cable.group(at + 2));
    int lid = HexFormat.fromHexDigits(cable.group(at + 9));
    Guid portGuid = Guid.ofDigits(cable.group(at + 5));
    CableEntry.End end =
        CableEntry.End.of(
            line,
            line.integer(
                "a port number",
                "" + HexFormat.fromHexDigits(cable.group(at + 10)),
                1,
                Math.min(portCount, CableEntry.MAX_PORT)),
            portGuid,
            "lid " + lid + " lmc " + lmcOfPort.applyAsInt(portGuid));
    if (!nodes.containsKey(id(cable, at))) {
      ports += portCount;
      TopologyParser.requireWithinLimit(line, ports);
      nodes.put(
          id(cable, at),
          new NodeEntry(
              line,
              id(cable, at),
              Guid.ofDigits(cable.group(at + 4)),
              cable.group(at + 8),
              new Hardware(
                  PortsReport.kind(cable.group(at + 1).substring(0, 2)),
                  Guid.ofDigits(cable.group(at + 3)),
                  HexFormat.fromHexDigits(cable.group(at + 6)) & 0xFFFFFF,
                  HexFormat.fromHexDigits(cable.group(at + 7)),
                  portCount),
              new Address(portGuid, end.lid(), end.lmc(), false),
              new TreeMap<>()));
    }
    return end;
  }

  /** The file gives a lane's Gb/s. FDR10 has the same as QDR, and is given by name. */
  private static Speed speed(String text) {
    return Speed.KNOWN.stream()
        .filter(
            speed ->
                speed.label().equalsIgnoreCase(text)
                    || String.valueOf(speed.nominalGbps()).replace(".0", "").equals(text))
        .findFirst()
        .orElse(Speed.unknown(0));
  }

  /** How many cables are left out, since they were not Active. */
  int inactive() {
    return inactive.size();
  }

  /** OpenSM lists each cable from both ends, and ibdiagnet ends the file with a line of its own. */
  Topology finish(String source) throws FormatException {
    if (RunFiles.named(source, "opensm-subnet.lst") && !listedOnce.isEmpty()) {
      throw new FormatException(
          source, "the file is cut: it lacks one end of " + Text.count(listedOnce.size(), "cable"));
    }
    if (awaitsLastLine) {
      throw new FormatException(
          source, "the file is cut: its last line, 'File closed at', is missing");
    }
    if (nodes.isEmpty()) {
      throw new FormatException(source, "lists no Active cable");
    }
    return new CableJoiner(nodes).toTopology(null);
  }
}
