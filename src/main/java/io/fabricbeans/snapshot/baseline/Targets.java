package io.fabricbeans.snapshot.baseline;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Link;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds what an operator means. Whatever we print for a node, port, cable, rack or host list is a
 * target.
 */
public final class Targets {
  static final int LONGEST_TARGET = 65_536;

  /** How many more names a list may have than the fabric has nodes. It bounds the work. */
  private static final int SPARE_NAMES = 10_000;

  static final Pattern IN_BRACKETS = Pattern.compile("(.+)\\[([1-9]\\d{0,2})]", Pattern.DOTALL);
  private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Zs}\\p{Cf}]");
  private static final Pattern WORD_CABLE = Pattern.compile("(?i)^cable ");
  static final Pattern WITH_PORT = Pattern.compile("(.+):\\s*(\\d{1,3})", Pattern.DOTALL);

  private final Inventory inventory;
  private final Names names;
  private final NodeLookup lookup;
  private final @Nullable SerialNumbers serials;

  /** Knows no serial numbers. */
  public Targets(Inventory inventory) {
    this(inventory, null);
  }

  public Targets(Inventory inventory, @Nullable SerialNumbers serials) {
    this.serials = serials;
    this.inventory = inventory;
    this.names = inventory.names();
    this.lookup = new NodeLookup(inventory);
  }

  /** Throws an IllegalArgumentException, with near matches, if the target names nothing. */
  public Selection resolve(String target) {
    String text = tidy(target);
    if (text.isEmpty() || text.length() > LONGEST_TARGET) {
      throw new IllegalArgumentException(
          "a target is all, a host list, a node's name or GUID, NODE:PORT or rack:NAME, in at most "
              + LONGEST_TARGET
              + " characters");
    }
    if (text.equalsIgnoreCase("all")) {
      return Selection.ALL;
    }
    // A name may itself hold a colon, brackets or commas, so the whole text is tried first.
    Selection whole = single(text);
    if (whole != null) {
      return whole;
    }
    if (sides(text).size() == 2 && !text.contains(",")) {
      String side = sides(text).get(endIn(sides(text).get(0)) == null ? 0 : 1);
      Matcher port = IN_BRACKETS.matcher(side);
      throw unknown(port.matches() ? port.group(1) : side);
    }
    if (!text.contains("[") && !text.contains(",")) {
      throw unknown(text);
    }
    Gathering gathering = new Gathering();
    split(text, character -> character == ',').forEach(gathering::addEntry);
    if (gathering.nodes.isEmpty() && gathering.ports.isEmpty()) {
      throw unknown(text);
    }
    return new Selection(false, gathering.nodes, gathering.ports);
  }

  /** Text as it was pasted, with plain spaces for non-breaking and invisible ones, and trimmed. */
  static String tidy(String pasted) {
    return ODD_SPACE.matcher(pasted).replaceAll(" ").strip();
  }

  /** What the entries of one target name. Its work is bounded by the size of the fabric. */
  private final class Gathering {
    private final Set<Guid> nodes = new HashSet<>();
    private final Set<PortId> ports = new HashSet<>();
    private final Set<String> entries = new HashSet<>();
    private final Set<String> hosts = new HashSet<>();
    private long spelled;

    void addEntry(String entry) {
      if (entries.add(entry) && !addSingle(entry)) {
        for (String word : split(entry, Character::isWhitespace)) {
          if (!addSingle(word)) {
            HostList.forEach(word, this::addHost);
          }
        }
      }
    }

    private boolean addSingle(String text) {
      Selection named = single(text);
      if (named != null) {
        nodes.addAll(named.nodes());
        ports.addAll(named.ports());
      }
      return named != null;
    }

    private void addHost(String name) {
      HostList.requireWithinLimit(++spelled);
      if (hosts.add(name)) {
        // A host is known under any domain, so a list can be all known and yet endless.
        requireNoMoreThanFit(hosts.size());
        nodes.addAll(rackOrNodes(name));
      }
    }
  }

  private List<Guid> rackOrNodes(String name) {
    List<Guid> rack = names.racks().nodesOf(name);
    return rack.isEmpty() ? nodes(name) : rack;
  }

  void requireNoMoreThanFit(int names) {
    if (names > inventory.baseline().nodes().size() + SPARE_NAMES) {
      throw new IllegalArgumentException("the host list names far more hosts than this fabric has");
    }
  }

  /** One node, host, port, cable, rack or serial number; or null if the text is none of these. */
  @Nullable Selection single(String text) {
    if (isRack(text)) {
      return Selection.ofNodes(names.racks().nodesOf(text));
    }
    Selection cable = cableIn(text);
    if (cable != null) {
      return cable;
    }
    Selection port = portIn(text, true);
    List<Guid> named = port == null ? lookup.findWhole(text) : lookup.candidates(text);
    if (port != null && !named.isEmpty() && NodeLookup.guidIn(text).isEmpty()) {
      PortId one = port.ports().iterator().next();
      throw ambiguous(text, one.node() + ":" + one.number(), named.get(0).toString());
    }
    if (!named.isEmpty()) {
      return Selection.ofNodes(named);
    }
    return port != null || serials == null ? port : serials.find(text);
  }

  /** The two sides of a cable's arrow, or just the text if it has none. */
  static List<String> sides(String text) {
    String arrow = text.contains("<->") ? "<->" : "↔\uFE0F?";
    return Stream.of(text.split(arrow, 2)).map(String::strip).toList();
  }

  /** Two ports with an arrow between, or the cables between two nodes. */
  private @Nullable Selection cableIn(String text) {
    List<String> sides = sides(text);
    if (sides.size() < 2) {
      return null;
    }
    Selection first = endIn(sides.get(0));
    first = first != null ? first : endIn(WORD_CABLE.matcher(sides.get(0)).replaceFirst(""));
    Selection second = first == null ? null : endIn(sides.get(1));
    if (first == null || second == null) {
      return null;
    }
    List<PortId> ends =
        first.nodes().isEmpty() && second.nodes().isEmpty()
            ? Stream.concat(first.ports().stream(), second.ports().stream()).toList()
            : endsOfCables(first, second);
    if (ends.isEmpty()) {
      throw new IllegalArgumentException(
          Text.oneLine("no cable joins '" + sides.get(0) + "' and '" + sides.get(1) + "'"));
    }
    return Selection.ofPorts(ends);
  }

  private @Nullable Selection endIn(String side) {
    Selection port = portIn(side, false);
    return port != null || !knows(side) ? port : Selection.ofNodes(lookup.findWhole(side));
  }

  private List<PortId> endsOfCables(Selection one, Selection other) {
    return inventory
        .cablesOf(one)
        .filter(
            link ->
                (one.covers(link.first()) && other.covers(link.second()))
                    || (one.covers(link.second()) && other.covers(link.first())))
        .flatMap(Link::ends)
        .toList();
  }

  /**
   * {@code NODE:PORT}, or {@code NODE[PORT]} unless that {@code mayBeList} and reads as one too.
   */
  private @Nullable Selection portIn(String text, boolean mayBeList) {
    Matcher colon = WITH_PORT.matcher(text);
    if (colon.matches() && knows(colon.group(1))) {
      return port(colon.group(1), Integer.parseInt(colon.group(2)));
    }
    Matcher brackets = IN_BRACKETS.matcher(text);
    if (!brackets.matches() || !knows(brackets.group(1))) {
      return null;
    }
    String node = brackets.group(1);
    int number = Integer.parseInt(brackets.group(2));
    if (mayBeList && knows(node + number)) {
      if (ports(lookup.candidates(node.strip()), number).isEmpty()) {
        return null;
      }
      if (isShortened(node)) {
        return port(node, number);
      }
      throw ambiguous(
          text,
          (knows(node + ":" + number) ? nodes(node).get(0) : node) + ":" + number,
          node + number);
    }
    return port(node, number);
  }

  /** Whether it is how we print a managed switch, whose ports must then be taken as printed. */
  private boolean isShortened(String node) {
    return names.shortNamed(node.strip()).stream()
        .anyMatch(guid -> !names.shortName(guid).equals(names.name(guid)));
  }

  private static IllegalArgumentException ambiguous(String text, String port, String node) {
    return new IllegalArgumentException(
        Text.oneLine(
            "'"
                + text
                + "' could mean a port or a node: write "
                + port
                + " for the port, or "
                + node
                + " for the node"));
  }

  private IllegalArgumentException unknown(String text) {
    if (Racks.isTarget(text)) {
      return new IllegalArgumentException(
          "unknown rack '"
              + Text.oneLine(Racks.bare(text))
              + "'"
              + (names.racks().targets().findAny().isPresent()
                  ? lookup.suggestions(text)
                  : ": no racks are known until 'baseline import' has read a cabling sheet that"
                      + " names them"));
    }
    Matcher withPort = WITH_PORT.matcher(text);
    String node = withPort.matches() ? withPort.group(1).strip() : text;
    return new IllegalArgumentException(
        "unknown node '" + Text.oneLine(node) + "'" + lookup.suggestions(node));
  }

  /** Cuts at the separators that are not within brackets. */
  static List<String> split(String text, IntPredicate separator) {
    List<String> parts = new ArrayList<>();
    boolean inside = false;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      inside = text.charAt(at) == '[' || (inside && text.charAt(at) != ']');
      if (!inside && separator.test(text.charAt(at))) {
        parts.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    parts.add(text.substring(start).strip());
    parts.removeIf(String::isEmpty);
    return parts;
  }

  /** Whether the text is a GUID, name or host of this fabric. */
  public boolean knows(String node) {
    return !lookup.candidates(tidy(node)).isEmpty();
  }

  boolean isRack(String text) {
    return !names.racks().nodesOf(text.strip()).isEmpty();
  }

  /** Whether the target is about this fabric, even if it is ambiguous here. */
  public boolean concerns(String target) {
    String text = tidy(target);
    try {
      return knows(text) || single(text) != null || !listed(text).isEmpty();
    } catch (IllegalArgumentException ambiguousOrNoSuchPort) {
      return true;
    }
  }

  /** The node with this GUID or name, or the adapters of this host. */
  public List<Guid> nodes(String node) {
    List<Guid> found = lookup.find(tidy(node));
    if (found.isEmpty()) {
      throw unknown(tidy(node));
    }
    return found;
  }

  /** The switch with this GUID or name. */
  public Guid oneSwitch(String node) {
    // Of a switch and the one that it replaced, the one that is there.
    Guid guid =
        nodes(node).stream()
            .max(Comparator.comparing(inventory.topology().nodes()::containsKey))
            .orElseThrow();
    if (!inventory.isSwitch(guid)) {
      throw new IllegalArgumentException("'" + Text.oneLine(node) + "' is not a switch");
    }
    return guid;
  }

  /** That port of the node, or of each of the host's adapters. */
  public Selection port(String node, int number) {
    List<PortId> ports = ports(nodes(node), number);
    if (ports.isEmpty()) {
      throw new IllegalArgumentException("'" + Text.oneLine(node) + "' has no port " + number);
    }
    return Selection.ofPorts(ports);
  }

  /**
   * The ports, and as port 0 the nodes, that the text names as a target or LID, and then those
   * whose name, description, GUID or serial number holds it.
   */
  public List<PortId> search(String pasted) {
    String text = tidy(pasted);
    if (text.isEmpty()) {
      return List.of();
    }
    return Stream.concat(
            new FabricSearch(this, inventory).find(text),
            serials == null ? Stream.empty() : serials.search(text))
        .distinct()
        .toList();
  }

  /** The nodes of those hosts and racks of a list that the fabric has. */
  Set<Guid> listed(String text) {
    Set<Guid> found = new LinkedHashSet<>();
    try {
      if (text.contains("[") || text.contains(",")) {
        HostList.forEach(
            text,
            name -> {
              found.addAll(names.adaptersOf(name));
              found.addAll(names.racks().nodesOf(name));
            });
      }
      return found;
    } catch (IllegalArgumentException notAHostList) {
      return Set.of();
    }
  }

  private List<PortId> ports(List<Guid> nodes, int number) {
    return nodes.stream()
        .map(guid -> new PortId(guid, number))
        .filter(id -> inventory.portsOf(id.node()).contains(id))
        .toList();
  }
}
