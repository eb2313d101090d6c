package io.fabricbeans.snapshot.baseline;

import static java.util.Objects.requireNonNullElse;

import io.fabricbeans.model.Guid;
import io.fabricbeans.model.Lid;
import io.fabricbeans.model.Port;
import io.fabricbeans.model.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the nodes that one word or name stands for, in any of the ways that tools spell it. */
final class NodeLookup {
  private static final int LONGEST_NAME = 128;
  private static final int SUGGESTIONS = 3;
  private static final Pattern IBNETDISCOVER_ID =
      Pattern.compile("(?i)\"?[HSR]-(\\p{XDigit}{16})\"?");

  /** As a finding introduces its subject, such as {@code switch leaf1 (S/N MT2241X01234)}. */
  private static final Pattern INTRODUCED =
      Pattern.compile("(?i)(?:switch|host) (?!switch |host )(.+?)(?: \\(S/N [^()]*\\))?");

  private static final Pattern HEX_LID = Pattern.compile("(?i)0x(\\p{XDigit}{1,4})");

  /** Possessive, since a group that can backtrack takes stack for each label. */
  private static final Pattern WITH_DOMAIN =
      Pattern.compile("[^.\\s]++(?:\\.[\\p{L}\\p{N}_-]++)++\\.?");

  private final Inventory inventory;
  private final Names names;

  // Each is made when first needed, so that a list of LIDs or GUIDs walks the fabric once.
  private @Nullable Map<Integer, List<Guid>> byLid;
  private @Nullable Map<Guid, Guid> byPortGuid;

  NodeLookup(Inventory inventory) {
    this.inventory = inventory;
    this.names = inventory.names();
  }

  /** The GUID that the text spells: bare, as ibnetdiscover does, or after a name as we do. */
  static Optional<Guid> guidIn(String text) {
    for (Pattern form : List.of(IBNETDISCOVER_ID, Names.WITH_GUID)) {
      Matcher matcher = form.matcher(text);
      if (matcher.matches()) {
        return Guid.parse(matcher.group(1));
      }
    }
    return Guid.parse(text);
  }

  /**
   * One node, one host's adapters, or a node together with the one that it replaced; or nothing.
   *
   * @throws IllegalArgumentException if the text could mean several such things
   */
  List<Guid> find(String text) {
    List<Guid> found = candidates(text);
    if (found.size() > 1
        && !isOneHost(text, found)
        && !isReplacement(found)
        && !found.stream().allMatch(guid -> HostNames.same(text, names.claim(guid)))) {
      throw new IllegalArgumentException(
          found.size()
              + " nodes are called '"
              + Text.oneLine(text)
              + "', so give a GUID: "
              + Text.some(found, Guid::toString));
    }
    return found;
  }

  /** The same, or all the switches of a director, for a target that names no port. */
  List<Guid> findWhole(String text) {
    List<Guid> chassis = names.chassisNamed(text);
    return !chassis.isEmpty() && chassis.equals(candidates(text)) ? chassis : find(text);
  }

  /** A GUID or LID goes first, and a claim last: any host can take another's as its description. */
  List<Guid> candidates(String text) {
    List<Guid> found = guidIn(text).map(this::owners).orElse(List.of());
    Matcher lid = HEX_LID.matcher(text);
    if (found.isEmpty() && lid.matches()) {
      found = owners(Integer.parseInt(lid.group(1), 16));
    }
    if (found.isEmpty()) {
      found =
          Stream.concat(names.adaptersOf(text).stream(), names.named(text).stream())
              .distinct()
              .toList();
    }
    if (found.isEmpty()) {
      found = names.shortNamed(text);
    }
    Matcher introduced = INTRODUCED.matcher(text);
    if (found.isEmpty() && introduced.matches()) {
      return candidates(introduced.group(1));
    }
    found = found.isEmpty() ? names.adaptersOf(withoutDomain(text)) : found;
    return found.isEmpty() ? names.claiming(text) : found;
  }

  List<Guid> owners(int lid) {
    if (byLid == null) {
      Map<Integer, List<Guid>> index = new HashMap<>();
      inventory.topology().ports().forEach(port -> addLids(port, index));
      byLid = index;
    }
    return byLid.getOrDefault(lid, List.of());
  }

  private static void addLids(Port port, Map<Integer, List<Guid>> index) {
    Lid first = port.address().lid();
    for (int lid = first == null ? 0 : first.value(); port.address().owns(lid); lid++) {
      List<Guid> owners = index.computeIfAbsent(lid, unused -> new ArrayList<>(1));
      if (!owners.contains(port.id().node())) {
        owners.add(port.id().node());
      }
    }
  }

  private List<Guid> owners(Guid guid) {
    if (inventory.baseline().nodes().containsKey(guid)) {
      return List.of(guid);
    }
    if (byPortGuid == null) {
      byPortGuid =
          inventory
              .topology()
              .ports()
              .collect(
                  Collectors.toMap(
                      port -> port.address().portGuid(),
                      port -> port.id().node(),
                      (first, later) -> first));
    }
    return Stream.ofNullable(byPortGuid.get(guid)).toList();
  }

  private boolean isOneHost(String text, List<Guid> found) {
    String host = names.host(found.get(0));
    return host != null
        && withoutDomain(host).equalsIgnoreCase(withoutDomain(text.replaceFirst("(?i)^host ", "")))
        && names.adaptersOf(host).containsAll(found);
  }

  private boolean isReplacement(List<Guid> found) {
    Map<Guid, Guid> successors = inventory.replacements().successors();
    return found.size() == 2
        && (found.get(1).equals(successors.get(found.get(0)))
            || found.get(0).equals(successors.get(found.get(1))));
  }

  private static String withoutDomain(String host) {
    return WITH_DOMAIN.matcher(host).matches() ? HostNames.shortName(host) : host;
  }

  /** Near matches for a name that is unknown, as a clause to append. */
  String suggestions(String text) {
    if (text.length() > LONGEST_NAME) {
      return "";
    }
    String wanted = Racks.bare(text).toLowerCase(Locale.ROOT);
    int farthest = Math.max(2, wanted.length() / 3);
    Map<String, Integer> distances = new HashMap<>();
    names
        .racks()
        .targets()
        .forEach(
            rack ->
                distances.put(
                    rack, distance(wanted, Racks.bare(rack).toLowerCase(Locale.ROOT), farthest)));
    if (distances.containsValue(0)) {
      distances.values().removeIf(distance -> distance > 0);
    } else if (!Racks.isTarget(text)) {
      String typed = text.toLowerCase(Locale.ROOT);
      for (Guid node : inventory.baseline().nodes().keySet()) {
        String name = Text.oneLine(requireNonNullElse(names.host(node), names.shortName(node)));
        distances.computeIfAbsent(
            name, unused -> distance(typed, name.toLowerCase(Locale.ROOT), farthest));
      }
    }
    String near =
        distances.entrySet().stream()
            .filter(entry -> entry.getValue() <= farthest)
            .sorted(
                Map.Entry.<String, Integer>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .limit(SUGGESTIONS)
            .map(Map.Entry::getKey)
            .collect(Collectors.joining(", "));
    return near.isEmpty() ? "" : ", did you mean " + near + "?";
  }

  /**
   * The edit distance, except that being part of a name counts as near. Past {@code farthest} it is
   * not exact.
   */
  private static int distance(String wanted, String name, int farthest) {
    boolean part = name.contains(wanted) || wanted.startsWith(name + ".");
    if (Math.abs(wanted.length() - name.length()) > farthest) {
      return part ? 2 : farthest + 1;
    }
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
    return part ? Math.min(2, row[name.length()]) : row[name.length()];
  }
}
