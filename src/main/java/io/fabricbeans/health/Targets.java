package io.fabricbeans.health;

import io.fabricbeans.formats.HostList;
import io.fabricbeans.model.Guid;
import io.fabricbeans.model.PortId;
import io.fabricbeans.model.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds what an operator means: {@code all}, a host list, a node's name or GUID, or NODE:PORT. */
public final class Targets {
  private static final int LONGEST_TARGET = 65_536;
  private static final int LONGEST_NAME = 128;
  private static final int SUGGESTIONS = 3;
  private static final Pattern WITH_PORT = Pattern.compile("(.+):\\s*(\\d{1,3})", Pattern.DOTALL);

  private final Inventory inventory;
  private final Names names;

  public Targets(Inventory inventory) {
    this.inventory = inventory;
    this.names = inventory.names();
  }

  /** Throws an IllegalArgumentException, with near matches, if the target names nothing. */
  public Selection resolve(String target) {
    String text = target.strip();
    if (text.isEmpty() || text.length() > LONGEST_TARGET) {
      throw new IllegalArgumentException(
          "a target is all, a host list, a node's name or GUID, or NODE:PORT, in at most "
              + LONGEST_TARGET
              + " characters");
    }
    if (text.equalsIgnoreCase("all")) {
      return Selection.ALL;
    }
    // A name may itself hold a colon, brackets or commas, so the whole text is tried first.
    List<Guid> whole = lookUp(text);
    if (!whole.isEmpty()) {
      return Selection.ofNodes(whole);
    }
    Matcher withPort = WITH_PORT.matcher(text);
    if (withPort.matches()) {
      return port(withPort.group(1), Integer.parseInt(withPort.group(2)));
    }
    boolean list = text.contains("[") || text.contains(",");
    return Selection.ofNodes(
        (list ? HostList.expand(text) : List.of(text))
            .stream().flatMap(name -> nodes(name).stream()).toList());
  }

  /** Whether the text is a GUID, name or host of this fabric. */
  public boolean knows(String node) {
    return !candidates(node.strip()).isEmpty();
  }

  /** The node with this GUID or name, or the adapters of this host. */
  public List<Guid> nodes(String node) {
    List<Guid> found = lookUp(node.strip());
    if (found.isEmpty()) {
      throw new IllegalArgumentException(
          "unknown node '" + Text.oneLine(node) + "'" + suggestions(node.strip()));
    }
    return found;
  }

  /** The switch with this GUID or name. */
  public Guid oneSwitch(String node) {
    Guid guid = nodes(node).get(0);
    if (!inventory.isSwitch(guid)) {
      throw new IllegalArgumentException("'" + Text.oneLine(node) + "' is not a switch");
    }
    return guid;
  }

  /** That port of the node, or of each of the host's adapters. */
  public Selection port(String node, int number) {
    List<PortId> ports =
        nodes(node).stream()
            .map(guid -> new PortId(guid, number))
            .filter(id -> inventory.portsOf(id.node()).contains(id))
            .toList();
    if (ports.isEmpty()) {
      throw new IllegalArgumentException("'" + Text.oneLine(node) + "' has no port " + number);
    }
    return Selection.ofPorts(ports);
  }

  /**
   * The nodes whose name, description or GUID holds the text, or that own it as a LID or port GUID.
   */
  public List<Guid> search(String text) {
    String wanted = text.strip().toLowerCase(Locale.ROOT);
    Set<Guid> found = new LinkedHashSet<>(candidates(text.strip()));
    if (wanted.matches("\\d{1,9}")) {
      int lid = Integer.parseInt(wanted);
      inventory
          .topology()
          .ports()
          .filter(port -> port.address().owns(lid))
          .forEach(port -> found.add(port.id().node()));
    }
    boolean hex = wanted.matches("(0x)?\\p{XDigit}{4,16}");
    inventory.baseline().nodes().values().stream()
        .filter(
            node ->
                names.name(node.guid()).toLowerCase(Locale.ROOT).contains(wanted)
                    || node.description().toLowerCase(Locale.ROOT).contains(wanted)
                    || (hex && node.guid().toString().contains(wanted)))
        .map(KnownNode::guid)
        .sorted(Comparator.comparing(names::name).thenComparing(Comparator.naturalOrder()))
        .forEach(found::add);
    return List.copyOf(found);
  }

  private List<Guid> lookUp(String text) {
    List<Guid> found = candidates(text);
    if (found.size() > 1 && names.adaptersOf(text).isEmpty()) {
      throw new IllegalArgumentException(
          found.size()
              + " nodes are called '"
              + Text.oneLine(text)
              + "', so give a GUID: "
              + Text.some(found, Guid::toString));
    }
    return found;
  }

  /** A GUID goes first: any host can take another's GUID as its description. */
  private List<Guid> candidates(String text) {
    List<Guid> byGuid = Guid.parse(text).map(this::owners).orElse(List.of());
    if (!byGuid.isEmpty()) {
      return byGuid;
    }
    List<Guid> adapters = names.adaptersOf(text);
    List<Guid> named = names.named(text);
    return adapters.isEmpty() ? named : adapters;
  }

  private List<Guid> owners(Guid guid) {
    if (inventory.baseline().nodes().containsKey(guid)) {
      return List.of(guid);
    }
    return inventory
        .topology()
        .ports()
        .filter(port -> port.address().portGuid().equals(guid))
        .map(port -> port.id().node())
        .limit(1)
        .toList();
  }

  private String suggestions(String text) {
    if (text.length() > LONGEST_NAME) {
      return "";
    }
    String wanted = text.toLowerCase(Locale.ROOT);
    Map<String, Integer> distances = new HashMap<>();
    for (KnownNode node : inventory.baseline().nodes().values()) {
      String name = Text.oneLine(node.host() != null ? node.host() : names.name(node.guid()));
      distances.computeIfAbsent(name, unused -> distance(wanted, name.toLowerCase(Locale.ROOT)));
    }
    String near =
        distances.entrySet().stream()
            .filter(entry -> entry.getValue() <= Math.max(2, wanted.length() / 3))
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(SUGGESTIONS)
            .map(Map.Entry::getKey)
            .collect(Collectors.joining(", "));
    return near.isEmpty() ? "" : ", did you mean " + near + "?";
  }

  /** The edit distance, except that being part of a name counts as near. */
  private static int distance(String wanted, String name) {
    int[] row = IntStream.rangeClosed(0, name.length()).toArray();
    for (int i = 1; i <= wanted.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= name.length(); j++) {
        int replaced = diagonal + (wanted.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return name.contains(wanted) || wanted.startsWith(name + ".")
        ? Math.min(2, row[name.length()])
        : row[name.length()];
  }
}
